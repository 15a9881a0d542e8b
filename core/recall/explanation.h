#pragma once

#include "recall/hybrid_retriever.h"
#include "recall/ranking.h"

namespace mos {

// Where a stored item fell out of the pipeline for one prompt.
struct Explanation
{
    enum class Step { Scope, Kind, Time, Prompt, Search, Gate, Selection, None };

    Step step = Step::None; // None: it went in
    QString headline;
    QString detail;
};

// What the trace recorded is reported as it was. For an item that was no candidate, the pipeline is run again.
Result<Explanation> explain(Database &db, const Indexes &indexes, RecallContext context, const Trace &trace,
                            Source source, qint64 recordId);

} // namespace mos
