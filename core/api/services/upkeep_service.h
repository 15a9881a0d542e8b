#pragma once

#include "automation/upkeep/upkeep.h"
#include "base/scope.h"
#include "memory/forward.h"
#include "providers/chat_usage.h"
#include "store/schedule.h"

namespace mos {

struct ArchivedItem
{
    Source source = noSource;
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
    struct Parts
    {
        const CancellationToken &shutdown;
        Store &store;
        FactStore &facts;
        Upkeep &upkeep;
        Schedule &schedule;
    };

    explicit UpkeepService(const Parts &parts) : m_parts(parts) {}

    Result<UpkeepReport> run(UpkeepTask task, bool dryRun);

    // Newest first, of every scope.
    Result<std::vector<ArchivedItem>> archive(int limit);
    // These two return the id of a change that can be undone, or 0 if nothing changed.
    Result<qint64> setArchived(Source source, qint64 id, bool archived);
    Result<qint64> setPinned(qint64 factId, bool pinned);

    Result<JobOverview> jobs(int limit);
    Result<std::vector<std::pair<QDate, ChatUsage>>> modelUsage(int days);

private:
    Parts m_parts;
};

} // namespace mos
