#include "search/passage_index.h"

#include "platform/process.h"
#include "search/sqlite_searcher.h"

namespace mos {
namespace {

constexpr int passagesPerLoad = 2000;
constexpr std::chrono::nanoseconds maxWaitForKeywords = std::chrono::seconds(2);

} // namespace

PassageIndex::PassageIndex(Store &store, JobQueue &jobs) : m_store(store), m_jobs(jobs)
{
    m_state.reason = QObject::tr("This host has not loaded the keyword index.");
    jobs.setHandler(reindexJob, [this](RunningJob &running) { return reindex(running); });
}

Result<> PassageIndex::checkAnalyzer()
{
    return queueRefill(false);
}

Result<> PassageIndex::queueRefill(bool clear)
{
    auto queued = m_store.write(Priority::Hook, [&](Database &db) {
        TermTable table(db);
        if (clear || !table.matchesAnalyzer())
            table.clear();
        if (table.needsRefill())
            m_jobs.enqueue(db, reindexJob);
        changeState([&](State &state) { state.tableIsWhole = !table.needsRefill(); });
    });
    m_jobs.wake();
    return queued;
}

void PassageIndex::startLoading()
{
    m_loadStarted = true;
    changeState([](State &state) {
        state.reason = QObject::tr("The keyword index is loading.");
        state.loading = true;
    });
    m_maintenance.start();
}

PassageIndex::State PassageIndex::state() const
{
    const std::scoped_lock lock(m_mutex);
    return m_state;
}

void PassageIndex::awaitKeywords(Database &db, QDeadlineTimer deadline) const
{
    // The table as this reader sees it: a refill that is committed later does not reach its snapshot.
    if (!state().loading || !TermTable(db).needsRefill())
        return;
    std::unique_lock lock(m_mutex);
    m_stateChanged.wait_for(lock, std::min(deadline.remainingTimeAsDuration(), maxWaitForKeywords),
                            [this] { return !m_state.loading; });
}

void PassageIndex::changeState(const std::function<void(State &)> &edit)
{
    const std::scoped_lock lock(m_mutex);
    edit(m_state);
    m_stateChanged.notify_all();
}

std::unique_ptr<Searcher> PassageIndex::searcher(Database &db, const std::vector<Partition> &partitions)
{
    const auto isInMemory = [](Partition partition) { return visibilityOf(partition) == Visibility::Recallable; };
    if (std::ranges::all_of(partitions, isInMemory) && state().inMemory)
        return m_memory.searcher(partitions);
    return std::make_unique<SqliteSearcher>(db, partitions, [this] {
        changeState([](State &state) { state.tableIsWhole = false; });
        m_tableDamaged = true;
        m_maintenance.wake();
    });
}

void PassageIndex::mirror(const PassageBatch &batch)
{
    const bool inMemory = state().inMemory;
    for (const PassageBatch::Change &change : batch.changes()) {
        if (inMemory && change.added)
            m_memory.add(change.passage, change.terms);
        else if (inMemory)
            m_memory.remove(change.passage, change.terms);
        else if (m_loadStarted && !change.added) // what is added meanwhile, the loader will come to
            m_removedWhileLoading.push_back(change);
    }
    if (m_listener && !batch.changes().empty())
        m_listener(batch);
}

Result<bool> PassageIndex::maintain()
{
    if (m_tableDamaged) {
        if (const auto queued = queueRefill(true); !queued)
            return queued.error();
        m_tableDamaged = false;
    }
    if (state().inMemory)
        return false;
    auto more = load();
    if (!more) {
        changeState([&](State &state) {
            state.reason = QObject::tr("The keyword index could not be loaded.") + ' ' + more.error().message;
            state.loading = false;
        });
    }
    return more;
}

bool PassageIndex::loadSome(Database &db)
{
    int count = 0;
    for (Rows rows = db.query(selectPassages + "WHERE id > ? AND shelf % 2 = 0 ORDER BY id LIMIT ?", m_loadedThrough,
                              passagesPerLoad);
         rows.next(); ++count) {
        const Passage passage = readPassage(rows);
        m_memory.add(passage, PassageTerms(passage));
        m_loadedThrough = passage.id;
    }
    return count == passagesPerLoad;
}

Result<bool> PassageIndex::load()
{
    if (auto more = m_store.read([&](Database &db) { return loadSome(db); }); more.valueOr(true))
        return more;
    m_memory.shrinkToFit();
    platform::releaseFreedMemory();
    // Holding the writer, so that no passage slips between the last one read and the first one mirrored.
    auto loaded = m_store.write(Priority::Bulk, [&](Database &db) {
        while (loadSome(db)) {
        }
        for (const PassageBatch::Change &change : std::exchange(m_removedWhileLoading, {}))
            m_memory.remove(change.passage, change.terms);
        if (TermTable(db).needsRefill()) // it may have given up on what kept this from loading
            m_jobs.enqueue(db, reindexJob);
        changeState([](State &state) { state = {.inMemory = true, .tableIsWhole = state.tableIsWhole}; });
        return false;
    });
    m_jobs.wake();
    return loaded;
}

Result<> PassageIndex::reindex(RunningJob &running)
{
    for (bool first = true;; first = false) {
        const auto more = m_store.write(Priority::Bulk, [&](Database &db) {
            TermTable table(db);
            if (first && !table.needsRefill())
                table.clear();
            table.refillSome();
            changeState([&](State &state) { state.tableIsWhole = !table.needsRefill(); });
            return table.needsRefill();
        });
        if (!more)
            return more.error();
        if (!*more)
            return {};
        if (running.shouldStop())
            return interrupted();
    }
}

Result<> PassageIndex::dropRemovedTerms(const std::function<bool()> &shouldStop)
{
    // Two rounds: the first may only finish a merge that was under way, which leaves newer segments out.
    for (int round = 0; round < 2; ++round) {
        for (bool first = true, more = true; more; first = false) {
            const auto merged =
                m_store.write(Priority::Bulk, [&](Database &db) { return TermTable(db).mergeSome(first); });
            if (!merged || shouldStop())
                return merged ? interrupted() : merged.error();
            more = *merged;
        }
    }
    return {};
}

} // namespace mos
