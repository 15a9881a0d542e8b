#pragma once

#include "automation/upkeep/finding.h"
#include "base/settings.h"
#include "runtime/cancellation_token.h"
#include "search/passage_index.h"

namespace mos {

class EntryWriter;
class FactEditor;
class Journal;
class TraceLog;

enum class UpkeepTask { Decay, Dedup, Reflect };
inline const Names<UpkeepTask> upkeepTaskNames = {"decay", "dedup", "reflect"};

// Runs the tasks that keep the memory clean, on request or as jobs of the same names. Thread-safe.
class Upkeep
{
public:
    // `changed` is called from any thread.
    Upkeep(Store &store, JobQueue &jobs, PassageIndex &index, EntryWriter &entries, TraceLog &traces,
           const Settings &settings, Clock clock, std::function<void()> changed);

    // Changes nothing and asks no model.
    Result<UpkeepReport> preview(UpkeepTask task, const CancellationToken &cancellation);
    // All that it does is one change in the history.
    Result<UpkeepReport> run(UpkeepTask task, const CancellationToken &cancellation);

    // Whether there is a model, budget and something new.
    bool mayReflect(Database &db) const;

private:
    using Apply = bool (*)(FactEditor &, const Finding &);

    // Returns those that were applied, and those that are only reported.
    Result<std::vector<Finding>> applyAll(const std::vector<Finding> &findings, Apply apply, Journal &journal);
    Result<> moveToCold(const std::vector<Finding> &findings, Journal &journal);
    Result<UpkeepReport> reflect(Journal &journal, const CancellationToken &cancellation);
    [[nodiscard]] qint64 requestsLeft(Database &db) const;
    [[nodiscard]] qint64 hour() const;

    Store &m_store;
    PassageIndex &m_index;
    EntryWriter &m_entries;
    TraceLog &m_traces;
    const Settings &m_settings;
    Clock m_clock;
    std::function<void()> m_changed;
    std::array<std::mutex, 3> m_running; // by task
};

} // namespace mos
