#pragma once

#include "store/database.h"

#include <unordered_map>

// An index of facts by the keys of their assertions, which unlike the keyword index holds the facts of every state and
// those of the open transaction.
namespace mos {

void setFactKeys(Database &db, qint64 factId, qint64 scopeId, const std::vector<qint64> &keys, bool isRevision);
// It changes something, or has been changed.
void markAsRevision(Database &db, qint64 factId);

// Those that share most of the keys come first, a rare key counting for more, and then the latest.
class KeyMatches
{
public:
    void add(const std::vector<qint64> &idsWithOneKey);
    [[nodiscard]] std::vector<qint64> best(size_t limit) const;

private:
    std::unordered_map<qint64, double> m_scores;
};

// The latest few.
std::vector<qint64> factIdsWithKey(Database &db, qint64 scopeId, qint64 key, bool areRevisions);
std::vector<qint64> factIdsWithKeys(Database &db, const std::vector<qint64> &scopeIds, const std::vector<qint64> &keys,
                                    size_t limit);

} // namespace mos
