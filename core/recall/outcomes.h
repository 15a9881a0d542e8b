#pragma once

#include "recall/annotation.h"

namespace mos {

// In a project, "the loss goes nan" is worth little without the reply that found the cause, and "move the server"
// without the one that names the new port. Gives those replies for the likeliest of the admitted candidates.
std::vector<ScoredCandidate> findOutcomes(Database &db, PassageCache &cache,
                                          const std::vector<ScoredCandidate> &candidates, Annotator &annotator);

} // namespace mos
