#pragma once

#include "layers/facts/records/fact_editor.h"
#include "layers/sessions/records/message.h"

namespace mos {

// A turn that has just been stored, and the one before it.
struct Exchange
{
    qint64 sessionId = 0;
    qint64 messageId = 0; // of the turn's first message
    QString prompt;
    QString reply;
    QString earlierPrompt{};
    QString earlierReply{};
    QString author{};
    QString project{};
};

// Moves the trust of the facts that a session has been given, by what the turn shows. Returns whether the user
// corrected any.
bool judgeTurn(FactEditor &editor, const Exchange &exchange, const std::vector<qint64> &givenFactIds);

} // namespace mos
