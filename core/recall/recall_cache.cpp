#include "recall/recall_cache.h"

namespace mos {
namespace {

// Together about 30 MB.
constexpr qsizetype maxCharactersKept = 600'000;
constexpr size_t maxRecordsKept = 30'000;
constexpr size_t maxReadingsKept = 2000;

std::pair<qint64, qint64> revisionsIn(Database &db)
{
    Rows row = db.query("SELECT passages, facts FROM revisions");
    row.next();
    return {row.integer(0), row.integer(1)};
}

} // namespace

RecallCache::Lease::Lease(RecallCache &cache, Database &db) : m_cache(cache)
{
    const std::pair<qint64, qint64> now = revisionsIn(db);
    {
        const std::scoped_lock lock(cache.m_mutex);
        m_contents = std::move(cache.m_contents);
    }
    m_isBorrowed = m_contents != nullptr;
    // Words that were forgotten go with their passage.
    if (!m_contents || m_contents->revisions.first != now.first)
        m_contents = std::make_unique<Contents>();
    FactCache::Kept &facts = m_contents->facts;
    if (std::exchange(m_contents->revisions, now) != now || facts.records.size() > maxRecordsKept)
        facts.records = {};
    if (facts.readings.size() > maxReadingsKept)
        facts.readings = {};
}

RecallCache::Lease::~Lease()
{
    if (!m_isBorrowed)
        return;
    m_contents->passages.trimTo(maxCharactersKept);
    const std::scoped_lock lock(m_cache.m_mutex);
    m_cache.m_contents = std::move(m_contents);
}

} // namespace mos
