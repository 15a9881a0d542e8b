#pragma once

#include "providers/chat_model.h"
#include "store/store.h"

#include <QDate>

namespace mos {

// What the chat model has been used for on one local day.
struct ChatUsage
{
    qint64 requests = 0;
    qint64 tokens = 0;
};

ChatUsage chatUsageOn(Database &db, double time);
void addChatUsage(Database &db, double time, qint64 tokens);
// The latest days on which it was used, newest first.
std::vector<std::pair<QDate, ChatUsage>> chatUsageByDay(Database &db, int limit);

// The request with its answer limited to what is left of the day's budget. Refused if that is too little.
Result<ChatRequest> withinBudget(ChatRequest request, const ChatChoice &choice, qint64 used, int budget);
// Counts what it costs.
Result<ChatReply> askAndCount(Store &store, ChatModel &model, const ChatRequest &request, double now,
                              const CancellationToken &cancellation);

} // namespace mos
