#include "layers/facts/records/fact_keys.h"

#include <map>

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

std::vector<qint64> factIdsWithKeys(Database &db, const std::vector<qint64> &scopeIds, const std::vector<qint64> &keys,
                                    Among among, size_t limit)
{
    std::map<qint64, double> scores;
    for (const qint64 scopeId : scopeIds) {
        for (int revision = among == Among::All ? 0 : 1; revision <= 1; ++revision) {
            if (!db.integer("SELECT 1 FROM fact_keys WHERE scope_id = ? AND revision = ?", scopeId, revision))
                continue;
            for (Rows rows = db.query(
                     "SELECT (SELECT json_group_array(fact_id) FROM (SELECT fact_id FROM fact_keys WHERE scope_id = ? "
                     "AND "
                     "revision = ? AND key = wanted.value ORDER BY fact_id DESC LIMIT ?)) FROM json_each(?) wanted",
                     scopeId, revision, maxFactsPerKey, idList(keys));
                 rows.next();) {
                const std::vector<qint64> ids = idsInList(rows.bytes(0));
                for (const qint64 id : ids)
                    scores[id] += 1 / std::sqrt(ids.size());
            }
        }
    }
    std::vector<qint64> ids;
    ids.reserve(scores.size());
    for (const auto &[id, score] : scores)
        ids.push_back(id);
    std::ranges::reverse(ids); // the newest wins a tie
    std::ranges::stable_sort(ids, std::greater(), [&](qint64 id) { return scores[id]; });
    ids.resize(std::min(ids.size(), limit));
    return ids;
}

} // namespace mos
