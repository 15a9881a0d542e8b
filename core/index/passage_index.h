#pragma once

#include "index/memory_index.h"
#include "index/passage_table.h"
#include "store/job_queue.h"

#include <thread>

namespace mos {

enum class SearchLevel { Lexical, Sqlite };
QString searchLevelName(SearchLevel level);

// The one index over all layers. It keeps the passages, the FTS5 table and the index in memory in step.
class PassageIndex
{
public:
    struct State
    {
        SearchLevel level = SearchLevel::Sqlite;
        QString reason; // why the level is not the best one
        bool loading = false;
    };

    static inline const QString reindexJob = QStringLiteral("reindex");

    PassageIndex(Store &store, JobQueue &jobs);
    ~PassageIndex();
    Q_DISABLE_COPY_MOVE(PassageIndex)

    // Queues a rebuild of the FTS5 table if another analyzer filled it. Call it before the first write.
    Result<> checkAnalyzer();

    // Builds the index in memory, in the background. Until it is there, FTS5 answers.
    void startLoading();
    [[nodiscard]] State state() const;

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

    // For the level given, which may be a moment old: the index in memory is never taken away.
    [[nodiscard]] std::unique_ptr<Searcher> searcher(Database &db, SearchLevel level,
                                                     const std::vector<qint64> &scopeIds, Reach reach) const;

    // Rewrites the FTS5 table without the terms of removed passages, in steps between which hooks can write.
    Result<> dropRemovedTerms(const std::function<bool()> &shouldStop);

private:
    void mirror(const PassageBatch &batch);
    Result<> load();
    bool loadSome(Database &db, qint64 &lastId);
    Result<> reindex(RunningJob &running);
    void setState(State state);

    Store &m_store;
    JobQueue &m_jobs;
    MemoryIndex m_memory;

    mutable std::mutex m_mutex;
    State m_state;
    std::vector<PassageBatch::Change> m_removedWhileLoading; // guarded by the store's writer
    std::atomic<bool> m_stopping = false;
    std::thread m_loader;
};

} // namespace mos
