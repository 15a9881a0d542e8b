#pragma once

#include "automation/learning/session_notes.h"

namespace mos {

// A few of a session's own sentences, each with its speaker: what was asked, what was done and how that ended.
// Nothing unless it has two turns of substance.
std::optional<SessionNote> extractiveNote(Database &db, qint64 sessionId);

} // namespace mos
