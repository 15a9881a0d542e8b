#include "automation/learning/extraction_queue.h"

#include "store/store.h"

namespace mos {

void postponeExtraction(Database &db, qint64 sessionId, double quietSince, int maxTurns)
{
    // One that was due before this turn stays so.
    db.run("UPDATE lessons SET quiet_since = iif(unread_turns + 1 >= ? OR (unread_turns > 0 AND quiet_since = 0), 0, "
           "?), unread_turns = unread_turns + 1 WHERE session_id = ?",
           maxTurns, quietSince, sessionId);
}

void hastenExtraction(Database &db, qint64 sessionId)
{
    db.run("UPDATE lessons SET quiet_since = 0 WHERE session_id = ? AND quiet_since IS NOT NULL", sessionId);
}

void hastenAllExtractions(Database &db)
{
    db.run("UPDATE lessons SET quiet_since = 0 WHERE quiet_since > 0");
}

bool anyExtractionDue(Database &db, double quietBefore)
{
    return db.integer("SELECT 1 FROM lessons WHERE quiet_since <= ?", quietBefore).has_value();
}

std::optional<double> nextQuietSince(Database &db, double quietBefore)
{
    Rows rows = db.query("SELECT quiet_since FROM lessons WHERE quiet_since > ? ORDER BY 1 LIMIT 1", quietBefore);
    return rows.next() ? std::optional(rows.real(0)) : std::nullopt;
}

std::vector<qint64> dueSessionIds(Database &db, double quietBefore)
{
    return db.integers(
        "SELECT id FROM lessons CROSS JOIN sessions ON id = session_id WHERE quiet_since <= ? ORDER BY last_at, id",
        quietBefore);
}

std::pair<std::vector<UnreadMessage>, qint64> unreadMessages(Database &db, qint64 sessionId)
{
    const qint64 history = metaValue(db, "history_through").value_or(0);
    const qint64 reread = db.integer("SELECT reread_through FROM lessons WHERE session_id = ?", sessionId).value_or(0);
    qint64 last = readThrough(db, sessionId);
    std::vector<UnreadMessage> messages;
    for (Rows rows =
             db.query("SELECT id, role = 'user', hooked, role IN ('user', 'assistant') AND retracted_at IS NULL FROM "
                      "messages INDEXED BY messages_in_order WHERE session_id = ? AND id > ? ORDER BY id",
                      sessionId, last);
         rows.next();) {
        last = rows.integer(0);
        if (rows.integer(3) != 0)
            messages.push_back(
                {last, rows.integer(1) != 0, rows.integer(2) != 0 && last > std::max(history, reread), last <= reread});
    }
    return {std::move(messages), last};
}

qint64 readThrough(Database &db, qint64 sessionId)
{
    return db.integer("SELECT read_through FROM lessons WHERE session_id = ?", sessionId).value_or(0);
}

void markForRereading(Database &db, qint64 sessionId, qint64 throughMessageId)
{
    db.run("UPDATE lessons SET reread_through = ? WHERE session_id = ?", throughMessageId, sessionId);
}

void markRead(Database &db, qint64 sessionId, qint64 throughMessageId, bool wasLive)
{
    db.run(
        "UPDATE lessons SET read_through = ?2, cycle = iif(?3 AND cycle = 'none', 'due', cycle) WHERE session_id = ?1",
        sessionId, throughMessageId, wasLive);
    db.run(
        "UPDATE lessons SET quiet_since = NULL, unread_turns = 0 WHERE session_id = ?1 AND NOT EXISTS (SELECT 1 FROM "
        "messages INDEXED BY messages_in_order WHERE session_id = ?1 AND id > ?2)",
        sessionId, throughMessageId);
}

qint64 countUnreadMessages(Database &db)
{
    return db
        .integer("SELECT sum(iif(read_through = 0, message_count, 2 * unread_turns)) FROM lessons CROSS JOIN sessions "
                 "ON id = session_id WHERE quiet_since IS NOT NULL")
        .value_or(0);
}

std::vector<qint64> uncountedSessionIds(Database &db)
{
    return db.integers("SELECT session_id FROM lessons WHERE cycle = 'due'");
}

void markCounted(Database &db, qint64 sessionId)
{
    db.run("UPDATE lessons SET cycle = 'counted' WHERE session_id = ?", sessionId);
}

void setExtractionAuthor(Database &db, qint64 sessionId, const QString &agent)
{
    db.run("UPDATE lessons SET agent = ? WHERE session_id = ?", agent, sessionId);
}

void markEntriesDue(Database &db, qint64 sessionId, bool extractive)
{
    db.run("UPDATE lessons SET entries_due = entries_due + 1, extractive = extractive OR ? WHERE session_id = ?",
           extractive, sessionId);
}

qint64 markHistoryDue(Database &db)
{
    return db.run("UPDATE lessons SET entries_due = entries_due + 1, extractive = 1 WHERE session_id NOT IN (SELECT "
                  "session_id FROM own_entries)");
}

std::vector<DueEntries> dueEntries(Database &db, int limit)
{
    return readAll(
        db.query("SELECT session_id, entries_due, agent, extractive FROM lessons INDEXED BY "
                 "lessons_to_write WHERE entries_due > 0 ORDER BY random() LIMIT ?",
                 limit),
        [](const Rows &row) { return DueEntries{row.integer(0), row.integer(1), row.text(2), row.integer(3) != 0}; });
}

void markEntriesWritten(Database &db, const DueEntries &due)
{
    db.run("UPDATE lessons SET entries_due = 0 WHERE session_id = ? AND entries_due = ?", due.sessionId, due.changes);
}

} // namespace mos
