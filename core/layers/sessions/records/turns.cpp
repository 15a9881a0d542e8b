#include "layers/sessions/records/turns.h"

#include "layers/sessions/records/off_record_turns.h"
#include "layers/sessions/records/pauses.h"
#include "layers/sessions/records/session_reader.h"
#include "store/activity.h"

namespace mos {
namespace {

using Mark = SessionEditor::Mark;

constexpr double sameMomentSeconds = 120;
constexpr double samePromptSeconds = 10;

// Hermes's history has the turn all the same, under times that may be of a wrong clock.
void leaveUnkept(SessionEditor &editor, const Turn &turn, const std::optional<Message> &request)
{
    for (const qint64 key : {turn.user.matchKey, turn.user.looseKey}) {
        if (key != 0)
            editor.tombstones().add(Mark::Unkept, QString::number(key), turn.user.time);
    }
    if (!turn.turnId.isEmpty())
        editor.tombstones().add(Mark::TurnId, turn.turnId, turn.user.time);
    if (request)
        markHonoured(editor.tombstones(), *request);
    editor.eraseTitleIfFirst(turn.user);
}

std::optional<qint64> messageWithTurnId(Database &db, qint64 sessionId, const QString &turnId)
{
    return db.integer("SELECT id FROM messages WHERE session_id = ? AND turn_id = ?", sessionId, turnId);
}

// An import may have read the turn, or its first half, from Hermes's database before the hook or its spool got here.
// Returns the drafts that are still to be stored.
std::vector<const MessageDraft *> claimImported(Database &db, qint64 sessionId, const Turn &turn,
                                                std::vector<const MessageDraft *> drafts)
{
    const auto claim = [&](qint64 first, qint64 last) {
        db.run("UPDATE messages SET hooked = 1, turn_id = iif(id = ?1, ?3, turn_id) WHERE id IN (?1, ?2)", first, last,
               nullIfEmpty(turn.turnId));
    };
    const MessageDraft &reply = *drafts.back();
    for (const qint64 id : db.integers("SELECT id FROM messages WHERE session_id = ? AND match_key = ? AND NOT hooked "
                                       "AND abs(time - ?3) < ?4 ORDER BY abs(time - ?3)",
                                       sessionId, reply.matchKey, reply.time, sameMomentSeconds)) {
        const auto found = findMessage(db, id);
        const auto opener = found ? findMessage(db, turnOf(db, *found).front()) : std::nullopt;
        if (opener && (drafts.size() == 1 || opener->matchKey == drafts.front()->matchKey)) {
            claim(opener->id, id);
            return {};
        }
    }
    // An agent may say something before its last word, so a prompt of the same moment counts as unanswered.
    const auto unanswered = db.integer(
        "SELECT id FROM (SELECT id, match_key, hooked, time FROM messages WHERE session_id = ?1 AND opens_turn "
        " ORDER BY position DESC LIMIT 1) asked WHERE match_key = ?2 AND NOT hooked AND (abs(time - ?3) < ?4 OR "
        "(SELECT role FROM messages WHERE session_id = ?1 ORDER BY position DESC LIMIT 1) != 'assistant')",
        sessionId, drafts.front()->matchKey, turn.askedAt.value_or(0), samePromptSeconds);
    if (unanswered && drafts.size() == 2) {
        claim(*unanswered, *unanswered);
        return {drafts.back()};
    }
    return drafts;
}

} // namespace

bool recordTurn(SessionTransaction &transaction, Turn turn)
{
    Database &db = transaction.db;
    SessionEditor editor(transaction, turn.session);
    if (!turn.turnId.isEmpty() &&
        (messageWithTurnId(db, editor.id(), turn.turnId) || editor.tombstones().forgottenAt(Mark::TurnId, turn.turnId)))
        return false;

    const std::optional<Message> last = lastRequest(db, turn.session, editor.id());
    const bool isPaused =
        editor.wasPausedFor(turn.user) || (turn.askedAt && wasPausedAt(db, turn.session.name, *turn.askedAt));
    if (!isPaused) {
        editor.maskInSession(turn.user, lastReply(db, editor.id()));
        editor.maskInSession(turn.assistant, turn.user.text);
        if (!turn.assistant.secrets.isEmpty()) // the reply may be the first to call it a secret
            editor.maskInSession(turn.user, {});
        editor.noteRemark(turn.user, last ? last->text : QString());
    }
    if (isPaused || isOffRecord(editor.tombstones(), turn.user, last)) {
        if (!isPaused)
            noteUnkeptWords(db, editor, turn.user.text + '\n' + turn.user.privateText, turn.user);
        leaveUnkept(editor, turn, isPaused ? std::nullopt : last);
        return false;
    }
    if (last && last->sessionId == editor.id() && takesBackLastTurn(turn.user.offRecord) &&
        last->author == turn.user.author) {
        editor.disavowTurn(*last);
        noteUnkeptWords(db, editor, findMessage(db, last->id).value_or(Message()).text, turn.user);
    }
    if (!turn.user.privateText.isEmpty()) {
        noteUnkeptWords(db, editor, turn.user.privateText, turn.user);
        editor.eraseTitleIfFirst(turn.user);
        withholdEchoes(turn.assistant, LostWords(turn.user.privateText, turn.user.text));
    }

    const auto isItsImport = [&](qint64 id, qint64) {
        return db.integer("SELECT 1 FROM messages WHERE id = ? AND NOT hooked", id).has_value();
    };
    std::vector<const MessageDraft *> drafts;
    for (MessageDraft *draft : {&turn.user, &turn.assistant}) {
        editor.identify(*draft, isItsImport);
        for (const TextTest &isIn : turn.withheld) {
            const Message message{.matchKey = draft->matchKey, .text = draft->text, .looseKey = draft->looseKey};
            if (const MessageCut cut{message, sentencesHolding(draft->text, isIn)}; !cut.sentences.empty()) {
                editor.tombstones().addCut(cut, std::max(transaction.now, draft->time));
                editor.eraseTitleIfFirst(*draft);
                draft->isTimely = false; // so that it is held to its own tombstones
            }
        }
        withholdUnkeptWords(transaction, turn.session, *draft);
        if (editor.admit(*draft, true))
            drafts.push_back(draft);
    }
    if (drafts.empty())
        return false;

    const std::vector<const MessageDraft *> missing = claimImported(db, editor.id(), turn, drafts);
    qint64 position = editor.endPosition();
    for (const MessageDraft *draft : missing) {
        const bool opens = draft == drafts.front();
        position += SessionEditor::positionGap;
        editor.insert(*draft, {position, opens, true, opens ? turn.turnId : QString()});
    }
    editor.finish();
    noteCapture(db, transaction.now);
    return !missing.empty();
}

std::optional<qint64> retractTurn(SessionTransaction &transaction, const SessionHeader &session, const QString &turnId)
{
    Database &db = transaction.db;
    SessionEditor editor(transaction, session);
    const qint64 messageId =
        turnId.isEmpty() ? lastMessageId(db, editor.id()) : messageWithTurnId(db, editor.id(), turnId).value_or(0);
    const auto message = findMessage(db, messageId);
    if (!message)
        return std::nullopt;
    for (const qint64 id : turnOf(db, *message))
        editor.retract(id);
    editor.finish();
    return db
        .integer("SELECT id FROM messages WHERE session_id = ? AND position < ? AND retracted_at IS NULL "
                 "ORDER BY position DESC LIMIT 1",
                 message->sessionId, message->position)
        .value_or(0);
}

} // namespace mos
