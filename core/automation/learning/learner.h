#pragma once

#include "automation/learning/creative_keeper.h"
#include "automation/learning/model_reader.h"
#include "providers/chat_usage.h"

namespace mos {

struct LearningStatus
{
    enum class Mode { Off, Rules, Model };

    Mode mode = Mode::Rules;
    QString model{};
    bool isDue = false; // now, whether or not its job has been queued yet
    qint64 unread = 0;  // messages that the rules have not read
    ModelBacklog backlog{};
    double lastSuccess = 0;
    QString error{};
    bool paused = false;
    ChatUsage today{};
    int dailyTokens = 0;
    QString creativeError{};
};

inline const Names<LearningStatus::Mode> learningModeNames = {"off", "rules", "model"};

// Decides when to learn, and runs the jobs that do. All that is due is in the database, so nothing is lost with a host.
class Learner
{
public:
    static inline const QString job = QStringLiteral("extract");

    // `changed` is called from any thread.
    Learner(Store &store, JobQueue &jobs, const Indexes &indexes, CreativeKeeper &creative, const Settings &settings,
            Clock clock, std::function<void()> changed);

    // A host that lives for one command would pay for answers that it does not wait for.
    void start(bool mayAskModel);
    void stop() { m_watch.stop(); }

    // In the transaction that stored a turn.
    void noteTurn(Database &db, const SessionHeader &session, qint64 sessionId, bool urgent);
    void poll() { m_watch.poll(); }
    Result<> noteEnd(const SessionHeader &session);
    // Everything unread is due, and what has failed or is paused is tried again.
    Result<> learnNow();
    Result<> queueWhatIsDue();
    void updateCreative();

    ModelReader &model() { return m_model; }
    LearningStatus status(Database &db);

private:
    [[nodiscard]] double quietBefore() const { return m_clock() - m_settings.integer(setting::idleSeconds); }
    [[nodiscard]] bool rulesAreDue(Database &db) const;
    [[nodiscard]] bool modelIsDue(Database &db) const;
    Result<bool> watch();
    Result<> runRules(RunningJob &running);

    Store &m_store;
    JobQueue &m_jobs;
    PassageIndex &m_index;
    CreativeKeeper &m_creative;
    const Settings &m_settings;
    Clock m_clock;
    std::function<void()> m_changed;
    ModelReader m_model;
    std::atomic<bool> m_mayAskModel = false;
    std::mutex m_mutex;
    QHash<QStringList, double> m_justEnded;
    QString m_creativeError;
    BackgroundTask m_watch;
};

} // namespace mos
