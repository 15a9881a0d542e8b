#pragma once

#include "models/candidate_model.h"
#include "models/trace_list_model.h"
#include "ui/common/row_list.h"
#include "ui/common/theme.h"

namespace mos {

RowList *makeTraceList(TraceListModel *model);
RowList *makeCandidateList(CandidateModel *model);

QString outcomeText(const TraceSummary &trace);
theme::Tone toneOf(Outcome outcome);

} // namespace mos
