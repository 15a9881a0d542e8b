#pragma once

#include "base/names.h"
#include "runtime/background_task.h"
#include "store/store.h"

namespace mos {

struct EntryEvent
{
    enum class Kind { Injected, Recalled, HandedOff, Reviewed, Revised };

    [[nodiscard]] bool isUse() const { return kind >= Kind::Reviewed; }

    Kind kind = Kind::Injected;
    double time = 0;
    Scope scope;
    QString session;
    std::vector<qint64> entryIds;
};
inline const Names<EntryEvent::Kind> entryEventNames = {"pre_llm_call", "fabric_recall", "session_start", "reviewed",
                                                        "revised"};

// A use counts only after a recall of the same entry.
struct RecallUse
{
    RecallUse() = default;
    explicit RecallUse(const std::vector<EntryEvent> &events);

    [[nodiscard]] double rate() const
    {
        return entriesRecalled == 0 ? 0 : static_cast<double>(entriesUsed) / entriesRecalled;
    }

    int recalls = 0;
    int uses = 0;
    int entriesRecalled = 0;
    int entriesUsed = 0;
};

// Which entries were recalled, and which were then reviewed or revised. It keeps no text, and is written behind.
// Thread-safe.
class EntryTelemetry
{
public:
    static constexpr int maxKept = 5000;

    explicit EntryTelemetry(Store &store) : m_store(store) {}

    void add(EntryEvent event);
    // Oldest first; with no scope, of all.
    Result<std::vector<EntryEvent>> latest(const std::optional<Scope> &scope, int limit = maxKept);

private:
    Result<> flush();

    Store &m_store;
    std::mutex m_flushing;
    std::mutex m_mutex;
    std::vector<EntryEvent> m_unwritten;
    BackgroundTask m_writer{BackgroundTask::writeBehind, [this] { return flush(); }};
};

} // namespace mos
