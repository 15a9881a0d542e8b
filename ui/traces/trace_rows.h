#pragma once

#include "models/candidate_model.h"
#include "models/trace_list_model.h"
#include "ui/common/row_list.h"
#include "ui/common/theme.h"

namespace mos {

// Gives what a project's name is shown as.
using ProjectLabeller = std::function<QString(const QString &given)>;

RowList *makeTraceList(TraceListModel *model, const ProjectLabeller &labelOf);
RowList *makeCandidateList(CandidateModel *model);

QString outcomeText(const TraceSummary &trace);
theme::Tone toneOf(Outcome outcome);

} // namespace mos
