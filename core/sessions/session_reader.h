#pragma once

#include "sessions/message.h"
#include "store/database.h"

#include <functional>

// Retracted messages are left out unless a function says otherwise.
namespace mos {

std::optional<Session> findSession(Database &db, qint64 id);

// An owner's alias and the owner may each have a session of the same name.
std::vector<qint64> sessionIdsNamed(Database &db, const std::vector<qint64> &scopeIds, const QString &name);

// Latest first. With no platform, only those that a person took part in.
std::vector<Session> recentSessions(Database &db, const std::vector<qint64> &scopeIds, const QString &platform,
                                    int limit);

// Also finds a retracted one.
std::optional<Message> findMessage(Database &db, qint64 id);

std::optional<Message> firstMessage(Database &db, qint64 sessionId);
std::vector<Message> messagesAround(Database &db, const Message &centre, int eachSide);

// The id of the session's newest message, or 0.
qint64 lastMessageId(Database &db, qint64 sessionId);

// The ids of the turn that the message is in: the user's words, the tools' work and the reply.
std::vector<qint64> turnOf(Database &db, const Message &message);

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
    QString user;
    QString name;
    qint64 sessions = 0;
    bool isOwner = false;
};
std::vector<Sender> knownSenders(Database &db);

} // namespace mos
