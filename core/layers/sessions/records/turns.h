#pragma once

#include "layers/sessions/records/session_editor.h"

// What the agent's hooks do to a session.
namespace mos {

struct Turn
{
    SessionHeader session;
    QString turnId;
    MessageDraft user;
    MessageDraft assistant;
    std::vector<TextTest> withheld{}; // what the agent was asked to forget in this turn
    std::optional<double> askedAt{};  // if that was well before the reply
};

// False if it was here already, was forgotten, paused or off the record, or holds nothing that anyone said.
bool recordTurn(SessionTransaction &transaction, Turn turn);

// Takes back the turn with this id, or with none the last one. Returns the id of the message that now comes before
// it (0 at the start of the session), or nothing if there is no such turn.
std::optional<qint64> retractTurn(SessionTransaction &transaction, const SessionHeader &session, const QString &turnId);

} // namespace mos
