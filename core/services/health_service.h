#pragma once

#include "hermes/homes.h"
#include "learning/learner.h"
#include "recall/hybrid_retriever.h"
#include "sessions/session_reader.h"
#include "store/activity.h"

#include <QDate>

#include <mutex>

namespace mos {

struct Core;
class HookService;

struct Problem
{
    enum class Kind {
        Damage,
        Capture,
        Settings,
        Index,
        QueryEmbedding,
        Learning,
        Workspace,
        Fabric,
        Wiki,
        RetryingJobs,
        FailedJobs,
        Connection,
        Spool
    };

    Kind kind;
    QString what;
    QString remedy;

    bool operator==(const Problem &) const = default;
};

struct Status
{
    SessionCounts stored;
    qint64 passages = 0;
    JobQueue::Counts jobs; // loading the index counts as one, and so does all work on vectors
    PassageIndex::State index;
    EmbeddingStatus embedding;
    LevelInUse search;
    LastActivity last;
    LearningStatus learning{};
    qint64 facts = 0;
    qint64 forReview = 0;
    qint64 fabricEntries = 0;
    qint64 wikiPages = 0;
    std::vector<KnownHome> agents{}; // whose Hermes really uses us now
    qint64 spooledTurns = 0;
    QStringList pausedSessions{}; // an empty name stands for all
    std::vector<Problem> problems{};
    const CatalogModel *suggestedModel = nullptr; // that would know the user's language
};

struct DayActivity
{
    int turns = 0;
    int injections = 0;
};

// Whether memory is working, and if not, why and what to do.
class HealthService
{
public:
    HealthService(Core &core, const HookService &hooks) : m_core(core), m_hooks(hooks) {}

    Result<Status> status();

    // By local day. Turns count on the day they were said, imported ones too.
    Result<std::map<QDate, DayActivity>> activity(double since);

    // With an id of 0, all of them.
    Result<> retryFailedJobs(qint64 id);
    Result<> dismissFailedJobs(qint64 id);
    // Everything unread is due, and what has failed or is paused is tried again.
    Result<> retryLearning();

private:
    Result<Status> readStatus();
    const CatalogModel *suggestedModel(Database &db, const Status &status);
    void checkAgent(const KnownHome &home, Status &status) const;
    void checkTextFiles(Database &db, Status &status) const;
    void checkFabric(Database &db, Status &status) const;

    Core &m_core;
    const HookService &m_hooks;
    std::mutex m_mutex;
    QString m_damageRemedy;
    std::pair<qint64, bool> m_notEnglish{0, false}; // and the number of messages that it was worked out at
};

} // namespace mos
