#pragma once

#include "runtime/background_task.h"
#include "search/memory_index.h"
#include "search/passage_table.h"
#include "store/job_queue.h"

#include <QDeadlineTimer>

#include <condition_variable>

namespace mos {

// The one index over all layers. It keeps the passages, the FTS5 table and the index in memory in step.
class PassageIndex
{
public:
    struct State
    {
        bool inMemory = false;
        QString reason{}; // why it is not
        bool loading = false;
        bool tableIsWhole = true; // FTS5 is neither damaged nor being refilled
    };

    static inline const QString reindexJob = QStringLiteral("reindex");

    PassageIndex(Store &store, JobQueue &jobs);

    // Queues a rebuild of the FTS5 table if another analyzer filled it. Call it before the first write.
    Result<> checkAnalyzer();

    // Builds the index in memory, in the background. Until it is there, FTS5 answers. A failure is tried again.
    void startLoading();
    [[nodiscard]] State state() const;
    // After an upgrade FTS5 may be empty while the index loads. Waits a little for the index, so that a search finds.
    void awaitKeywords(Database &db, QDeadlineTimer deadline = QDeadlineTimer::Forever) const;

    // Called after each commit that changed passages, before the next writer starts. Set it before the first write.
    void setListener(std::function<void(const PassageBatch &)> listener) { m_listener = std::move(listener); }

    // As Store::write, for work that publishes or withdraws passages. They can be found as soon as it returns.
    template <typename Work>
    CallResult<Work, Database &, PassageBatch &> write(Priority priority, Work &&work)
    {
        PassageBatch batch;
        return m_store.write(
            priority,
            [&](Database &db) {
                auto result = guardSql([&] { return work(db, batch); });
                if (result)
                    batch.finish(db);
                return result;
            },
            [&] { mirror(batch); });
    }

    [[nodiscard]] std::unique_ptr<Searcher> searcher(Database &db, const std::vector<Partition> &partitions);

    // Rewrites the FTS5 table without the terms of removed passages, in steps between which hooks can write.
    Result<> dropRemovedTerms(const std::function<bool()> &shouldStop);

private:
    void mirror(const PassageBatch &batch);
    Result<bool> maintain();
    Result<bool> load();
    bool loadSome(Database &db);
    Result<> queueRefill(bool clear);
    Result<> reindex(RunningJob &running);
    void changeState(const std::function<void(State &)> &edit);

    Store &m_store;
    JobQueue &m_jobs;
    MemoryIndex m_memory;

    mutable std::mutex m_mutex;
    mutable std::condition_variable m_stateChanged;
    State m_state;
    std::vector<PassageBatch::Change> m_removedWhileLoading; // guarded by the store's writer
    qint64 m_loadedThrough = 0;
    std::atomic<bool> m_loadStarted = false;
    std::atomic<bool> m_tableDamaged = false;
    std::function<void(const PassageBatch &)> m_listener;
    BackgroundTask m_maintenance{[this](const CancellationToken &) { return maintain(); }};
};

} // namespace mos
