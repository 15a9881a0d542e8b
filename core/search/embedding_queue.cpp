#include "search/embedding_queue.h"

#include "search/passage_table.h"
#include "search/vector_table.h"
#include "store/store.h"

namespace mos {
namespace {

constexpr const char *throughKey = "embedding_queued_through";
constexpr qint64 passagesPerStep = 10'000;

// The first part of a reply always gets one, whatever its ordinal has become through an edit.
const std::string needsNoVector =
    "(speaker = " + std::to_string(static_cast<int>(Speaker::Assistant)) + " AND ordinal % " +
    std::to_string(replyPartsPerVector) +
    " != 0 AND EXISTS (SELECT 1 FROM passages earlier WHERE earlier.source = passages.source AND "
    "earlier.record_id = passages.record_id AND earlier.id < passages.id))";

} // namespace

void EmbeddingQueue::startOver()
{
    m_db.run("DELETE FROM embedding_queue");
    setMetaValue(m_db, throughKey, 0);
}

qint64 EmbeddingQueue::queuedThrough() const
{
    return metaValue(m_db, throughKey).value_or(0);
}

bool EmbeddingQueue::isBehind() const
{
    return queuedThrough() < lastPassageId(m_db);
}

bool EmbeddingQueue::catchUpSome()
{
    const qint64 after = queuedThrough();
    const qint64 through = std::clamp(lastPassageId(m_db), after, after + passagesPerStep);
    m_db.run("INSERT OR IGNORE INTO embedding_queue SELECT 0, speaker != ?, time, id FROM passages "
             "WHERE id > ? AND id <= ? AND shelf % 2 = 0 AND NOT EXISTS (SELECT 1 FROM vectors WHERE passage_id = "
             "passages.id AND space = ?) AND NOT " +
                 needsNoVector,
             static_cast<int>(Speaker::Assistant), after, through, m_spaceId);
    // Another model's vector is otherwise replaced.
    m_db.run("DELETE FROM vectors WHERE passage_id > ? AND passage_id <= ? AND space != ? AND (SELECT " +
                 needsNoVector + " FROM passages WHERE id = passage_id)",
             after, through, m_spaceId);
    setMetaValue(m_db, throughKey, through);
    return isBehind();
}

std::vector<Passage> EmbeddingQueue::next(int limit) const
{
    std::vector<Passage> passages;
    for (Rows rows = m_db.query("SELECT id, queue.time, text FROM embedding_queue AS queue CROSS JOIN passages "
                                "ON id = passage_id WHERE refused = 0 "
                                "ORDER BY early DESC, queue.time DESC, passage_id DESC LIMIT ?",
                                limit);
         rows.next();)
        passages.push_back({.id = rows.integer(0), .time = rows.real(1), .text = rows.text(2)});
    return passages;
}

void EmbeddingQueue::finish(const Passage &passage, bool refused)
{
    const std::string change = refused ? "UPDATE embedding_queue SET refused = 1" : "DELETE FROM embedding_queue";
    m_db.run(change + " WHERE refused = 0 AND early IN (0, 1) AND time = ? AND passage_id = ?", passage.time,
             passage.id);
}

void EmbeddingQueue::retryRefused()
{
    m_db.run("UPDATE embedding_queue SET refused = 0 WHERE refused = 1");
}

EmbeddingQueue::Counts EmbeddingQueue::counts() const
{
    const qint64 all = m_db.integer("SELECT sum(passages) FROM shelves WHERE shelf % 2 = 0").value_or(0);
    const qint64 embedded = countVectors(m_db, m_spaceId);
    const qint64 refused = m_db.integer("SELECT count(*) FROM embedding_queue WHERE refused = 1").value_or(0);
    qint64 waiting = all - embedded - refused;
    // Those that it has not come to yet are all taken to need one.
    if (const auto space = currentSpace(m_db); space && space->id == m_spaceId) {
        const qint64 queued = m_db.integer("SELECT count(*) FROM embedding_queue").value_or(0) - refused;
        waiting = std::min(waiting, queued + std::max<qint64>(lastPassageId(m_db) - queuedThrough(), 0));
    }
    return {embedded, waiting, refused};
}

} // namespace mos
