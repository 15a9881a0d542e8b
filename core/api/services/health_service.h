#pragma once

#include "agents/agent_host.h"
#include "automation/learning/learner.h"
#include "layers/sessions/records/session_reader.h"
#include "memory/forward.h"
#include "recall/hybrid_retriever.h"
#include "store/activity.h"

#include <QDate>

#include <mutex>

namespace mos {

class HookService;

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
    std::vector<KnownHome> agents{}; // that really use us now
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

struct AgentUse : ClientUse
{
    QStringList projects; // the latest
};

// Whether memory is working, and if not, why and what to do.
class HealthService
{
public:
    struct Parts
    {
        const Home &home;
        bool loadIndex;
        CoreEvents &events;
        Settings &settings;
        Store &store;
        JobQueue &jobs;
        PassageIndex &index;
        EmbeddingIndex &embedding;
        const AgentRegistry &agents;
        Workspace &workspace;
        FabricScanner &scanner;
        NoteWriter &notes;
        VaultScanner &wiki;
        Curator &curator;
        Learner &learner;
    };

    HealthService(const Parts &parts, const HookService &hooks) : m_parts(parts), m_hooks(hooks) {}

    Result<Status> status();

    // By local day. Turns count on the day they were said, imported ones too.
    // The injections of one origin are known only while their traces are kept.
    Result<std::map<QDate, DayActivity>> activity(double since, const OriginChoice &origin = {});
    // The one last used first.
    Result<std::vector<AgentUse>> agentUse(const OriginChoice &origin);

    // With an id of 0, all of them.
    Result<> retryFailedJobs(qint64 id);
    Result<> dismissFailedJobs(qint64 id);
    // Everything unread is due, and what has failed or is paused is tried again.
    Result<> retryLearning();

private:
    Result<Status> readStatus();
    const CatalogModel *suggestedModel(Database &db, const Status &status);
    void checkTextFiles(Database &db, Status &status) const;
    void checkFabric(Database &db, Status &status) const;

    Parts m_parts;
    const HookService &m_hooks;
    std::mutex m_mutex;
    QString m_damageRemedy;
    std::pair<qint64, bool> m_notEnglish{0, false}; // and the number of messages that it was worked out at
};

} // namespace mos
