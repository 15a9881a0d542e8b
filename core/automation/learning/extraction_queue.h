#pragma once

#include "store/database.h"

namespace mos {

// Which messages are still to be learned from. A trigger makes a session due whenever it changes; the hooks then put
// that off until the session has ended, gone quiet or grown.

void postponeExtraction(Database &db, qint64 sessionId, double quietSince, int maxTurns);
void hastenExtraction(Database &db, qint64 sessionId);
void hastenAllExtractions(Database &db);
bool anyExtractionDue(Database &db, double quietBefore);
// Since when the session that will be due next has been quiet.
std::optional<double> nextQuietSince(Database &db, double quietBefore);
// The sessions in the order in which they were held.
std::vector<qint64> dueSessionIds(Database &db, double quietBefore);

struct UnreadMessage
{
    qint64 id = 0;
    bool byUser = false;
    bool isLive = false;   // a hook reported it, since there has been learning
    bool isReread = false; // an earlier version has read it, or did not know its project
};

// What the user and the assistant said, in order of id; and the last id of any kind.
std::pair<std::vector<UnreadMessage>, qint64> unreadMessages(Database &db, qint64 sessionId);
qint64 readThrough(Database &db, qint64 sessionId);
// An earlier version has read that far.
void markForRereading(Database &db, qint64 sessionId, qint64 throughMessageId);
// The session stays due if it has later messages.
void markRead(Database &db, qint64 sessionId, qint64 throughMessageId, bool wasLive);
qint64 countUnreadMessages(Database &db);

// The live sessions that CREATIVE.md has not counted yet.
std::vector<qint64> uncountedSessionIds(Database &db);
void markCounted(Database &db, qint64 sessionId);

// A session whose entries in the fabric may no longer say what they should.
struct DueEntries
{
    qint64 sessionId = 0;
    qint64 changes = 0;
    QString agent;
    bool extractive = false; // it is to have a note that no model wrote
};

void setExtractionAuthor(Database &db, qint64 sessionId, const QString &agent);
void markEntriesDue(Database &db, qint64 sessionId, bool extractive = false);
// Asks for a note on each session that has none. Returns how many there are.
qint64 markHistoryDue(Database &db);
// In no order, so that one that fails holds up no other.
std::vector<DueEntries> dueEntries(Database &db, int limit);
// It stays due if it has changed since.
void markEntriesWritten(Database &db, const DueEntries &due);

} // namespace mos
