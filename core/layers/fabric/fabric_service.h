#pragma once

#include "layers/fabric/records/entry_queries.h"
#include "layers/fabric/records/hand_offs.h"
#include "layers/fabric/records/report.h"
#include "layers/sessions/records/message.h"
#include "memory/forward.h"

namespace mos {

class SystemPrompt;
struct Opening;

struct RecalledEntry
{
    FabricEntry entry; // without its body
    QString text;      // its best passage
    double score = 0;
};

struct EntryRecall
{
    QString text;
    int limit = 0;
    QString agent{}; // these two rank higher
    QString project{};
};

struct PendingWork
{
    std::map<HandOffKind, std::vector<HandOff>> newest;
    std::map<HandOffKind, qint64> counts;
};

struct Brief
{
    PendingWork pending;
    std::vector<FabricEntry> own;
    std::vector<FabricEntry> others;
};

struct Telemetry
{
    std::vector<EntryEvent> events;        // oldest first
    std::map<qint64, FabricEntry> entries; // that they name, as far as the scope can still see them
    RecallUse use;
};

// What an agent does with the fabric, always within its scope. An entry behind a wall is not found.
// `caller` says who asks; its session need not exist.
class FabricService
{
public:
    struct Parts
    {
        const Clock &clock;
        const CancellationToken &shutdown;
        Settings &settings;
        Store &store;
        const Indexes &indexes;
        Recaller &recaller;
        FabricScanner &scanner;
        EntryWriter &entries;
        EntryTelemetry &telemetry;
        NoteWriter &notes;
    };

    explicit FabricService(const Parts &parts) : m_parts(parts) {}

    // What the owner writes is for all the owner's profiles, unless `staysInScope`.
    Result<FabricEntry> write(const SessionHeader &caller, QJsonObject fields, const QString &body,
                              bool staysInScope = false);
    // By `agent:id`, or by the id alone.
    Result<FabricEntry> setTrainingValue(const Scope &scope, const QString &name, const QString &value);
    Result<std::vector<RecalledEntry>> recall(const SessionHeader &caller, const EntryRecall &request);
    Result<std::vector<EntryMatch>> search(const Scope &scope, const QString &text, int limit);
    Result<PendingWork> pending(const SessionHeader &caller, const QString &customer);
    Result<Brief> brief(const SessionHeader &caller);
    // The hand-offs for a session that starts.
    Result<QString> opening(const SessionHeader &caller);
    // The same for a session that has been given `known`, without counting as a hand-off.
    Result<QString> previewOpening(const SessionHeader &caller, const SystemPrompt &known);
    Result<Telemetry> telemetry(const Scope &scope, int limit);
    // With no scope, of all entries; what can be trained on is then the default profile's.
    Result<FabricReport> report(const std::optional<Scope> &scope);
    Result<int> makeVault();
    // Returns how many sessions are looked at.
    Result<qint64> noteHistory();

    [[nodiscard]] FabricFolders folders() const;

private:
    Opening openingFor(Database &db, const SessionHeader &caller, const SystemPrompt &known);
    template <typename Work>
    CallResult<Work, Database &, const std::vector<qint64> &> read(const Scope &scope, const Work &work);
    void record(EntryEvent::Kind kind, const SessionHeader &caller, std::vector<qint64> entryIds);

    Parts m_parts;
};

} // namespace mos
