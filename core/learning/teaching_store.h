#pragma once

#include "facts/fact_editor.h"
#include "learning/session_reading.h"

namespace mos {

// Makes facts and notes of what a message teaches. Doing so again adds nothing, and brings back nothing that was
// deleted, edited or forgotten since.
void storeTeaching(FactEditor &editor, const Session &session, const Teaching &teaching);

// Takes back what was learned from the turns of a session that were undone.
void unlearnRetracted(FactEditor &editor, qint64 sessionId);

} // namespace mos
