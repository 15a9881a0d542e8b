#include "layers/sessions/records/session_reader.h"

#include "store/activity.h"

#include <algorithm>
#include <limits>

namespace mos {
namespace {

const std::string selectSessions =
    "SELECT s.id, scope_id, profile, user, name, platform, title, person, automated, started_at, last_at, "
    "message_count, client FROM sessions s CROSS JOIN scopes ON scopes.id = scope_id ";

const std::string selectMessages =
    "SELECT m.id, session_id, position, role, opens_turn, author, time, match_key, coalesce(m.text, l.text), loose_key "
    "FROM messages m LEFT JOIN long_texts l ON l.id = long_text_id ";

const std::string inScopes = "scope_id IN (SELECT value FROM json_each(?1)) ";

// Takes an OriginChoice's client and project as two parameters, from that number on.
std::string isOfOrigin(const char *table, int first)
{
    return QString("(?%2 IS NULL OR %1.client = ?%2) AND (?%3 IS NULL OR %1.id IN (SELECT session_id FROM "
                   "session_projects JOIN projects p ON p.id = project_id WHERE label = ?%3)) ")
        .arg(table, QString::number(first), QString::number(first + 1))
        .toStdString();
}

Session readSession(const Rows &row)
{
    return {.id = row.integer(0),
            .scopeId = row.integer(1),
            .header = {.scope = {row.text(2), row.text(3)},
                       .name = row.text(4),
                       .platform = row.text(5),
                       .title = row.text(6),
                       .person = row.text(7),
                       .client = row.text(12)},
            .automated = row.integer(8) != 0,
            .startedAt = row.real(9),
            .lastAt = row.real(10),
            .messageCount = row.integer(11)};
}

Message readMessage(const Rows &row)
{
    return {.id = row.integer(0),
            .sessionId = row.integer(1),
            .position = row.integer(2),
            .role = roleNamed(row.text(3)),
            .opensTurn = row.integer(4) != 0,
            .author = row.text(5),
            .time = row.real(6),
            .matchKey = row.integer(7),
            .text = row.text(8),
            .looseKey = row.integer(9)};
}

} // namespace

std::optional<Session> findSession(Database &db, qint64 id)
{
    return readFirst(db.query(selectSessions + "WHERE s.id = ?", id), readSession);
}

std::vector<qint64> sessionIdsNamed(Database &db, const std::vector<qint64> &scopeIds, const QString &name)
{
    return db.integers("SELECT id FROM sessions WHERE " + inScopes + "AND name = ?2", idList(scopeIds), name);
}

std::vector<Session> recentSessions(Database &db, const std::vector<qint64> &scopeIds, const SessionFilter &filter,
                                    int limit, const std::function<bool(const Session &)> &accepts)
{
    std::vector<Session> sessions;
    Rows rows = db.query(selectSessions + "WHERE " + inScopes +
                             "AND message_count > 0 AND iif(?2 IS NULL, NOT automated, platform = ?2) "
                             "AND last_at >= ?3 AND started_at < ?4 ORDER BY last_at DESC, s.id DESC",
                         idList(scopeIds), filter.platform, filter.from, filter.until);
    while (std::ssize(sessions) < limit && rows.next()) {
        if (Session session = readSession(rows); !accepts || accepts(session))
            sessions.push_back(std::move(session));
    }
    return sessions;
}

std::vector<Session> sessionsAfter(Database &db, const SessionFilter &filter, SessionKey after, int limit,
                                   const SessionPicker *picker)
{
    // Few candidates are fetched and sorted. Many are soon met on the way down the list.
    constexpr size_t few = 3000;
    const bool fetches = picker && picker->candidates.size() <= few;
    const std::string from = fetches ? "(SELECT value FROM json_each(?9)) CROSS JOIN sessions ON id = value "
                                     : "sessions INDEXED BY sessions_by_time ";
    std::vector<Session> sessions;
    Rows rows =
        db.query("SELECT id FROM " + from +
                     "WHERE (last_at, id) < (?1, ?2) AND last_at >= ?3 AND started_at < ?4 AND message_count > 0 "
                     "AND iif(?5 IS NULL, ?6 OR NOT automated, platform = ?5) AND scope_id IN (SELECT id FROM scopes "
                     " WHERE (?7 IS NULL OR profile = ?7) "
                     " AND (?8 IS NULL OR user = ?8 OR (?8 = '' AND user IN (SELECT user FROM owner_aliases)))) AND " +
                     isOfOrigin("sessions", 10) + "ORDER BY last_at DESC, id DESC",
                 after.lastAt, after.id, filter.from, filter.until, filter.platform, filter.automatedToo,
                 filter.profile, filter.user, fetches ? std::optional(idList(picker->candidates)) : std::nullopt,
                 filter.origin.client, filter.origin.project);
    while (std::ssize(sessions) < limit && rows.next()) {
        if (picker && !std::ranges::binary_search(picker->candidates, rows.integer(0)))
            continue;
        if (const auto session = findSession(db, rows.integer(0)); session && (!picker || picker->accepts(*session)))
            sessions.push_back(*session);
    }
    return sessions;
}

std::vector<qint64> sessionIdsWithTitleLike(Database &db, const QString &letters)
{
    return db.integers("SELECT id FROM sessions INDEXED BY sessions_by_title WHERE title IS NOT NULL "
                       "AND (title LIKE '%' || ? || '%' OR length(title) != length(CAST(title AS BLOB)))",
                       letters);
}

std::vector<qint64> sessionIdsWithNamePart(Database &db, const QString &part)
{
    return db.integers("SELECT id FROM sessions WHERE instr(name, ?)", part);
}

QStringList knownPlatforms(Database &db)
{
    return db.texts("SELECT DISTINCT platform FROM sessions WHERE platform != '' ORDER BY 1");
}

std::vector<ClientUse> clientUse(Database &db, const OriginChoice &origin)
{
    return readAll(db.query("SELECT client, count(*), sum(message_count), max(last_at) FROM sessions s WHERE "
                            "message_count > 0 AND " +
                                isOfOrigin("s", 1) + "GROUP BY client ORDER BY 4 DESC",
                            origin.client, origin.project),
                   [](const Rows &row) { return ClientUse{row.text(0), row.integer(1), row.integer(2), row.real(3)}; });
}

QStringList projectsOfClient(Database &db, const QString &client, int limit)
{
    return db.texts("SELECT label FROM session_projects JOIN projects p ON p.id = project_id JOIN sessions s ON s.id = "
                    "session_id WHERE client = ? GROUP BY label ORDER BY max(last_at) DESC LIMIT ?",
                    client, limit);
}

QStringList projectsOfSession(Database &db, qint64 sessionId)
{
    return db.texts("SELECT label FROM session_projects JOIN projects ON id = project_id WHERE session_id = ? "
                    "GROUP BY label ORDER BY min(message_id)",
                    sessionId);
}

QStringList knownProfiles(Database &db)
{
    return db.texts("SELECT DISTINCT profile FROM scopes WHERE profile != '' ORDER BY 1");
}

std::map<qint64, int> turnsByQuarter(Database &db, double since, const OriginChoice &origin)
{
    std::map<qint64, int> counts;
    for (Rows rows = db.query(
             "SELECT time FROM sessions s CROSS JOIN messages ON session_id = s.id "
             "WHERE last_at >= ?1 AND NOT automated AND time >= ?1 AND opens_turn AND retracted_at IS NULL AND " +
                 isOfOrigin("s", 2),
             since, origin.client, origin.project);
         rows.next();)
        ++counts[quarterOf(rows.real(0))];
    return counts;
}

bool isRetracted(Database &db, qint64 messageId)
{
    return db.integer("SELECT 1 FROM messages WHERE id = ? AND retracted_at IS NOT NULL", messageId).has_value();
}

std::vector<Message> messagesOf(Database &db, qint64 sessionId)
{
    return readAll(
        db.query(selectMessages + "WHERE session_id = ? AND retracted_at IS NULL ORDER BY position", sessionId),
        readMessage);
}

std::optional<Message> findMessage(Database &db, qint64 id)
{
    return readFirst(db.query(selectMessages + "WHERE m.id = ?", id), readMessage);
}

std::optional<Message> firstMessage(Database &db, qint64 sessionId)
{
    return readFirst(
        db.query(selectMessages + "WHERE session_id = ? AND retracted_at IS NULL ORDER BY position LIMIT 1", sessionId),
        readMessage);
}

std::vector<Message> messagesAround(Database &db, const Message &centre, int eachSide)
{
    const std::string live = selectMessages + "WHERE session_id = ? AND retracted_at IS NULL ";
    std::vector<Message> messages = readAll(db.query(live + "AND position <= ? ORDER BY position DESC LIMIT ?",
                                                     centre.sessionId, centre.position, eachSide + 1),
                                            readMessage);
    std::ranges::reverse(messages);
    for (Rows rows =
             db.query(live + "AND position > ? ORDER BY position LIMIT ?", centre.sessionId, centre.position, eachSide);
         rows.next();)
        messages.push_back(readMessage(rows));
    return messages;
}

std::vector<Message> lastSpokenMessages(Database &db, qint64 sessionId, qint64 throughId, int limit)
{
    return readAll(db.query(selectMessages + "WHERE session_id = ? AND m.id <= ? AND retracted_at IS NULL "
                                             "AND role IN ('user', 'assistant') ORDER BY position DESC LIMIT ?",
                            sessionId, throughId, limit),
                   readMessage);
}

qint64 lastMessageId(Database &db, qint64 sessionId)
{
    return db
        .integer("SELECT id FROM messages WHERE session_id = ? AND retracted_at IS NULL "
                 "ORDER BY position DESC LIMIT 1",
                 sessionId)
        .value_or(0);
}

std::vector<qint64> turnOf(Database &db, const Message &message)
{
    const std::string opener = "SELECT position FROM messages WHERE session_id = ? AND opens_turn AND ";
    const qint64 first =
        db.integer(opener + "position <= ? ORDER BY position DESC LIMIT 1", message.sessionId, message.position)
            .value_or(0);
    const qint64 next =
        db.integer(opener + "position > ? ORDER BY position LIMIT 1", message.sessionId, message.position)
            .value_or(std::numeric_limits<qint64>::max());
    return db.integers("SELECT id FROM messages WHERE session_id = ? AND position >= ? AND position < ? "
                       "ORDER BY position",
                       message.sessionId, first, next);
}

std::pair<double, double> timeOfTurn(Database &db, const Message &message)
{
    const std::vector<qint64> ids = turnOf(db, message);
    const Message first = ids.empty() ? message : findMessage(db, ids.front()).value_or(message);
    const Message last = ids.empty() ? message : findMessage(db, ids.back()).value_or(message);
    const std::vector<Message> near = messagesAround(db, first, 1);
    return {!near.empty() && near.front().position < first.position ? near.front().time : 0, last.time};
}

std::vector<qint64> allMessageIds(Database &db, qint64 sessionId)
{
    return db.integers("SELECT id FROM messages WHERE session_id = ? ORDER BY position", sessionId);
}

std::vector<qint64> messageIdsWhere(Database &db, const std::vector<qint64> &scopeIds,
                                    const std::function<bool(const QString &)> &textMatches)
{
    const std::vector<qint64> longTexts = idsWhere(db.query("SELECT id, text FROM long_texts"), textMatches);
    const std::string visible = "FROM messages m CROSS JOIN sessions s ON s.id = session_id WHERE " + inScopes;
    std::vector<qint64> ids =
        idsWhere(db.query("SELECT m.id, text " + visible + "AND text IS NOT NULL", idList(scopeIds)), textMatches);
    for (const qint64 id :
         db.integers("SELECT m.id " + visible + "AND long_text_id IN (SELECT value FROM json_each(?2))",
                     idList(scopeIds), idList(longTexts)))
        ids.push_back(id);
    return ids;
}

std::vector<qint64> sessionIdsWhereTitle(Database &db, const std::vector<qint64> &scopeIds,
                                         const std::function<bool(const QString &)> &titleMatches)
{
    return idsWhere(
        db.query("SELECT id, title FROM sessions WHERE title IS NOT NULL AND " + inScopes, idList(scopeIds)),
        titleMatches);
}

SessionCounts countSessions(Database &db)
{
    Rows rows = db.query("SELECT count(*), total(message_count) FROM sessions WHERE message_count > 0");
    rows.next();
    return {rows.integer(0), rows.integer(1)};
}

QString Sender::shownName() const
{
    const bool isEveryone = isWebFrontEnd(user.section(':', 0, 0)) && user.endsWith(u":unknown");
    return isEveryone ? QObject::tr("Whoever uses the web front end") : name;
}

std::vector<Sender> knownSenders(Database &db)
{
    return readAll(
        db.query("SELECT user, max(person), count(id), user IN (SELECT user FROM owner_aliases) FROM ("
                 " SELECT user, person, s.id FROM sessions s CROSS JOIN scopes ON scopes.id = scope_id"
                 " WHERE user != '' UNION ALL SELECT user, NULL, NULL FROM owner_aliases"
                 ") GROUP BY user ORDER BY 3 DESC, user"),
        [](const Rows &row) { return Sender{row.text(0), row.text(1), row.integer(2), row.integer(3) != 0}; });
}

} // namespace mos
