#pragma once

#include "runtime/background_task.h"
#include "store/job_queue.h"

namespace mos {

// Queues the jobs that recur. Each is due by the time of its last run, which is stored, so one that was missed while
// the machine was off runs once at the next start.
class Schedule
{
public:
    struct Entry
    {
        QString job;
        std::function<double()> periodSeconds; // 0 while it is switched off
        std::function<bool(Database &)> isWanted{};
    };
    struct Status
    {
        QString job;
        double lastRun = 0; // 0 for never
        double due = 0;     // 0 while it is switched off
    };

    Schedule(Store &store, JobQueue &jobs, Clock clock, std::vector<Entry> entries);

    // `tick` is called before each look at what is due.
    void start(std::function<void()> tick)
    {
        m_tick = std::move(tick);
        m_task.start();
    }
    void stop() { m_task.stop(); }
    Result<> queueWhatIsDue();
    std::vector<Status> standings(Database &db) const;

private:
    Store &m_store;
    JobQueue &m_jobs;
    Clock m_clock;
    std::vector<Entry> m_entries;
    std::function<void()> m_tick;
    BackgroundTask m_task;
};

void noteRun(Database &db, const QString &job, double time);

} // namespace mos
