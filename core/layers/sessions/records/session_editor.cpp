#include "layers/sessions/records/session_editor.h"

#include "base/clock.h"
#include "layers/sessions/records/borrowed_words.h"
#include "layers/sessions/records/pauses.h"
#include "layers/sessions/records/session_reader.h"
#include "memory/projects.h"
#include "store/scopes.h"
#include "text/secrets.h"

namespace mos {
namespace {

qint64 storeLongText(Database &db, const MessageDraft &draft)
{
    if (const auto id = db.integer("SELECT id FROM long_texts WHERE digest = ?", draft.digest))
        return *id;
    return db.insert("INSERT INTO long_texts (digest, text) VALUES (?, ?)", draft.digest, draft.text);
}

void dropLongTextIfUnused(Database &db, std::optional<qint64> id)
{
    db.run("DELETE FROM long_texts WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM messages WHERE long_text_id = ?1)", id);
}

Partition partitionFor(qint64 scopeId, bool automated, Role role)
{
    return partitionOf(scopeId,
                       automated || speakerOf(role) == Speaker::Tool ? Visibility::SearchOnly : Visibility::Recallable);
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

void noteUnindexed(Database &db, qint64 messageId, const QString &text, qsizetype from)
{
    if (from < text.size())
        db.run("INSERT OR REPLACE INTO unindexed_messages VALUES (?, ?, ?)", messageId, qint64(from),
               qint64(text.size()));
    else
        db.run("DELETE FROM unindexed_messages WHERE message_id = ?", messageId);
}

// Where an offset is once the cuts are made.
qsizetype shifted(qsizetype offset, const std::vector<TextRange> &cuts)
{
    qsizetype lost = 0;
    for (const TextRange &cut : cuts)
        lost += std::clamp(offset, cut.begin, cut.end) - cut.begin;
    return offset - lost;
}

void publishMessage(Database &db, PassageBatch &passages, const Message &message, Partition partition)
{
    AnalyzedText text = analyzeMessage(message.role, message.author, message.text);
    // Revising puts new pieces after those that stay, and a message's pieces must keep their order.
    if (!std::ranges::equal(passagesOf(db, sessionSource, message.id), text.pieces, {}, &Passage::text,
                            &AnalyzedText::Piece::text))
        passages.withdraw(db, sessionSource, message.id);
    passages.revise(db,
                    {.source = sessionSource,
                     .recordId = message.id,
                     .conversationId = message.sessionId,
                     .partition = partition,
                     .time = message.time},
                    std::move(text));
    noteUnindexed(db, message.id, message.text, endOfIndexedPart(message.text));
}

} // namespace

SessionEditor::SessionEditor(SessionTransaction &transaction, SessionHeader header)
    : m_tx(transaction), m_db(transaction.db), m_header(std::move(header)),
      m_scopeId(reserveScopeId(m_db, m_header.scope)), m_tombstones(m_db, m_tx.tombstones, m_scopeId, m_header),
      m_automated(isAutomatedPlatform(m_header.platform))
{
    Rows row =
        m_db.query("SELECT id, automated FROM sessions WHERE name = ? AND scope_id = ?", m_header.name, m_scopeId);
    if (row.next()) {
        m_id = row.integer(0);
        m_isNew = false;
        m_automated = row.integer(1) != 0;
    }
}

qint64 SessionEditor::endPosition() const
{
    return m_db.integer("SELECT max(position) FROM messages WHERE session_id = ?", m_id).value_or(0);
}

void SessionEditor::maskInSession(MessageDraft &draft, const QString &preceding)
{
    if (!m_secrets)
        m_secrets.emplace(m_db, m_scopeId, m_header.name);
    m_secrets->maskInContext(draft, preceding);
    // The prompt has left a trace, and may have gone to a tool, before its turn is stored.
    const auto isInPrompt = [&](const QString &secret) { return preceding.contains(secret); };
    m_secrets->note(draft.secrets, std::ranges::any_of(draft.secrets, isInPrompt) ? SessionSecrets::Stored::Yes
                                                                                  : SessionSecrets::Stored::Unknown);
}

void SessionEditor::noteRemark(const MessageDraft &draft, const QString &last)
{
    if (m_secrets && draft.hasSecretLabel)
        m_secrets->note(secretsRemarkedOn(last, draft.text));
}

void SessionEditor::identify(MessageDraft &draft, const std::function<bool(qint64, qint64)> &isFree) const
{
    const auto isKnown = [&](qint64 key) {
        return m_db.integer("SELECT 1 FROM messages WHERE session_id = ? AND match_key = ?", m_id, key) ||
               m_tombstones.knowsKey(key);
    };
    const auto isOther = [&](qint64 key) { return key != 0 && key != draft.matchKey; };
    if ((!isOther(draft.ownKey) && !isOther(draft.releasedKey) && draft.looseKey == 0) || isKnown(draft.matchKey))
        return;
    for (const qint64 key : {draft.ownKey, draft.releasedKey}) {
        if (isOther(key) && isKnown(key)) {
            draft.matchKey = key;
            return;
        }
    }
    if (draft.looseKey == 0)
        return;
    // Two texts that Hermes has not masked are the same only if they read the same.
    const std::array looseKeys = {draft.looseKey | 1, draft.looseKey ^ 1};
    for (Rows rows =
             m_db.query("SELECT id, match_key FROM messages WHERE session_id = ? AND loose_key IN (?, ?) ORDER BY id",
                        m_id, looseKeys[0], looseKeys[1]);
         rows.next();) {
        if (isFree(rows.integer(0), rows.integer(1))) {
            draft.matchKey = rows.integer(1);
            return;
        }
    }
    const auto *forgotten = std::ranges::find_if(looseKeys, [&](qint64 key) { return m_tombstones.knowsKey(key); });
    draft.matchKey = forgotten == looseKeys.end() ? draft.matchKey : *forgotten;
}

bool SessionEditor::admit(MessageDraft &draft, bool live) const
{
    if (draft.text.isEmpty() || m_tombstones.coversWhole(draft, live, m_tx.now))
        return false;
    draft.cut(m_tombstones.partsOf(draft, live, m_tx.now));
    return !draft.text.isEmpty();
}

qint64 SessionEditor::insert(MessageDraft draft, const Placement &placement)
{
    if (m_id == 0) {
        ensureScopeId(m_db, m_header.scope);
        m_id = m_db.insert("INSERT INTO sessions (scope_id, name, platform, automated, started_at, last_at) "
                           "VALUES (?1, ?2, ?3, ?4, ?5, ?5)",
                           m_scopeId, m_header.name, m_header.platform, m_automated, draft.time);
    }
    const bool isLong = !draft.digest.isEmpty();
    const qint64 longTextId = isLong ? storeLongText(m_db, draft) : 0;
    const Partition partition = partitionFor(m_scopeId, m_automated, draft.role);
    const bool isRepeat = isLong && m_automated && firstCopyOfDay(m_db, longTextId, m_scopeId, draft.time) != 0;
    const qint64 id = m_db.insert(
        "INSERT INTO messages (session_id, position, role, opens_turn, author, time, match_key, turn_id, hooked, "
        "long_text_id, text, loose_key, timely) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0), ?, nullif(?, 0), ?)",
        m_id, placement.position, roleName(draft.role), placement.opensTurn, nullIfEmpty(draft.author), draft.time,
        draft.matchKey, nullIfEmpty(placement.turnId), placement.hooked, longTextId,
        isLong ? std::nullopt : std::optional(draft.text), draft.looseKey, draft.isTimely);
    if (!isRepeat) {
        m_tx.passages.publish(m_db,
                              {.source = sessionSource,
                               .recordId = id,
                               .conversationId = m_id,
                               .partition = partition,
                               .time = draft.time},
                              draft.analyzed ? std::move(*draft.analyzed)
                                             : analyzeMessage(draft.role, draft.author, draft.text));
        if (const qsizetype end = endOfIndexedPart(draft.text); end < draft.text.size())
            noteUnindexed(m_db, id, draft.text, end);
    }
    if (draft.isByBot || draft.mayBeFile)
        setBorrowed(m_db, id, {{{0, draft.text.size()}, draft.isByBot ? Voice::Bot : Voice::Attached}});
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
    m_tx.passages.withdraw(m_db, sessionSource, messageId);
    Rows copy = m_db.query("SELECT long_text_id, time FROM messages WHERE id = ? AND long_text_id NOT NULL", messageId);
    if (m_automated && copy.next())
        recutMessage(m_db, m_tx.passages, firstCopyOfDay(m_db, copy.integer(0), m_scopeId, copy.real(1)));
}

void SessionEditor::disavowTurn(const Message &message)
{
    const std::vector<qint64> ids = turnOf(m_db, message);
    if (ids.front() == allMessageIds(m_db, m_id).front())
        eraseTitle();
    for (const qint64 id : ids)
        retract(id);
    m_db.run("INSERT OR IGNORE INTO unwanted_turns VALUES (?)", message.id);
}

void SessionEditor::revise(const Message &message, const QString &text)
{
    const auto oldLongTextId = m_db.integer("SELECT long_text_id FROM messages WHERE id = ?", message.id);
    const MessageDraft draft{.text = text, .digest = longTextDigest(text)};
    const bool isLong = !draft.digest.isEmpty();
    m_db.run("UPDATE messages SET long_text_id = nullif(?, 0), text = ? WHERE id = ?",
             isLong ? storeLongText(m_db, draft) : 0, isLong ? std::nullopt : std::optional(text), message.id);
    dropLongTextIfUnused(m_db, oldLongTextId);
    m_db.run("DELETE FROM unindexed_messages WHERE message_id = ?", message.id);
    m_tx.passages.withdraw(m_db, sessionSource, message.id);
    recutMessage(m_db, m_tx.passages, message.id);
}

void SessionEditor::cut(const MessageCut &cut)
{
    const std::vector<TextRange> ranges = cut.ranges();
    m_tombstones.addCut(cut, m_tx.now);
    std::vector<Borrowed> parts = borrowedIn(m_db, cut.message.id);
    for (Borrowed &part : parts)
        part.range = {shifted(part.range.begin, ranges), shifted(part.range.end, ranges)};
    std::erase_if(parts, [](const Borrowed &part) { return part.range.size() == 0; });
    setBorrowed(m_db, cut.message.id, parts);
    revise(cut.message, cut.keptText());
}

void SessionEditor::erase(qint64 messageId, Mark mark)
{
    const auto message = findMessage(m_db, messageId);
    if (!message)
        return;
    const auto earlierTwins = m_db.integer("SELECT count(*) FROM messages WHERE session_id = ? AND match_key = ? AND "
                                           "position < ? AND retracted_at IS NULL",
                                           m_id, message->matchKey, message->position);
    m_tombstones.addErased(*message, mark, earlierTwins.value_or(0), m_tx.now);
    m_erasedKeys.insert({message->matchKey, message->looseKey | 1});
    for (const QString &turnId :
         m_db.texts("SELECT turn_id FROM messages WHERE id = ? AND turn_id NOT NULL", messageId))
        m_tombstones.add(Mark::TurnId, turnId, m_tx.now);
    const auto longTextId = m_db.integer("SELECT long_text_id FROM messages WHERE id = ?", messageId);
    retract(messageId);
    // What is left of the turn must not pass for the end of the turn before.
    m_db.run("UPDATE messages SET opens_turn = 1 WHERE id = (SELECT later.id FROM messages gone, messages later "
             "WHERE gone.id = ? AND gone.opens_turn AND later.session_id = gone.session_id "
             "AND later.position > gone.position ORDER BY later.position LIMIT 1)",
             messageId);
    m_db.run("DELETE FROM messages WHERE id = ?", messageId);
    dropLongTextIfUnused(m_db, longTextId);
    m_lostMessages = true;
}

void SessionEditor::markTwins()
{
    const std::string keys = idList({m_erasedKeys.begin(), m_erasedKeys.end()});
    for (Rows rows =
             m_db.query("SELECT match_key, time FROM messages WHERE session_id = ?1 AND (match_key IN (SELECT value "
                        "FROM json_each(?2)) OR loose_key | 1 IN (SELECT value FROM json_each(?2)))",
                        m_id, keys);
         rows.next();)
        m_tombstones.add(Mark::Twin, SessionTombstones::rowOf(rows.integer(0), rows.real(1)), m_tx.now);
    m_erasedKeys.clear();
}

void SessionEditor::eraseTitle()
{
    m_header.title.clear();
    m_tombstones.add(Mark::Title, {}, m_tx.now);
    m_db.run("UPDATE sessions SET title = NULL WHERE id = ?", m_id);
}

void SessionEditor::eraseTitleIfFirst(const MessageDraft &draft)
{
    if (!m_tombstones.forgottenAt(Mark::Title) &&
        !m_db.integer("SELECT 1 FROM messages WHERE session_id = ? AND time < ?", m_id, draft.time))
        eraseTitle();
}

bool SessionEditor::wasPausedFor(const MessageDraft &draft) const
{
    if (!m_tx.hasPauses)
        return false;
    return draft.isTimely ? pausesLiveTurn(m_db, m_header.name, draft.time, m_tx.now)
                          : wasPausedAt(m_db, m_header.name, draft.time);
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
    if (!m_erasedKeys.empty())
        markTwins();
    noteProject();
    const bool titleForgotten =
        !m_header.title.isEmpty() &&
        (m_tombstones.forgottenAt(Mark::Title) || m_tx.tombstones.holdsPhrase(m_scopeId, m_header.title, 0));
    m_db.run("UPDATE sessions SET message_count = message_count + ?, started_at = min(started_at, ?), "
             "last_at = max(last_at, ?), title = coalesce(?, title), person = coalesce(?, person), "
             "platform = iif(platform = '', ?, platform), client = iif(client = '', ?, client) WHERE id = ?",
             std::exchange(m_growth, 0), m_earliest, m_latest,
             nullIfEmpty(titleForgotten ? QString()
                                        : maskSecrets(m_secrets ? m_secrets->masked(m_header.title) : m_header.title)),
             nullIfEmpty(m_header.person), m_header.platform, m_header.client, m_id);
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
        publishMessage(db, passages, *message, partitionFor(scopeId, automated, message->role));
}

bool indexNextPart(Database &db, PassageBatch &passages, const Message &message)
{
    // A part of it may have been forgotten since it was read.
    if (!db.integer("SELECT 1 FROM unindexed_messages WHERE message_id = ? AND length = ?", message.id,
                    qint64(message.text.size())))
        return false;
    Rows row = db.query("SELECT offset, scope_id, automated, (SELECT ordinal + 1 FROM passages WHERE "
                        "source = ?2 AND record_id = ?1 AND shelf > 0 ORDER BY id DESC LIMIT 1) FROM "
                        "unindexed_messages JOIN messages m ON m.id = message_id JOIN "
                        "sessions s ON s.id = session_id WHERE message_id = ?1 AND retracted_at IS NULL",
                        message.id, static_cast<int>(sessionSource));
    const qsizetype begin = row.next() ? std::min<qsizetype>(row.integer(0), message.text.size()) : message.text.size();
    const qsizetype end = endOfIndexedPart(message.text, begin);
    if (begin < end) {
        AnalyzedText text = analyzeMessage(message.role, message.author, message.text, begin);
        if (end < message.text.size()) // a pasted memoir is not a hundred preferences
            text.statements.clear();
        passages.publish(db,
                         {.source = sessionSource,
                          .recordId = message.id,
                          .ordinal = static_cast<int>(row.integer(3)),
                          .conversationId = message.sessionId,
                          .partition = partitionFor(row.integer(1), row.integer(2) != 0, message.role),
                          .time = message.time},
                         std::move(text));
    }
    noteUnindexed(db, message.id, message.text, end);
    return end < message.text.size();
}

} // namespace mos
