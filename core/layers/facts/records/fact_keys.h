#pragma once

#include "store/database.h"

// An index of facts by the keys of their assertions, which unlike the keyword index holds the facts of every state and
// those of the open transaction.
namespace mos {

void setFactKeys(Database &db, qint64 factId, qint64 scopeId, const std::vector<qint64> &keys, bool isRevision);
// It changes something, or has been changed.
void markAsRevision(Database &db, qint64 factId);

enum class Among { All, Revisions };

// Those that share most of the keys come first, a rare key counting for more, and then the latest.
std::vector<qint64> factIdsWithKeys(Database &db, const std::vector<qint64> &scopeIds, const std::vector<qint64> &keys,
                                    Among among, size_t limit);

} // namespace mos
