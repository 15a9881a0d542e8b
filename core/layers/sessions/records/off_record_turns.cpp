#include "layers/sessions/records/off_record_turns.h"

#include "layers/sessions/records/session_reader.h"
#include "store/scopes.h"
#include "text/analyzer.h"
#include "text/patterns.h"
#include "text/secrets.h"
#include "text/unicode.h"

namespace mos {
namespace {

constexpr qsizetype maxRequestLength = 200;
constexpr qsizetype maxUnkeptLength = 4000;
constexpr qsizetype maxSearchedLength = 200'000;
constexpr int maxMessagesOnRecord = 50;

using Mark = SessionTombstones::Mark;

QString markOf(const std::string &term, bool isTelling)
{
    return (isTelling ? '!' : '=') + QString::fromStdString(term);
}

// Its own name, and then those of the sessions that it goes on from.
QStringList lineageOf(Database &db, qint64 scopeId, const QString &session)
{
    return db.texts(
        "WITH RECURSIVE line(name) AS (SELECT ?2 UNION SELECT parent FROM line JOIN session_parents ON scope_id "
        "= ?1 AND session = name) SELECT name FROM line",
        scopeId, session);
}

} // namespace

void noteParent(Database &db, const SessionHeader &session, const QString &parent)
{
    db.run("INSERT OR IGNORE INTO session_parents VALUES (?, ?, ?)", reserveScopeId(db, session.scope), session.name,
           parent);
}

std::optional<Message> lastRequest(Database &db, const SessionHeader &session, qint64 sessionId)
{
    auto own = lastUserMessage(db, sessionId);
    return own ? own : inheritedStretch(db, session, std::numeric_limits<double>::max());
}

std::optional<Message> inheritedStretch(Database &db, const SessionHeader &session, double time)
{
    const qint64 scopeId = findScopeId(db, session.scope).value_or(0);
    for (const QString &name : lineageOf(db, scopeId, session.name).sliced(1)) {
        for (const qint64 id : sessionIdsNamed(db, {scopeId}, name)) {
            if (auto last = lastUserMessage(db, id, time))
                return offRecordIn(last->text) == OffRecord::Stretch ? last : std::nullopt;
        }
    }
    return std::nullopt;
}

std::optional<Message> lastUserMessage(Database &db, qint64 sessionId, double until)
{
    return readFirst(
        db.query("SELECT id, position, author, time, match_key, text FROM messages WHERE session_id = ? AND "
                 "role = 'user' AND retracted_at IS NULL AND time <= ? ORDER BY position DESC LIMIT 1",
                 sessionId, until),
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
               qint64(maxQuestionLength), sessionId)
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
           !tombstones.forgottenAt(Mark::Unkept, SessionTombstones::rowOf(*last));
}

void markHonoured(SessionTombstones &tombstones, const Message &request)
{
    tombstones.add(Mark::Unkept, SessionTombstones::rowOf(request), request.time);
}

void withholdEchoes(MessageDraft &draft, const LostWords &lost)
{
    if (const std::vector<TextRange> echoes = lost.sentencesIn(draft.text); !echoes.empty())
        draft.setText(without(draft.text, echoes));
}

void noteUnkeptWords(Database &db, SessionEditor &editor, const QString &unkept, const MessageDraft &draft)
{
    QStringList onRecord = db.texts("SELECT text FROM messages WHERE session_id = ? AND role = 'user' AND retracted_at "
                                    "IS NULL ORDER BY position DESC LIMIT ?",
                                    editor.id(), maxMessagesOnRecord);
    if (unkept == draft.privateText)
        onRecord << draft.text.left(maxUnkeptLength);
    // Masked, since a hash of a password could be used to guess it.
    const auto wordsOf = [&](qsizetype length) {
        return LostWords(maskSecrets(abridged(unkept, length)).remove("[secret]"), onRecord.join('\n'));
    };
    LostWords lost = wordsOf(maxUnkeptLength);
    if (unkept.size() > maxUnkeptLength) // all its everyday words would be in every later sentence
        lost.telling.merge(wordsOf(maxSearchedLength).telling);
    const auto add = [&](const QString &detail) {
        if (!editor.tombstones().forgottenAt(Mark::Word, detail))
            editor.tombstones().add(Mark::Word, detail, draft.time);
    };
    for (const std::string &term : lost.telling)
        add(markOf(term, true));
    for (const std::string &term : lost.everyday)
        add(markOf(term, false));
    add({});
}

void withholdUnkeptWords(SessionTransaction &transaction, const SessionHeader &session, MessageDraft &draft)
{
    static const QRegularExpression forget = pattern(R"(\b{forget}\b)");
    if (transaction.tombstones.isEmpty())
        return;
    const qint64 scopeId = reserveScopeId(transaction.db, session.scope);
    std::set<std::string> terms;
    LostWords lost;
    for (const QString &name : lineageOf(transaction.db, scopeId, session.name)) {
        SessionTombstones tombstones(transaction.db, transaction.tombstones, scopeId, {session.scope, name, {}});
        if (!tombstones.forgottenAt(Mark::Word))
            continue;
        const bool putsOnRecord = draft.role == Role::User && !draft.text.left(maxRequestLength).contains(forget);
        for (const Token &token : terms.empty() ? analyze(draft.text) : std::vector<Token>())
            terms.insert(token.term);
        for (const std::string &term : terms) {
            for (const bool isTelling : {true, false}) {
                if (putsOnRecord)
                    tombstones.remove(Mark::Word, markOf(term, isTelling));
                else if (tombstones.forgottenAt(Mark::Word, markOf(term, isTelling)))
                    (isTelling ? lost.telling : lost.everyday).insert(term);
            }
        }
    }
    draft.cut(lost.sentencesIn(draft.text));
}

} // namespace mos
