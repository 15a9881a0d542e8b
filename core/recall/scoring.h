#pragma once

#include "recall/project_view.h"
#include "recall/retrieval.h"

namespace mos {

// The second stage: gives each candidate its features, its rank and its evidence, and keeps the finalists, best first.
void scoreCandidates(Database &db, Ranking &ranking, const Prompt &prompt, ProjectView &projects,
                     const RetrievalDepth &depth);

} // namespace mos
