#include "services/learning_service.h"

#include "hermes/hermes_config.h"
#include "hermes/homes.h"
#include "services/core.h"
#include "text/capture_filter.h"

#include <QElapsedTimer>

namespace mos {

std::vector<ChatOffer> LearningService::offers(const QString &hermesHome)
{
    QString home = hermesHome;
    for (const KnownHome &known : m_core.store.read(knownHomes).valueOr({}))
        home = home.isEmpty() && known.connected ? known.path : home;
    std::vector<ChatOffer> offers;
    if (const auto choice = home.isEmpty() ? std::nullopt : chatModelOf(home))
        offers.push_back({"hermes", *choice});
    if (const auto choice = findLocalOllama())
        offers.push_back({"ollama", *choice});
    return offers;
}

Result<> LearningService::use(const ChatChoice &choice)
{
    auto saved = choice.saveTo(m_core.settings);
    emit m_core.events.healthChanged();
    return saved;
}

Result<ChatTrial> LearningService::testModel()
{
    constexpr qint64 timeoutMs = 45'000; // Ollama loads its model first
    ChatModel model(ChatChoice::from(m_core.settings));
    QElapsedTimer timer;
    timer.start();
    const auto reply =
        model.ask({"Answer with one word.", "Say hello.", {}, 32, 2000}, m_core.cancellation().atMost(timeoutMs));
    if (!reply)
        return reply.error();
    const ChatTrial trial{model.choice().name(), millisecondsOf(timer)};
    const bool isEmpty = spokenByAssistant(reply->text).isEmpty();
    const auto counted = m_core.store.write(Priority::Hook, [&](Database &db) {
        addChatUsage(db, m_core.now(), reply->tokens);
        if (!isEmpty)
            ModelTrouble().save(db);
    });
    emit m_core.events.healthChanged();
    if (isEmpty)
        return invalidInput((reply->isCutOff ? QObject::tr("%1 spent all its room on reasoning, and gave no answer.")
                                             : QObject::tr("%1 gave an empty answer."))
                                .arg(trial.model));
    return counted ? Result(trial) : counted.error();
}

Result<HistoryEstimate> LearningService::estimateHistory()
{
    return m_core.learner.model().estimateHistory();
}

Result<> LearningService::readHistory()
{
    const auto queued = m_core.learner.model().readHistory();
    emit m_core.events.healthChanged();
    return queued ? m_core.learner.queueWhatIsDue() : queued;
}

Result<> LearningService::cancelHistory()
{
    auto cancelled = m_core.store.write(Priority::Hook, [](Database &db) { mos::cancelHistory(db); });
    emit m_core.events.healthChanged();
    return cancelled;
}

} // namespace mos
