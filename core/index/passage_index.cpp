#include "index/passage_index.h"

#include "index/sqlite_searcher.h"

namespace mos {
namespace {

constexpr int passagesPerLoad = 2000;

} // namespace

QString searchLevelName(SearchLevel level)
{
    return level == SearchLevel::Lexical ? "lexical" : "sqlite";
}

PassageIndex::PassageIndex(Store &store, JobQueue &jobs) : m_store(store), m_jobs(jobs)
{
    m_state.reason = QObject::tr("This host has not loaded the keyword index.");
    jobs.setHandler(reindexJob, [this](RunningJob &running) { return reindex(running); });
}

PassageIndex::~PassageIndex()
{
    m_stopping = true;
    if (m_loader.joinable())
        m_loader.join();
}

Result<> PassageIndex::checkAnalyzer()
{
    return m_store.write(Priority::Hook, [&](Database &db) {
        TermTable table(db);
        if (!table.matchesAnalyzer())
            table.clear();
        if (table.needsRefill())
            m_jobs.enqueue(db, reindexJob);
    });
}

void PassageIndex::startLoading()
{
    setState({SearchLevel::Sqlite, QObject::tr("The keyword index is loading."), true});
    m_loader = std::thread([this] {
        if (const auto loaded = load(); !loaded)
            setState({SearchLevel::Sqlite, loaded.error().message, false});
    });
}

PassageIndex::State PassageIndex::state() const
{
    const std::scoped_lock lock(m_mutex);
    return m_state;
}

void PassageIndex::setState(State state)
{
    const std::scoped_lock lock(m_mutex);
    m_state = std::move(state);
}

std::unique_ptr<Searcher> PassageIndex::searcher(Database &db, SearchLevel level, const std::vector<qint64> &scopeIds,
                                                 Reach reach) const
{
    if (level == SearchLevel::Lexical && reach == Reach::Recallable)
        return m_memory.searcher(shelvesOf(scopeIds, reach));
    return std::make_unique<SqliteSearcher>(db, shelvesOf(scopeIds, reach));
}

void PassageIndex::mirror(const PassageBatch &batch)
{
    const State now = state();
    for (const PassageBatch::Change &change : batch.changes()) {
        if (now.level == SearchLevel::Lexical && change.added)
            m_memory.add(change.passage, change.terms);
        else if (now.level == SearchLevel::Lexical)
            m_memory.remove(change.passage, change.terms);
        else if (now.loading && !change.added) // what is added meanwhile, the loader will come to
            m_removedWhileLoading.push_back(change);
    }
}

bool PassageIndex::loadSome(Database &db, qint64 &lastId)
{
    int count = 0;
    for (Rows rows =
             db.query(selectPassages + "WHERE id > ? AND shelf % 2 = 0 ORDER BY id LIMIT ?", lastId, passagesPerLoad);
         rows.next(); ++count) {
        const Passage passage = readPassage(rows);
        m_memory.add(passage, PassageTerms(passage));
        lastId = passage.id;
    }
    return count == passagesPerLoad;
}

Result<> PassageIndex::load()
{
    qint64 lastId = 0;
    for (bool more = true; more;) {
        const auto loaded = m_store.read([&](Database &db) { return loadSome(db, lastId); });
        if (!loaded || m_stopping)
            return loaded ? interrupted() : loaded.error();
        more = *loaded;
    }
    m_memory.shrinkToFit();
    // Holding the writer, so that no passage slips between the last one read and the first one mirrored.
    return m_store.write(Priority::Bulk, [&](Database &db) {
        while (loadSome(db, lastId)) {
        }
        for (const PassageBatch::Change &change : std::exchange(m_removedWhileLoading, {}))
            m_memory.remove(change.passage, change.terms);
        setState({SearchLevel::Lexical, {}, false});
    });
}

Result<> PassageIndex::reindex(RunningJob &running)
{
    for (bool first = true;; first = false) {
        const auto more = m_store.write(Priority::Bulk, [&](Database &db) {
            TermTable table(db);
            if (first && !table.needsRefill())
                table.clear();
            table.refillSome();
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
