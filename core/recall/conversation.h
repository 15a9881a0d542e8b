#pragma once

#include "recall/ranking.h"

namespace mos {

// What the session's last turns were about, in a few of their sentences. Empty at its start.
QString conversationSoFar(Database &db, const RecallContext &context);

} // namespace mos
