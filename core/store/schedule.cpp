#include "store/schedule.h"

namespace mos {

namespace {

constexpr double tickSeconds = 60;
constexpr const char *beginningKey = "schedule_began";

QByteArray keyOf(const QString &job)
{
    return "last_run_" + job.toUtf8();
}

} // namespace

Schedule::Schedule(Store &store, JobQueue &jobs, Clock clock, std::vector<Entry> entries)
    : m_store(store), m_jobs(jobs), m_clock(std::move(clock)), m_entries(std::move(entries)),
      m_task([this](const CancellationToken &) {
          m_tick();
          m_task.pollAt(inSeconds(tickSeconds));
          const auto queued = queueWhatIsDue();
          return queued ? Result(false) : queued.error();
      })
{}

std::vector<Schedule::Status> Schedule::standings(Database &db) const
{
    const double now = m_clock();
    const auto beginning = static_cast<double>(metaValue(db, beginningKey).value_or(static_cast<qint64>(now)));
    std::vector<Status> all;
    for (const Entry &entry : m_entries) {
        const auto last = static_cast<double>(metaValue(db, keyOf(entry.job).constData()).value_or(0));
        const double period = entry.periodSeconds();
        // A new memory has its first runs after a day. A last run in the future means that the clock was wrong.
        const double due = last == 0 ? beginning + std::min<double>(period, secondsPerDay) : last + period;
        all.push_back({entry.job, last, period == 0 ? 0 : (due > now + period + secondsPerDay ? now : due)});
    }
    return all;
}

Result<> Schedule::queueWhatIsDue()
{
    const double now = m_clock();
    bool hasBegun = false;
    QStringList due;
    Result<> done = m_store.read([&](Database &db) {
        hasBegun = metaValue(db, beginningKey).has_value();
        const std::vector<Status> all = standings(db);
        for (size_t at = 0; at < all.size(); ++at) {
            const Entry &entry = m_entries[at];
            if (all[at].due > 0 && all[at].due <= now && JobQueue::pending(db, entry.job).empty() &&
                !JobQueue::hasFailedSince(db, entry.job, now - secondsPerDay) &&
                (!entry.isWanted || entry.isWanted(db)))
                due << entry.job;
        }
    });
    if (!done || (hasBegun && due.isEmpty()))
        return done;
    done = m_store.write(Priority::Bulk, [&](Database &db) {
        if (!hasBegun)
            setMetaValue(db, beginningKey, static_cast<qint64>(now));
        for (const QString &job : std::as_const(due))
            m_jobs.enqueue(db, job);
    });
    m_jobs.wake();
    return done;
}

void noteRun(Database &db, const QString &job, double time)
{
    setMetaValue(db, keyOf(job).constData(), static_cast<qint64>(time));
}

} // namespace mos
