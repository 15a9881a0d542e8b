#pragma once

#include "recall/annotation.h"

namespace mos {

// The fifth stage: makes one list of all the rankings, those that cleared the gate first, in the order in which they
// should get room. An answer is joined by its question, a question by its short answer, a request by what came of it,
// an old value by the later word, and a turn by the fact that it states.
std::vector<ScoredCandidate> completeCandidates(Database &db, std::vector<Ranking> rankings, PassageCache &cache,
                                                Annotator &annotator);

} // namespace mos
