#pragma once

#include "layers/sessions/records/session_editor.h"

#include <unordered_map>

namespace mos {

// Brings one session of an import into the store, message by message, over any number of transactions.
// The source's nth message with some role and text is the store's nth, so nothing is stored twice and a second "yes"
// is not lost.
class SessionMerge
{
public:
    enum class Outcome { Added, Known, Skipped };

    // A user message with no text still opens a turn.
    Outcome merge(SessionTransaction &transaction, SessionEditor &editor, MessageDraft draft);

    // Retracts the turn that a hook stored and the user then undid. Call it after the live messages.
    void retractUndone(SessionTransaction &transaction, SessionEditor &editor, MessageDraft draft);

    // Hermes does not always record who a session was with; the hooks may have said.
    static Scope scopeOf(Database &db, const SessionHeader &header);

    // The source's state when the session was last imported whole.
    static std::optional<qint64> importMark(Database &db, const SessionHeader &header);
    static void setImportMark(Database &db, qint64 sessionId, qint64 mark);

private:
    void openTurn(Database &db, SessionEditor &editor, const MessageDraft &draft);
    qint64 makeRoom(Database &db, qint64 sessionId) const;

    struct Seen
    {
        qint64 lastMatch = 0;
        int count = 0;
    };

    std::unordered_map<qint64, Seen> m_seen; // by match key
    qint64 m_position = 0;
    bool m_turnIsOpening = true;
    bool m_turnIsGone = false;
    bool m_hasTurns = false;
    bool m_nextIsOffRecord = false;
    bool m_isInStretch = false;   // that is off the record
    qint64 m_openerId = 0;        // of this turn, if it is stored
    bool m_followsUnkept = false; // something before it was off the record
    bool m_promptHasLabel = false;
    QString m_lastPrompt;
    QString m_lastReply; // if it may have asked for a secret
    LostWords m_private; // of this turn
};

} // namespace mos
