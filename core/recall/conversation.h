#pragma once

#include "recall/project_view.h"
#include "recall/ranking.h"

namespace mos {

// What the session's last turns were about, in a few of their sentences. Empty at its start.
QString conversationSoFar(Database &db, const RecallContext &context);

// The project that the session has turned to, by this prompt or its last turns, or else the one at hand.
QString projectSoFar(Database &db, const RecallContext &context, const ProjectView &view, const QString &prompt);

} // namespace mos
