#include "layers/facts/records/fact_keys.h"

#include <algorithm>
#include <cmath>

namespace mos {
namespace {

constexpr int maxFactsPerKey = 16;

} // namespace

void setFactKeys(Database &db, qint64 factId, qint64 scopeId, const std::vector<qint64> &keys, bool isRevision)
{
    const bool wasRevision = db.integer("SELECT revision FROM fact_keys WHERE fact_id = ?", factId) == 1;
    db.run("DELETE FROM fact_keys WHERE fact_id = ?", factId);
    for (const qint64 key : keys)
        db.run("INSERT OR IGNORE INTO fact_keys VALUES (?, ?, ?, ?)", factId, key, scopeId, isRevision || wasRevision);
}

void markAsRevision(Database &db, qint64 factId)
{
    db.run("UPDATE fact_keys SET revision = 1 WHERE fact_id = ? AND NOT revision", factId);
}

std::vector<qint64> factIdsWithKey(Database &db, qint64 scopeId, qint64 key, bool areRevisions)
{
    return db.integers("SELECT fact_id FROM fact_keys WHERE scope_id = ? AND revision = ? AND key = ? "
                       "ORDER BY fact_id DESC LIMIT " +
                           std::to_string(maxFactsPerKey),
                       scopeId, areRevisions, key);
}

std::vector<qint64> factIdsWithKeys(Database &db, const std::vector<qint64> &scopeIds, const std::vector<qint64> &keys,
                                    size_t limit)
{
    KeyMatches matches;
    for (const qint64 scopeId : scopeIds) {
        for (const bool areRevisions : {false, true}) {
            for (const qint64 key : keys)
                matches.add(factIdsWithKey(db, scopeId, key, areRevisions));
        }
    }
    return matches.best(limit);
}

void KeyMatches::add(const std::vector<qint64> &idsWithOneKey)
{
    for (const qint64 id : idsWithOneKey)
        m_scores[id] += 1 / std::sqrt(idsWithOneKey.size());
}

std::vector<qint64> KeyMatches::best(size_t limit) const
{
    std::vector<std::pair<double, qint64>> order;
    order.reserve(m_scores.size());
    for (const auto &[id, score] : m_scores)
        order.emplace_back(score, id);
    std::vector<qint64> ids(std::min(order.size(), limit));
    std::ranges::partial_sort(order, order.begin() + std::ssize(ids), std::greater());
    std::transform(order.begin(), order.begin() + std::ssize(ids), ids.begin(),
                   [](const auto &each) { return each.second; });
    return ids;
}

} // namespace mos
