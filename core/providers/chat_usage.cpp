#include "providers/chat_usage.h"

#include "base/clock.h"
#include "text/capture_filter.h"

namespace mos {
namespace {

QString dayOf(double time)
{
    return localTime(time).date().toString(Qt::ISODate);
}

} // namespace

ChatUsage chatUsageOn(Database &db, double time)
{
    Rows row = db.query("SELECT requests, tokens FROM model_usage WHERE day = ?", dayOf(time));
    return row.next() ? ChatUsage{row.integer(0), row.integer(1)} : ChatUsage();
}

void addChatUsage(Database &db, double time, qint64 tokens)
{
    db.run("INSERT INTO model_usage VALUES (?1, 1, ?2) ON CONFLICT DO UPDATE SET requests = requests + 1, tokens = "
           "tokens + ?2",
           dayOf(time), tokens);
}

std::vector<std::pair<QDate, ChatUsage>> chatUsageByDay(Database &db, int limit)
{
    return readAll(db.query("SELECT day, requests, tokens FROM model_usage ORDER BY day DESC LIMIT ?", limit),
                   [](const Rows &row) {
                       return std::pair(QDate::fromString(row.text(0), Qt::ISODate),
                                        ChatUsage{row.integer(1), row.integer(2)});
                   });
}

Result<ChatRequest> withinBudget(ChatRequest request, const ChatChoice &choice, qint64 used, int budget)
{
    constexpr int maxAnswerLength = 4000; // tokens; a model's reasoning counts against them
    constexpr int maxLocalAnswerLength = 1500;
    constexpr int minAnswerLength = 300;
    constexpr int roomOnRetry = 4;
    const qint64 left = budget - used - estimateTokens(request);
    if (left < minAnswerLength)
        return Error{
            ErrorCode::Refused,
            QObject::tr("Today's budget of %L1 tokens is spent: %L2 are used, and the next request needs about %L3.")
                .arg(budget)
                .arg(used)
                .arg(estimateTokens(request) + minAnswerLength)};
    request.maxTokens =
        static_cast<int>(std::min<qint64>(left, choice.isSelfHosted() ? maxLocalAnswerLength : maxAnswerLength));
    const qint64 leftForRetry = left - request.maxTokens - estimateTokens(request);
    request.maxTokensOnRetry =
        static_cast<int>(std::clamp<qint64>(leftForRetry, 0, qint64(request.maxTokens) * roomOnRetry));
    return request;
}

Result<ChatReply> askAndCount(Store &store, ChatModel &model, const ChatRequest &request, double now,
                              const CancellationToken &cancellation)
{
    auto reply = model.ask(request, cancellation);
    // A request that was given up on may be charged for all the same.
    if (!reply && reply.error().code != ErrorCode::TimedOut && reply.error().code != ErrorCode::Interrupted)
        return reply;
    const auto counted = store.write(
        Priority::Bulk, [&](Database &db) { addChatUsage(db, now, reply ? reply->tokens : estimateTokens(request)); });
    if (counted && reply && reply->isCutOff && spokenByAssistant(reply->text).isEmpty())
        return invalidInput(
            QObject::tr("%1 spent all its room on reasoning, and gave no answer.").arg(model.choice().name()));
    return counted ? reply : counted.error();
}

} // namespace mos
