#include "sessions/session_editor.h"

#include "base/clock.h"
#include "projects/projects.h"
#include "sessions/borrowed_words.h"
#include "sessions/pauses.h"
#include "sessions/session_reader.h"
#include "store/scopes.h"
#include "text/comparable.h"
#include "text/secrets.h"

namespace mos {
namespace {

constexpr qsizetype longestStockPhrase = 24;

qint64 storeLongText(Database &db, const MessageDraft &draft)
{
    if (const auto id = db.integer("SELECT id FROM long_texts WHERE digest = ?", draft.digest))
        return *id;
    return db.insert("INSERT INTO long_texts (digest, text) VALUES (?, ?)", draft.digest, draft.text);
}

QString nthOf(qint64 matchKey, int occurrence)
{
    return QString::number(matchKey) + '/' + QString::number(occurrence);
}

Shelf shelfFor(qint64 scopeId, bool automated, Role role)
{
    return shelfOf(scopeId, automated || speakerOf(role) == Speaker::Tool ? Reach::SearchOnly : Reach::Recallable);
}

// A job may send one long prompt every few minutes. Of a day's live copies only the first has passages, so that a
// search by date still finds one.
qint64 firstCopyOfDay(Database &db, qint64 longTextId, qint64 scopeId, double time)
{
    const QDate day = localTime(time).date();
    return db
        .integer("SELECT m.id FROM messages m CROSS JOIN sessions s ON s.id = session_id WHERE long_text_id = ? AND "
                 "m.time >= ? AND m.time < ? AND retracted_at IS NULL AND automated AND scope_id = ? ORDER BY +m.id",
                 longTextId, startOfDay(day), startOfDay(day.addDays(1)), scopeId)
        .value_or(0);
}

void publishMessage(Database &db, PassageBatch &passages, const Message &message, Shelf shelf)
{
    AnalyzedText text = analyzeMessage(message.role, message.author, message.text);
    // Revising puts new pieces after those that stay, and a message's pieces must keep their order.
    if (!std::ranges::equal(passagesOf(db, Source::Sessions, message.id), text.pieces, {}, &Passage::text,
                            &AnalyzedText::Piece::text))
        passages.withdraw(db, Source::Sessions, message.id);
    passages.revise(db, {.recordId = message.id, .threadId = message.sessionId, .shelf = shelf, .time = message.time},
                    std::move(text));
}

} // namespace

SessionEditor::SessionEditor(SessionTransaction &transaction, SessionHeader header)
    : m_tx(transaction), m_db(transaction.db), m_header(std::move(header)),
      m_scopeId(ensureScopeId(m_db, m_header.scope)), m_automated(isAutomatedPlatform(m_header.platform))
{
    Rows row =
        m_db.query("SELECT id, automated FROM sessions WHERE name = ? AND scope_id = ?", m_header.name, m_scopeId);
    if (row.next()) {
        m_id = row.integer(0);
        m_automated = row.integer(1) != 0;
    }
}

qint64 SessionEditor::endPosition() const
{
    return m_db.integer("SELECT max(position) FROM messages WHERE session_id = ?", m_id).value_or(0);
}

qint64 SessionEditor::insert(MessageDraft draft, const Placement &placement)
{
    if (m_id == 0) {
        m_id = m_db.insert("INSERT INTO sessions (scope_id, name, platform, automated, started_at, last_at) "
                           "VALUES (?1, ?2, ?3, ?4, ?5, ?5)",
                           m_scopeId, m_header.name, m_header.platform, m_automated, draft.time);
    }
    const bool isLong = !draft.digest.isEmpty();
    const qint64 longTextId = isLong ? storeLongText(m_db, draft) : 0;
    const Shelf shelf = shelfFor(m_scopeId, m_automated, draft.role);
    const bool isRepeat = isLong && m_automated && firstCopyOfDay(m_db, longTextId, m_scopeId, draft.time) != 0;
    const qint64 id = m_db.insert(
        "INSERT INTO messages (session_id, position, role, opens_turn, author, time, match_key, turn_id, hooked, "
        "long_text_id, text) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0), ?)",
        m_id, placement.position, roleName(draft.role), placement.opensTurn, nullIfEmpty(draft.author), draft.time,
        draft.matchKey, nullIfEmpty(placement.turnId), placement.hooked, longTextId,
        isLong ? std::nullopt : std::optional(draft.text));
    if (!isRepeat) {
        m_tx.passages.publish(m_db, {.recordId = id, .threadId = m_id, .shelf = shelf, .time = draft.time},
                              draft.analyzed ? std::move(*draft.analyzed)
                                             : analyzeMessage(draft.role, draft.author, draft.text));
    }
    if (draft.isByBot)
        setBorrowed(m_db, id, {{{0, draft.text.size()}, Voice::Bot}});
    if (placement.hooked && placement.opensTurn)
        m_lastLiveId = id;
    ++m_growth;
    m_earliest = std::min(m_earliest, draft.time);
    m_latest = std::max(m_latest, draft.time);
    return id;
}

void SessionEditor::retract(qint64 messageId)
{
    if (m_db.run("UPDATE messages SET retracted_at = ? WHERE id = ? AND retracted_at IS NULL", m_tx.now, messageId) ==
        0)
        return;
    --m_growth;
    m_lostMessages = true;
    m_tx.passages.withdraw(m_db, Source::Sessions, messageId);
    Rows copy = m_db.query("SELECT long_text_id, time FROM messages WHERE id = ? AND long_text_id NOT NULL", messageId);
    if (m_automated && copy.next())
        recutMessage(m_db, m_tx.passages, firstCopyOfDay(m_db, copy.integer(0), m_scopeId, copy.real(1)));
}

void SessionEditor::erase(qint64 messageId, Mark mark)
{
    std::optional<qint64> longTextId;
    {
        Rows row = m_db.query(
            "SELECT match_key, turn_id, long_text_id, (SELECT count(*) FROM messages twin "
            "WHERE twin.session_id = m.session_id AND twin.match_key = m.match_key AND twin.position < m.position "
            "AND twin.retracted_at IS NULL) FROM messages m WHERE id = ?",
            messageId);
        if (!row.next())
            return;
        addTombstones(mark, row.integer(0), row.integer(3));
        if (!row.isNull(1))
            m_tx.tombstones.add(identity(Mark::TurnId, row.text(1)), m_tx.now);
        if (!row.isNull(2))
            longTextId = row.integer(2);
    }
    retract(messageId);
    // What is left of the turn must not pass for the end of the turn before.
    m_db.run("UPDATE messages SET opens_turn = 1 WHERE id = (SELECT later.id FROM messages gone, messages later "
             "WHERE gone.id = ? AND gone.opens_turn AND later.session_id = gone.session_id "
             "AND later.position > gone.position ORDER BY later.position LIMIT 1)",
             messageId);
    m_db.run("DELETE FROM messages WHERE id = ?", messageId);
    m_db.run("DELETE FROM long_texts WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM messages WHERE long_text_id = ?1)",
             longTextId);
    m_lostMessages = true;
}

void SessionEditor::addTombstones(Mark mark, qint64 matchKey, qint64 earlierTwins)
{
    m_tx.tombstones.add(identity(mark == Mark::Text ? mark : Mark::Replay, QString::number(matchKey)), m_tx.now);
    if (mark == Mark::Text)
        return;
    // Its place in Hermes's history, where the twins that were forgotten before still count.
    int occurrence = 1;
    while (forgottenOccurrence(matchKey, occurrence) || earlierTwins-- > 0)
        ++occurrence;
    m_tx.tombstones.add(identity(mark, nthOf(matchKey, occurrence)), m_tx.now);
}

std::optional<SessionEditor::Mark> SessionEditor::forgottenOccurrence(qint64 matchKey, int occurrence) const
{
    if (m_tx.tombstones.isEmpty())
        return std::nullopt;
    for (const Mark mark : {Mark::Turn, Mark::Message}) {
        if (forgottenAt(mark, nthOf(matchKey, occurrence)))
            return mark;
    }
    return std::nullopt;
}

void SessionEditor::eraseTitle()
{
    m_header.title.clear();
    m_tx.tombstones.add(identity(Mark::Title), m_tx.now);
    m_db.run("UPDATE sessions SET title = NULL WHERE id = ?", m_id);
}

void SessionEditor::eraseTitleIfPausedFor(const MessageDraft &draft)
{
    if (!m_header.title.isEmpty() && wasPausedAt(m_db, m_header.name, draft.time) &&
        !m_db.integer("SELECT 1 FROM messages WHERE session_id = ? AND time < ?", m_id, draft.time))
        eraseTitle();
}

QStringList SessionEditor::identity(Mark mark, const QString &detail) const
{
    static const QStringList kinds = {"session", "title", "turn", "message", "text", "replay", "turn-id"};
    return {kinds[static_cast<int>(mark)], markOfScope(m_db, m_scopeId), mark == Mark::Text ? QString() : m_header.name,
            detail};
}

std::optional<double> SessionEditor::forgottenAt(Mark mark, const QString &detail) const
{
    return m_tx.tombstones.isEmpty() ? std::nullopt : m_tx.tombstones.forgottenAt(identity(mark, detail));
}

bool SessionEditor::wasForgotten(const MessageDraft &draft, bool live) const
{
    if (wasPausedAt(m_db, m_header.name, draft.time))
        return true;
    if (m_tx.tombstones.isEmpty())
        return false;
    const bool isGroupOrOwner = m_header.scope.isOwner() || m_header.scope.isGroup();
    if (draft.time <= m_tx.tombstones.forgottenAt(tombstoneOfSender(m_header.scope.user)).value_or(-1) ||
        (draft.role == Role::User && isGroupOrOwner &&
         draft.time <= m_tx.tombstones.forgottenAt(tombstoneOfSender(comparableText(draft.author))).value_or(-1)))
        return true;
    const QString key = QString::number(draft.matchKey);
    if (const auto when = forgottenAt(Mark::Text, key); when && (!live || draft.time <= *when))
        return true;
    // In an import a short text may be another "yes", while a long one is a copy that was not recognised.
    if (const auto when = forgottenAt(Mark::Replay, key);
        when && (live ? draft.time <= *when : draft.text.size() > longestStockPhrase))
        return true;
    return draft.time <= forgottenAt(Mark::Session).value_or(-1) ||
           m_tx.tombstones.holdsPhrase(m_scopeId, draft.text, draft.time);
}

void SessionEditor::noteProject()
{
    if (m_header.project.isEmpty() || m_tx.tombstones.holdsPhrase(m_scopeId, m_header.project, m_latest))
        return;
    const qint64 folderId = projectIdAt(m_db, m_id, 0);
    if (folderId == 0) {
        setProjectFrom(m_db, m_id, 0, ensureProject(m_db, m_scopeId, m_header.project));
        // What was learned from it without knowing that is the project's.
        m_db.run("UPDATE lessons SET reread_through = max(reread_through, read_through), read_through = 0 WHERE "
                 "session_id = ?",
                 m_id);
    } else if (const qint64 id = m_lastLiveId == 0 ? folderId : ensureProject(m_db, m_scopeId, m_header.project);
               id != folderId && id != projectIdAt(m_db, m_id, m_lastLiveId)) {
        setProjectFrom(m_db, m_id, m_lastLiveId, id); // it was taken up again in another folder
    }
}

void SessionEditor::finish()
{
    if (m_id == 0)
        return;
    if (m_lostMessages && endPosition() == 0) {
        m_db.run("DELETE FROM sessions WHERE id = ?", std::exchange(m_id, 0));
        return;
    }
    noteProject();
    const bool titleForgotten = !m_header.title.isEmpty() &&
                                (forgottenAt(Mark::Title) || m_tx.tombstones.holdsPhrase(m_scopeId, m_header.title, 0));
    m_db.run("UPDATE sessions SET message_count = message_count + ?, started_at = min(started_at, ?), "
             "last_at = max(last_at, ?), title = coalesce(?, title), person = coalesce(?, person), "
             "platform = iif(platform = '', ?, platform) WHERE id = ?",
             std::exchange(m_growth, 0), m_earliest, m_latest,
             nullIfEmpty(titleForgotten ? QString() : maskSecrets(m_header.title)), nullIfEmpty(m_header.person),
             m_header.platform, m_id);
}

void recutMessage(Database &db, PassageBatch &passages, qint64 messageId)
{
    Rows row = db.query("SELECT scope_id, automated, long_text_id FROM messages m CROSS JOIN sessions s ON s.id = "
                        "session_id WHERE m.id = ? AND retracted_at IS NULL",
                        messageId);
    const auto message = row.next() ? findMessage(db, messageId) : std::nullopt;
    if (!message)
        return;
    const qint64 scopeId = row.integer(0);
    const bool automated = row.integer(1) != 0;
    if (!automated || row.isNull(2) || firstCopyOfDay(db, row.integer(2), scopeId, message->time) == messageId)
        publishMessage(db, passages, *message, shelfFor(scopeId, automated, message->role));
}

QStringList tombstoneOfSender(const QString &user)
{
    return {"sender", user};
}

} // namespace mos
