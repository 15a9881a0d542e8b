#pragma once

#include "layers/sessions/records/message.h"
#include "store/database.h"

#include <functional>
#include <map>

// Retracted messages are left out unless a function says otherwise.
namespace mos {

std::optional<Session> findSession(Database &db, qint64 id);

// An owner's alias and the owner may each have a session of the same name.
std::vector<qint64> sessionIdsNamed(Database &db, const std::vector<qint64> &scopeIds, const QString &name);

struct SessionFilter
{
    double from = 0; // sessions that were going on in this time
    double until = std::numeric_limits<double>::max();
    std::optional<QString> platform{}; // with none, all that a person took part in, or all if `automatedToo`
    bool automatedToo = false;
    std::optional<QString> profile{};
    std::optional<QString> user{}; // empty for the owner, aliases included
    OriginChoice origin{};

    bool operator==(const SessionFilter &) const = default;
};

// Latest first. Of the filter, the times and the platform count.
std::vector<Session> recentSessions(Database &db, const std::vector<qint64> &scopeIds, const SessionFilter &filter,
                                    int limit, const std::function<bool(const Session &)> &accepts = {});

// A place in the list of sessions, which runs from the latest back.
struct SessionKey
{
    double lastAt = std::numeric_limits<double>::max();
    qint64 id = 0;

    auto operator<=>(const SessionKey &) const = default;
};

// How a search picks among sessions: only those in `candidates`, and of them those that `accepts` agrees to.
struct SessionPicker
{
    std::vector<qint64> candidates; // sorted
    std::function<bool(const Session &)> accepts;
};

// Of every scope.
std::vector<Session> sessionsAfter(Database &db, const SessionFilter &filter, SessionKey after, int limit,
                                   const SessionPicker *picker = nullptr);

// A quick first cut for a search: the titles that have these letters, and any with letters that SQLite cannot fold.
std::vector<qint64> sessionIdsWithTitleLike(Database &db, const QString &letters);
std::vector<qint64> sessionIdsWithNamePart(Database &db, const QString &part);

QStringList knownPlatforms(Database &db);
QStringList knownProfiles(Database &db);

struct ClientUse
{
    QString client;
    qint64 sessions = 0;
    qint64 messages = 0;
    double lastAt = 0;
};
// The one last used first.
std::vector<ClientUse> clientUse(Database &db, const OriginChoice &origin = {});
// As they are shown, the one last worked on first.
QStringList projectsOfClient(Database &db, const QString &client, int limit);
// As they are shown, in the order in which the session came to them.
QStringList projectsOfSession(Database &db, qint64 sessionId);

// How many turns began in each quarter of an hour since then, counted from 1970.
std::map<qint64, int> turnsByQuarter(Database &db, double since, const OriginChoice &origin = {});

// Also finds a retracted one.
std::optional<Message> findMessage(Database &db, qint64 id);

bool isRetracted(Database &db, qint64 messageId);

std::vector<Message> messagesOf(Database &db, qint64 sessionId);
std::optional<Message> firstMessage(Database &db, qint64 sessionId);
std::vector<Message> messagesAround(Database &db, const Message &centre, int eachSide);

// What the user and the assistant last said, up to a message, latest first.
std::vector<Message> lastSpokenMessages(Database &db, qint64 sessionId, qint64 throughId, int limit);

// The id of the session's newest message, or 0.
qint64 lastMessageId(Database &db, qint64 sessionId);

// The ids of the turn that the message is in: the user's words, the tools' work and the reply.
std::vector<qint64> turnOf(Database &db, const Message &message);

// From the message before that turn to its own last message.
std::pair<double, double> timeOfTurn(Database &db, const Message &message);
// These two include retracted messages.
std::vector<qint64> allMessageIds(Database &db, qint64 sessionId);
std::vector<qint64> messageIdsWhere(Database &db, const std::vector<qint64> &scopeIds,
                                    const std::function<bool(const QString &)> &textMatches);

std::vector<qint64> sessionIdsWhereTitle(Database &db, const std::vector<qint64> &scopeIds,
                                         const std::function<bool(const QString &)> &titleMatches);

struct SessionCounts
{
    qint64 sessions = 0;
    qint64 messages = 0;
};
SessionCounts countSessions(Database &db);

// Someone who has written through a gateway, or a group chat.
struct Sender
{
    [[nodiscard]] QString shownName() const;

    QString user;
    QString name;
    qint64 sessions = 0;
    bool isOwner = false;
};
std::vector<Sender> knownSenders(Database &db);

} // namespace mos
