#pragma once

#include "layers/sessions/records/session_editor.h"

// Honouring "don't remember this", alike for hooks and imports.
namespace mos {

// A long one comes without its text.
std::optional<Message> lastUserMessage(Database &db, qint64 sessionId,
                                       double until = std::numeric_limits<double>::max());
// The same or, while the session has none, a request for a stretch that is the last of one it goes on from.
std::optional<Message> lastRequest(Database &db, const SessionHeader &session, qint64 sessionId);
// That request, if a stretch was going on there at this time.
std::optional<Message> inheritedStretch(Database &db, const SessionHeader &session, double time);
void noteParent(Database &db, const SessionHeader &session, const QString &parent);
// The end of the session's last message, if that is the assistant's.
QString lastReply(Database &db, qint64 sessionId);

bool takesBackLastTurn(OffRecord request);
bool coversNextTurn(OffRecord request, bool isFirstTurn);

// By its own words, or by the request that the session's last user message makes.
bool isOffRecord(const SessionTombstones &tombstones, const MessageDraft &draft, const std::optional<Message> &last);
// Such a request covers one turn.
void markHonoured(SessionTombstones &tombstones, const Message &request);

// Takes out of a reply or a tool's message the sentences that repeat what is private.
void withholdEchoes(MessageDraft &draft, const LostWords &lost);

// Keeps salted hashes of the words that the session has only from this text, by which later replies are cleared of
// them.
void noteUnkeptWords(Database &db, SessionEditor &editor, const QString &unkept, const MessageDraft &draft);
// A reply loses the sentences that repeat those words, and keeps its keys. A user who says one puts it on the record,
// unless they ask to forget it.
void withholdUnkeptWords(SessionTransaction &transaction, const SessionHeader &session, MessageDraft &draft);

} // namespace mos
