#include "layers/sessions/records/session_merge.h"

#include "layers/sessions/records/off_record_turns.h"
#include "layers/sessions/records/session_reader.h"
#include "text/secrets.h"

namespace mos {
namespace {

constexpr double maxTurnSeconds = 3600;

bool wasRetracted(Database &db, qint64 sessionId, const MessageDraft &draft)
{
    return db
        .integer("SELECT 1 FROM messages WHERE session_id = ? AND match_key = ? AND retracted_at >= ?", sessionId,
                 draft.matchKey, draft.time)
        .has_value();
}

} // namespace

void SessionMerge::openTurn(Database &db, SessionEditor &editor, const MessageDraft &draft)
{
    m_turnIsOpening = true;
    m_turnIsGone = std::exchange(m_nextIsOffRecord, coversNextTurn(draft.offRecord, !m_hasTurns)) ||
                   draft.offRecord == OffRecord::ThisTurn;
    if (const QString &parent = editor.header().parent; !std::exchange(m_hasTurns, true) && !parent.isEmpty()) {
        noteParent(db, editor.header(), parent);
        m_followsUnkept = true;
        m_isInStretch = inheritedStretch(db, editor.header(), draft.time).has_value();
    }
    m_isInStretch = m_isInStretch && draft.offRecord != OffRecord::EndOfStretch;
    m_turnIsGone = m_turnIsGone || m_isInStretch;
    m_isInStretch = m_isInStretch || draft.offRecord == OffRecord::Stretch;
    m_private = draft.privateText.isEmpty() ? LostWords() : LostWords(draft.privateText, draft.text);
    if (m_turnIsGone || !draft.privateText.isEmpty()) {
        editor.eraseTitleIfFirst(draft);
        noteUnkeptWords(db, editor, m_turnIsGone ? draft.text + '\n' + draft.privateText : draft.privateText, draft);
        m_followsUnkept = true;
    }
    const auto last = takesBackLastTurn(draft.offRecord) && !m_isInStretch ? findMessage(db, m_openerId) : std::nullopt;
    if (last && last->author == draft.author) {
        editor.disavowTurn(*last);
        noteUnkeptWords(db, editor, last->text, draft);
    }
    m_followsUnkept = m_followsUnkept || takesBackLastTurn(draft.offRecord);
    m_openerId = 0;
}

SessionMerge::Outcome SessionMerge::merge(SessionTransaction &transaction, SessionEditor &editor, MessageDraft draft)
{
    const bool isUsers = draft.role == Role::User;
    editor.maskInSession(draft, isUsers                                        ? m_lastReply
                                : m_promptHasLabel || !draft.secrets.isEmpty() ? m_lastPrompt
                                                                               : QString());
    m_lastReply =
        draft.role == Role::Assistant && draft.hasSecretLabel ? draft.text.right(maxQuestionLength) : QString();
    // What the agent writes in the user's role, such as a subagent's report, carries on a turn that is not kept.
    if (isUsers && !(m_turnIsGone && draft.text.isEmpty() && draft.offRecord == OffRecord::Nothing)) {
        editor.noteRemark(draft, std::exchange(m_lastPrompt, draft.text));
        m_promptHasLabel = draft.hasSecretLabel;
        openTurn(transaction.db, editor, draft);
    }
    withholdEchoes(draft, m_private);
    if (draft.text.isEmpty() || m_turnIsGone)
        return Outcome::Skipped;
    // Most of a first import is new, and need not be looked for.
    if (!editor.isNew() || !transaction.tombstones.isEmpty())
        editor.identify(draft,
                        [&](qint64 id, qint64 key) { return !m_seen.contains(key) || id > m_seen[key].lastMatch; });

    Database &db = transaction.db;
    const bool opens = std::exchange(m_turnIsOpening, false);
    auto &[lastMatch, occurrence] = m_seen[draft.matchKey];
    if (const auto mark = editor.tombstones().forgottenOccurrence(draft.matchKey, ++occurrence)) {
        // The hooks never saw the turn's tool calls, so those have no tombstones of their own.
        m_turnIsGone = opens && mark == SessionEditor::Mark::Turn;
        m_turnIsOpening = opens;
        return Outcome::Skipped;
    }
    bool hasRetractedTwin = false;
    for (Rows rows = db.query("SELECT id, position, retracted_at IS NULL FROM messages "
                              "WHERE session_id = ? AND match_key = ? AND id > ? ORDER BY id",
                              editor.id(), draft.matchKey, lastMatch);
         !editor.isNew() && rows.next();) {
        if (rows.integer(2) != 0) {
            lastMatch = rows.integer(0);
            m_openerId = isUsers ? lastMatch : m_openerId;
            m_position = std::max(m_position, rows.integer(1));
            return Outcome::Known;
        }
        hasRetractedTwin = true;
    }

    const bool retracted = hasRetractedTwin && wasRetracted(db, editor.id(), draft);
    const bool wasUnkept = editor.wasPausedFor(draft) || editor.tombstones().wasUnkept(draft);
    if (m_followsUnkept && !wasUnkept)
        withholdUnkeptWords(transaction, editor.header(), draft);
    if (retracted || wasUnkept || !editor.admit(draft, false)) {
        if (wasUnkept)
            editor.eraseTitleIfFirst(draft);
        m_turnIsGone = opens && (retracted || wasUnkept);
        m_turnIsOpening = opens;
        return Outcome::Skipped;
    }
    m_position = editor.isNew() ? m_position + 1 : makeRoom(db, editor.id());
    lastMatch = editor.insert(std::move(draft), {m_position, opens});
    m_openerId = isUsers ? lastMatch : m_openerId;
    return Outcome::Added;
}

qint64 SessionMerge::makeRoom(Database &db, qint64 sessionId) const
{
    const qint64 next = m_position + 1;
    if (db.integer("SELECT 1 FROM messages WHERE session_id = ? AND position = ?", sessionId, next)) {
        db.run("UPDATE messages SET position = position + ? WHERE session_id = ? AND position >= ?",
               SessionEditor::positionGap, sessionId, next);
    }
    return next;
}

void SessionMerge::retractUndone(SessionTransaction &transaction, SessionEditor &editor, MessageDraft draft)
{
    Database &db = transaction.db;
    editor.maskInSession(draft, {});
    editor.identify(draft, [&](qint64, qint64 key) { return !m_seen.contains(key); });
    // With the same words also among the live messages there is no telling which was undone; its reply may tell.
    if (draft.text.isEmpty() || m_seen.contains(draft.matchKey) || wasRetracted(db, editor.id(), draft))
        return;
    const auto id = db.integer("SELECT id FROM messages WHERE session_id = ? AND match_key = ? "
                               "AND retracted_at IS NULL AND abs(time - ?) < ? ORDER BY id",
                               editor.id(), draft.matchKey, draft.time, maxTurnSeconds);
    const auto message = findMessage(db, id.value_or(0));
    if (!message)
        return;
    std::vector<qint64> gone = turnOf(db, *message);
    // Asked again in the same words, and stored only once: the question stays with its new reply.
    const Message opener = findMessage(db, gone.front()).value_or(Message());
    const auto stored =
        db.integer("SELECT count(*) FROM messages WHERE session_id = ? AND match_key = ? AND retracted_at IS NULL",
                   editor.id(), opener.matchKey);
    if (const auto live = m_seen.find(opener.matchKey); live != m_seen.end() && stored <= live->second.count)
        gone = {message->id};
    for (const qint64 part : gone)
        editor.retract(part);
}

Scope SessionMerge::scopeOf(Database &db, const SessionHeader &header)
{
    if (!header.scope.user.endsWith(":unknown"))
        return header.scope;
    Rows rows = db.query("SELECT min(user), count(*) FROM sessions JOIN scopes ON scopes.id = scope_id "
                         "WHERE name = ? AND profile = ? AND platform = ? AND user != ''",
                         header.name, header.scope.profile, header.platform);
    return rows.next() && rows.integer(1) == 1 ? Scope{header.scope.profile, rows.text(0)} : header.scope;
}

std::optional<qint64> SessionMerge::importMark(Database &db, const SessionHeader &header)
{
    return db.integer("SELECT import_mark FROM sessions JOIN scopes ON scopes.id = scope_id "
                      "WHERE name = ? AND profile = ? AND user = ?",
                      header.name, header.scope.profile, header.scope.user);
}

void SessionMerge::setImportMark(Database &db, qint64 sessionId, qint64 mark)
{
    db.run("UPDATE sessions SET import_mark = ? WHERE id = ?", mark, sessionId);
}

} // namespace mos
