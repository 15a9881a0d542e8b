#pragma once

#include "base/scope.h"
#include "providers/chat_usage.h"
#include "upkeep/schedule.h"
#include "upkeep/upkeep.h"

namespace mos {

struct Core;

struct ArchivedItem
{
    Source source = Source::Facts;
    qint64 id = 0;
    QString text;
    double time = 0; // when it was first said or written
    Scope scope;
};

struct JobOverview
{
    std::vector<Job> jobs;
    std::vector<Schedule::Status> schedule;
};

// Upkeep, its archive and the background jobs, for the owner.
class UpkeepService
{
public:
    explicit UpkeepService(Core &core) : m_core(core) {}

    Result<UpkeepReport> run(UpkeepTask task, bool dryRun);

    // Newest first, of every scope.
    Result<std::vector<ArchivedItem>> archive(int limit);
    // These two return the id of a change that can be undone, or 0 if nothing changed.
    Result<qint64> setArchived(Source source, qint64 id, bool archived);
    Result<qint64> setPinned(qint64 factId, bool pinned);

    Result<JobOverview> jobs(int limit);
    Result<std::vector<std::pair<QDate, ChatUsage>>> modelUsage(int days);

private:
    Core &m_core;
};

} // namespace mos
