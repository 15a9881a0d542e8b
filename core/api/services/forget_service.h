#pragma once

#include "api/services/forget_undo.h"
#include "automation/upkeep/forgetting.h"
#include "automation/upkeep/hidden_things.h"
#include "memory/forward.h"

namespace mos {

class BackupService;

struct Hiding
{
    HiddenThing thing;
    ForgetReport report;
    TextTest isIn; // whether a text has some of it
};

// Forgetting for good, at the owner's or the user's own word; and hiding for a week, at an agent's.
class ForgetService
{
public:
    struct Parts
    {
        const Home &home;
        const Clock &clock;
        const CancellationToken &shutdown;
        bool lasting;
        CoreEvents &events;
        Store &store;
        JobQueue &jobs;
        EmbeddingIndex &embedding;
        const AgentRegistry &agents;
        Workspace &workspace;
        NoteWriter &notes;
        Learner &learner;
        Forgetter &forgetter;
        Remask &remask;
        ForgetUndo::Parts undo;
    };

    ForgetService(const Parts &parts, BackupService &backups);

    Result<ForgetReport> forget(const ForgetRequest &request);
    // The turns that the user has asked not to be remembered.
    Result<> forgetUnwantedTurns();
    Result<> maskStoredSecrets(const CancellationToken &cancellation);

    Result<Hiding> hide(const SessionHeader &caller, const ForgetRequest &request);
    [[nodiscard]] std::vector<HiddenThing> hidden() const;
    Result<> undo(qint64 id);
    Result<> destroy(qint64 id);

    // What is due at each start and from time to time, also what a crash has left undone.
    Result<> catchUp();

private:
    Result<> destroyHiddenIn(const ForgetPlan &plan);
    Result<> scrubBackups();
    Result<QStringList> outsideCopies(const TextTest &isIn);
    void announce();

    Parts m_parts;
    BackupService &m_backups;
    std::mutex m_mutex; // so that what an agent's forgetting has changed can be told from another's
};

} // namespace mos
