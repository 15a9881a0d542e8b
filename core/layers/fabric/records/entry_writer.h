#pragma once

#include "base/clock.h"
#include "layers/fabric/records/entry_table.h"
#include "layers/fabric/records/scanner.h"

namespace mos {

// Who writes, and where.
struct Authorship
{
    QString agent;
    QString project{};
    QString session{};
    QString platform{};
    Scope scope{};
};

// Our own changes to the fabric's files. Each is on disk and in the index when it returns. Thread-safe.
class EntryWriter
{
public:
    using Edit = std::function<Result<QString>(const QString &text)>;

    struct Draft
    {
        Authorship by;
        QJsonObject fields; // the type, the summary and any optional ones
        QString body;
        std::optional<Scope> wall{}; // with none, all the owner's profiles share it
        double time = 0;             // now, if 0
        Ownership ownership{};       // of an extracted one
        std::vector<qint64> quotedMessageIds{};
    };

    EntryWriter(Store &store, FabricScanner &scanner, Clock clock)
        : m_store(store), m_scanner(scanner), m_clock(std::move(clock))
    {}

    Result<FabricEntry> create(const Draft &draft);
    // `edit` gets the file's text with its own line ends. Its encoding is kept, and with no change nothing is written.
    Result<> rewrite(const EntryFile &file, const Edit &edit);
    Result<> setField(const EntryFile &file, const QString &name, const QString &value);
    // To and from .trash/ in its folder.
    Result<> setTrashed(const EntryFile &file, bool trashed);
    // To and from cold/ in its folder. Coming back counts as a use, or it would soon go again.
    Result<> setCold(qint64 entryId, bool cold);
    // For good. The lines that link to it stay.
    Result<> destroy(const EntryFile &file);
    // Takes out of other files the lines that link to it.
    Result<> unlink(const FabricEntry &entry);
    // Takes out of the daily notes our lines that link to a file which is gone, if its name `matches`.
    Result<> dropDeadLinks(const std::function<bool(const QString &stem)> &matches);
    // Names the file after its present summary.
    Result<> rename(const FabricEntry &entry);

    // Makes the shared folder an Obsidian vault. Returns how many files that changed.
    Result<int> makeVault(const CancellationToken &cancellation);

private:
    // These return whether they changed the file.
    Result<bool> editFile(const FabricFolders &folders, const EntryFile &file, const Edit &edit);
    Result<int> addLinks(const FabricFolders &folders, const std::vector<FabricEntry> &entries,
                         const CancellationToken &cancellation);

    Store &m_store;
    FabricScanner &m_scanner;
    Clock m_clock;
};

} // namespace mos
