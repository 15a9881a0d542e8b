#pragma once

#include "recall/ranking.h"

namespace mos {

// Who a candidate is from, as the block and the traces name them.
QString labelOf(const ScoredCandidate &candidate);

// The candidate as a trace keeps it, with the reasons for its verdict in plain sentences.
Candidate traced(const ScoredCandidate &candidate);

} // namespace mos
