#include "automation/learning/model_queue.h"

#include "base/hash.h"
#include "layers/sessions/records/borrowed_words.h"
#include "layers/sessions/records/session_reader.h"
#include "text/unicode.h"

namespace mos {
namespace {

enum State { Waiting, WaitingAsHistory, Read, Failed };

constexpr qsizetype maxTranscriptLength = 8000;
constexpr qsizetype maxMessageLength = 3000;
constexpr int maxMessages = 60;
constexpr int maxAttempts = 3;
constexpr qint64 queuedPerTransaction = 20'000;

const std::string fromUnread =
    "FROM messages m CROSS JOIN sessions s ON s.id = session_id LEFT JOIN long_texts l ON l.id = long_text_id "
    "WHERE NOT automated AND role IN ('user', 'assistant') AND retracted_at IS NULL AND m.id NOT IN (SELECT message_id "
    "FROM model_readings) ";

std::optional<qint64> firstIn(Database &db, State state)
{
    return db.integer(
        "SELECT message_id FROM model_readings WHERE state = ? AND state != 2 ORDER BY message_id LIMIT 1",
        static_cast<int>(state));
}

} // namespace

void queueForModel(Database &db, qint64 messageId)
{
    db.run("INSERT OR IGNORE INTO model_readings (message_id, state) SELECT id, 0 FROM messages WHERE id = ?",
           messageId);
}

qint64 lastWaitingForModel(Database &db)
{
    const auto lastIn = [&](State state) {
        return db
            .integer("SELECT max(message_id) FROM model_readings WHERE state = ? AND state != 2",
                     static_cast<int>(state))
            .value_or(0);
    };
    return std::max(lastIn(Waiting), lastIn(WaitingAsHistory));
}

std::optional<Transcript> nextTranscript(Database &db)
{
    const State state = firstIn(db, Waiting) ? Waiting : WaitingAsHistory;
    const auto first = findMessage(db, firstIn(db, state).value_or(0));
    const auto session = first ? findSession(db, first->sessionId) : std::nullopt;
    if (!first || !session)
        return std::nullopt;
    const qint64 attempts =
        db.integer("SELECT attempts FROM model_readings WHERE message_id = ?", first->id).value_or(0);
    Transcript transcript{*session, {}, {}, state == Waiting};
    qsizetype room = (maxTranscriptLength >> attempts) - (maxMessageLength >> attempts);
    for (const qint64 id : db.integers("SELECT id FROM messages CROSS JOIN model_readings ON message_id = id WHERE "
                                       "session_id = ? AND position >= ? AND state = ? ORDER BY position LIMIT ?",
                                       session->id, first->position, static_cast<int>(state), maxMessages)) {
        Message message = findMessage(db, id).value_or(Message());
        if (const auto parts = borrowedIn(db, id);
            parts.size() == 1 && parts.front().range.size() == message.text.size())
            transcript.borrowedIds.insert(id);
        transcript.hashes[id] = stableHash(message.text);
        message.text = abridged(message.text, maxMessageLength >> attempts);
        room -= message.text.size();
        // A reply may use the room that was kept back, so that it stays with its prompt.
        if (room < (message.role == Role::User ? 0 : -(maxMessageLength >> attempts)))
            break;
        transcript.messages.push_back(std::move(message));
    }
    return transcript;
}

void markModelled(Database &db, const Transcript &transcript)
{
    db.run("UPDATE model_readings SET state = 2 WHERE message_id IN (SELECT value FROM json_each(?))",
           idList(transcript.messageIds()));
}

bool markUnusable(Database &db, const Transcript &transcript)
{
    const std::vector<qint64> states =
        db.integers("UPDATE model_readings SET attempts = attempts + 1, state = iif(attempts + 1 >= ?, 3, state) "
                    "WHERE message_id IN (SELECT value FROM json_each(?)) RETURNING state",
                    maxAttempts, idList(transcript.messageIds()));
    return std::ranges::count(states, Failed) > 0;
}

void retryUnusable(Database &db)
{
    db.run("UPDATE model_readings SET attempts = 0, state = (SELECT NOT hooked FROM messages WHERE id = message_id) "
           "WHERE state = 3 AND state != 2");
}

ModelBacklog modelBacklog(Database &db)
{
    Rows row =
        db.query("SELECT total(state < 2), total(state = 1), total(state = 3) FROM model_readings WHERE state != 2");
    row.next();
    return {row.integer(0), row.integer(1), row.integer(2)};
}

UnreadHistory unreadHistory(Database &db)
{
    Rows row = db.query("SELECT count(*), total(count), total(1 + max(bytes / ?1, count / ?2)), total(bytes) FROM "
                        "(SELECT count(*) AS count, "
                        "sum(length(CAST(substr(coalesce(m.text, l.text), 1, ?3) AS BLOB))) AS bytes " +
                            fromUnread + "GROUP BY session_id)",
                        static_cast<qint64>(maxTranscriptLength - maxMessageLength), maxMessages,
                        static_cast<qint64>(maxMessageLength));
    row.next();
    return {row.integer(0), row.integer(1), row.integer(2), row.integer(3)};
}

Result<> queueHistory(Store &store)
{
    const auto last = store.read([](Database &db) { return db.integer("SELECT max(id) FROM messages").value_or(0); });
    if (!last)
        return last.error();
    for (qint64 after = 0; after < *last; after += queuedPerTransaction) {
        auto queued = store.write(Priority::Bulk, [&](Database &db) {
            db.run("INSERT INTO model_readings (message_id, state) SELECT m.id, 1 " + fromUnread +
                       "AND m.id > ? AND m.id <= ?",
                   after, std::min(after + queuedPerTransaction, *last));
        });
        if (!queued)
            return queued;
    }
    return {};
}

void cancelHistory(Database &db)
{
    db.run("DELETE FROM model_readings WHERE state = 1 AND state != 2");
}

} // namespace mos
