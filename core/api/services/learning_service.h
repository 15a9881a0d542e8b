#pragma once

#include "automation/learning/learner.h"
#include "memory/forward.h"

namespace mos {

// A chat model that the user seems to have already.
struct ChatOffer
{
    QString id; // an agent's name, or ollama
    ChatChoice choice;
};

struct ChatTrial
{
    QString model;
    double milliseconds = 0;
};

// Choosing the chat model, and saying what it is to read.
class LearningService
{
public:
    struct Parts
    {
        const Clock &clock;
        const CancellationToken &shutdown;
        CoreEvents &events;
        Settings &settings;
        Store &store;
        const AgentRegistry &agents;
        Learner &learner;
    };

    explicit LearningService(const Parts &parts) : m_parts(parts) {}

    // With no home, that of the first connected Hermes.
    std::vector<ChatOffer> offers(const QHash<QString, QString> &homes);
    Result<> use(const ChatChoice &choice);
    // Sends nothing of the memory.
    Result<ChatTrial> testModel();

    Result<HistoryEstimate> estimateHistory();
    Result<> readHistory();
    Result<> cancelHistory();

private:
    Parts m_parts;
};

} // namespace mos
