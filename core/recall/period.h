#pragma once

#include "recall/annotation.h"

namespace mos {

// For a question about a time and no topic, in place of the search and the gate: each session of that time in a line
// or two, and the pages that are dated then. The latest come first, and every first line before any second one.
// The sessions of the project at hand go before the rest, with their last replies, which say what was done.
Ranking summarisePeriod(Database &db, const DateMention &period, PassageCache &cache, Annotator &annotator,
                        ProjectView &projects);

// Where the work on these projects was left, or with none the latest work.
Ranking findLeftOff(Database &db, PassageCache &cache, Annotator &annotator, const std::vector<qint64> &projectIds);

} // namespace mos
