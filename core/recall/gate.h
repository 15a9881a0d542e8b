#pragma once

#include "recall/ranking.h"

namespace mos {

// The fourth stage. A sentence's candidates share out one chance of being the answer, by a softmax over their ranks,
// and each share counts as far as that candidate has evidence. If too little is left, none goes in. Otherwise the best
// does, with those above a floor, which rises as the best gets surer: one clear answer leaves no room for the rest,
// while many equal ones all go in.
void applyGate(Ranking &ranking);

// Whether the candidate would open the gate if it had no rival.
bool clearsGateAlone(const ScoredCandidate &candidate);

} // namespace mos
