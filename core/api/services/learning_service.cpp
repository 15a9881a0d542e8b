#include "api/services/learning_service.h"

#include "agents/agent_registry.h"
#include "base/settings.h"
#include "memory/core_events.h"
#include "runtime/cancellation_token.h"
#include "store/store.h"
#include "text/capture_filter.h"

#include <QElapsedTimer>

namespace mos {

std::vector<ChatOffer> LearningService::offers(const QHash<QString, QString> &homes)
{
    std::vector<ChatOffer> offers;
    for (const auto &agent : m_parts.agents.all()) {
        if (const auto choice = agent->chatModel(homes.value(agent->name())))
            offers.push_back({agent->name(), *choice});
    }
    if (const auto choice = findLocalOllama())
        offers.push_back({"ollama", *choice});
    return offers;
}

Result<> LearningService::use(const ChatChoice &choice)
{
    auto saved = choice.saveTo(m_parts.settings);
    emit m_parts.events.healthChanged();
    return saved;
}

Result<ChatTrial> LearningService::testModel()
{
    constexpr qint64 timeoutMs = 45'000; // Ollama loads its model first
    ChatModel model(ChatChoice::from(m_parts.settings));
    QElapsedTimer timer;
    timer.start();
    const auto reply =
        model.ask({"Answer with one word.", "Say hello.", {}, 32, 2000}, m_parts.shutdown.atMost(timeoutMs));
    if (!reply)
        return reply.error();
    const ChatTrial trial{model.choice().name(), millisecondsOf(timer)};
    const bool isEmpty = spokenByAssistant(reply->text).isEmpty();
    const auto counted = m_parts.store.write(Priority::Hook, [&](Database &db) {
        addChatUsage(db, m_parts.clock(), reply->tokens);
        if (!isEmpty)
            ModelTrouble().save(db);
    });
    emit m_parts.events.healthChanged();
    if (isEmpty)
        return invalidInput((reply->isCutOff ? QObject::tr("%1 spent all its room on reasoning, and gave no answer.")
                                             : QObject::tr("%1 gave an empty answer."))
                                .arg(trial.model));
    return counted ? Result(trial) : counted.error();
}

Result<HistoryEstimate> LearningService::estimateHistory()
{
    return m_parts.learner.model().estimateHistory();
}

Result<> LearningService::readHistory()
{
    const auto queued = m_parts.learner.model().readHistory();
    emit m_parts.events.healthChanged();
    return queued ? m_parts.learner.queueWhatIsDue() : queued;
}

Result<> LearningService::cancelHistory()
{
    auto cancelled = m_parts.store.write(Priority::Hook, [](Database &db) { mos::cancelHistory(db); });
    emit m_parts.events.healthChanged();
    return cancelled;
}

} // namespace mos
