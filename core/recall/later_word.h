#pragma once

#include "recall/annotation.h"

namespace mos {

// Marks as earlier the admitted candidates whose value has changed since, and returns what says so, to go in with them.
// The old value need not have become a fact, nor the later word.
std::vector<ScoredCandidate> findLaterWords(std::vector<ScoredCandidate> &candidates, Annotator &annotator);

} // namespace mos
