#pragma once

#include "layers/sessions/records/session_tombstones.h"

#include <set>

namespace mos {

// One sentence may say two things. Spares those clauses of the cut's sentences that are not the target, and that are
// lasting or say a fact which stays.
void spareOtherClauses(Database &db, MessageCut &cut, const std::set<qint64> &erasedFactIds, const TextTest &isTarget);

} // namespace mos
