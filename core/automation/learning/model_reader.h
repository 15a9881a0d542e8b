#pragma once

#include "automation/learning/model_queue.h"
#include "automation/learning/model_trouble.h"
#include "providers/chat_model.h"
#include "recall/hybrid_retriever.h"

namespace mos {

struct HistoryEstimate
{
    UnreadHistory unread;
    qint64 tokens = 0;
    qint64 days = 0; // at the daily budget
    QString model;
    bool mayCharge = false;

    [[nodiscard]] QString summary() const;
};

// The job in which the chat model reads what is queued for it, within the daily budget.
class ModelReader
{
public:
    static inline const QString job = QStringLiteral("extract-model");

    ModelReader(Store &store, const Indexes &indexes, const Settings &settings, Clock clock)
        : m_store(store), m_indexes(indexes), m_settings(settings), m_clock(std::move(clock))
    {}

    [[nodiscard]] bool isOn() const;
    // None if it was met with other settings than today's.
    [[nodiscard]] ModelTrouble trouble(Database &db) const;
    [[nodiscard]] bool isPaused(Database &db) const;
    [[nodiscard]] bool isDue(Database &db) const;
    // `learned` is called after each transcript.
    Result<> run(RunningJob &running, const std::function<void()> &learned);

    Result<HistoryEstimate> estimateHistory();
    Result<> readHistory();

private:
    enum class Outcome { Read, Unusable, GivenUp, Idle };

    Result<Outcome> readNext(ChatModel &model, RunningJob &running);
    Result<std::optional<Transcript>> prepare();
    Result<> store(const Transcript &transcript, const QString &reply);
    Result<Outcome> noteFailure(const Error &error, const Transcript &transcript, const RunningJob &running);
    Result<> report(const QString &message, double pauseSeconds, bool untilNewTurn);
    [[nodiscard]] qint64 settingsKey() const;
    [[nodiscard]] qint64 modelKey() const;

    Store &m_store;
    Indexes m_indexes;
    const Settings &m_settings;
    Clock m_clock;
};

void noteLearned(Database &db, double time);
double lastLearned(Database &db);

} // namespace mos
