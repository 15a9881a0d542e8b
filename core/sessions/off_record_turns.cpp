#include "sessions/off_record_turns.h"

#include "sessions/session_editor.h"

namespace mos {
namespace {

constexpr qsizetype maxRequestLength = 200;
constexpr int maxQuestionLength = 600;

} // namespace

std::optional<Message> lastUserMessage(Database &db, qint64 sessionId)
{
    return readFirst(
        db.query("SELECT id, position, author, time, match_key, text FROM messages WHERE session_id = ? AND "
                 "role = 'user' AND retracted_at IS NULL ORDER BY position DESC LIMIT 1",
                 sessionId),
        [&](const Rows &row) {
            return Message{row.integer(0), sessionId,   row.integer(1), Role::User, true,
                           row.text(2),    row.real(3), row.integer(4), row.text(5)};
        });
}

QString lastReply(Database &db, qint64 sessionId)
{
    return db
        .texts("SELECT iif(role = 'assistant', substr(coalesce(m.text, l.text), -?), '') FROM messages m LEFT JOIN "
               "long_texts l ON l.id = long_text_id WHERE session_id = ? AND retracted_at IS NULL ORDER BY position "
               "DESC LIMIT 1",
               maxQuestionLength, sessionId)
        .value(0);
}

bool takesBackLastTurn(OffRecord request)
{
    return request == OffRecord::LastTurn || request == OffRecord::LastOrNextTurn;
}

bool coversNextTurn(OffRecord request, bool isFirstTurn)
{
    return request == OffRecord::NextTurn || (request == OffRecord::LastOrNextTurn && isFirstTurn);
}

bool isOffRecord(const SessionTombstones &tombstones, const MessageDraft &draft, const std::optional<Message> &last)
{
    if (draft.offRecord == OffRecord::ThisTurn)
        return true;
    const OffRecord request =
        last && last->text.size() <= maxRequestLength ? offRecordIn(last->text) : OffRecord::Nothing;
    if (!last || request == OffRecord::Nothing)
        return false;
    if (request == OffRecord::Stretch)
        return draft.offRecord != OffRecord::EndOfStretch;
    // A hook leaves a gap before each message, which stays when an earlier turn is forgotten.
    const bool isFirstTurn = last->position <= SessionEditor::positionGap;
    return coversNextTurn(request, isFirstTurn) &&
           !tombstones.forgottenAt(SessionTombstones::Mark::Unkept, SessionTombstones::rowOf(*last));
}

void markHonoured(SessionTombstones &tombstones, const Message &request)
{
    tombstones.add(SessionTombstones::Mark::Unkept, SessionTombstones::rowOf(request), request.time);
}

void withholdEchoes(MessageDraft &draft, const LostWords &lost)
{
    if (const std::vector<TextRange> echoes = lost.sentencesIn(draft.text); !echoes.empty())
        draft.setText(without(draft.text, echoes));
}

} // namespace mos
