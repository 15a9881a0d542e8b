#pragma once

#include "automation/learning/grounding.h"
#include "store/store.h"

namespace mos {

// The messages that the chat model is to read.

void queueForModel(Database &db, qint64 messageId);
// The newest that waits, or 0.
qint64 lastWaitingForModel(Database &db);
// Whole turns of one session, live ones first. It is shorter each time that they have failed.
std::optional<Transcript> nextTranscript(Database &db);
void markModelled(Database &db, const Transcript &transcript);
// Returns whether that was their last try.
bool markUnusable(Database &db, const Transcript &transcript);
void retryUnusable(Database &db);

struct ModelBacklog
{
    qint64 waiting = 0;
    qint64 history = 0; // of those
    qint64 failed = 0;
};

ModelBacklog modelBacklog(Database &db);

// What the model has neither read nor been asked to.
struct UnreadHistory
{
    qint64 sessions = 0;
    qint64 messages = 0;
    qint64 requests = 0;
    qint64 bytes = 0;
};

UnreadHistory unreadHistory(Database &db);
Result<> queueHistory(Store &store);
void cancelHistory(Database &db);

} // namespace mos
