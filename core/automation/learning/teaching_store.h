#pragma once

#include "automation/learning/session_reading.h"
#include "layers/facts/records/fact_editor.h"

namespace mos {

// Makes facts and notes of what a message teaches. Doing so again adds nothing, and brings back nothing that was
// deleted, edited or forgotten since.
void storeTeaching(FactEditor &editor, const Session &session, const Teaching &teaching);

// Takes back what was learned from the turns of a session that were undone.
void unlearnRetracted(FactEditor &editor, qint64 sessionId);

} // namespace mos
