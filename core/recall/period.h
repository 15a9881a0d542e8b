#pragma once

#include "recall/annotation.h"

namespace mos {

// For a question about a time and no topic, in place of the search and the gate: each session of that time in a line
// or two, and the pages that are dated then. The latest come first, and every first line before any second one.
Ranking summarisePeriod(Database &db, const DateMention &period, PassageCache &cache, Annotator &annotator,
                        const RecallContext &context);

// Where the work on these projects was left, or with none the latest work.
Ranking findLeftOff(Database &db, PassageCache &cache, Annotator &annotator, const std::vector<qint64> &projectIds);

} // namespace mos
