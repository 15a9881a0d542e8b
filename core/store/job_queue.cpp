#include "store/job_queue.h"

#include "base/names.h"
#include "platform/process.h"

#include <QJsonDocument>

#include <cmath>

namespace mos {
namespace {

constexpr size_t workerCount = 2;
constexpr int maxAttempts = 5;
constexpr double firstRetrySeconds = 2;
constexpr double maxSleepSeconds = 60;
constexpr double keepEndedSeconds = 7 * secondsPerDay;

const std::string selectJob = "SELECT id, kind, payload, progress, state, attempts, error, due_at FROM jobs ";
const Names<Job::State> stateNames = {"pending", "done", "failed", "cancelled"};

Result<> checkFound(qint64 failedId, qint64 rows)
{
    return failedId == 0 || rows > 0 ? Result<>() : notFound(QObject::tr("There is no failed job %1.").arg(failedId));
}

Job readJob(const Rows &row)
{
    return {row.integer(0),
            row.text(1),
            QJsonDocument::fromJson(row.bytes(2)).object(),
            QJsonDocument::fromJson(row.bytes(3)).object(),
            jobStateNamed(row.text(4)),
            static_cast<int>(row.integer(5)),
            row.text(6),
            row.real(7)};
}

} // namespace

QString jobStateName(Job::State state)
{
    return stateNames[state];
}

Job::State jobStateNamed(const QString &name)
{
    return stateNames.read(name);
}

bool RunningJob::isLastTry() const
{
    return m_job.attempts + 1 >= maxAttempts;
}

Result<> RunningJob::saveProgress(Database &db, const QJsonObject &progress) const
{
    if (db.run("UPDATE jobs SET progress = ? WHERE id = ? AND state = 'pending'", jsonText(progress), m_job.id) == 0)
        return interrupted();
    return {};
}

JobQueue::JobQueue(Store &store, Clock clock) : m_store(store), m_clock(std::move(clock))
{
    for (size_t number = 0; number < workerCount; ++number)
        m_workers.emplace_back([this, number](const CancellationToken &) { return runNext(m_workers[number]); });
}

void JobQueue::start()
{
    for (BackgroundTask &worker : m_workers)
        worker.start();
}

void JobQueue::stop()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_stopping = true;
        for (const auto &[kind, running] : m_running)
            running->requestStop();
    }
    for (BackgroundTask &worker : m_workers)
        worker.stop();
}

qint64 JobQueue::enqueue(Database &db, const QString &kind, const QJsonObject &payload)
{
    const std::string encoded = jsonText(payload);
    const double now = m_clock();
    // A new try takes the place of a failed one.
    db.run("DELETE FROM jobs WHERE (state IN ('done', 'cancelled') AND due_at < ?) "
           "OR (state = 'failed' AND kind = ? AND payload = ?)",
           now - keepEndedSeconds, kind, encoded);
    if (const auto id =
            db.integer("SELECT id FROM jobs WHERE state = 'pending' AND kind = ? AND payload = ?", kind, encoded)) {
        db.run("UPDATE jobs SET due_at = min(due_at, ?), error = NULL WHERE id = ?", now, *id);
        return *id;
    }
    return db.insert("INSERT INTO jobs (kind, payload, due_at) VALUES (?, ?, ?)", kind, encoded, now);
}

Result<qint64> JobQueue::enqueue(const QString &kind, const QJsonObject &payload)
{
    auto id = m_store.write(Priority::Hook, [&](Database &db) { return enqueue(db, kind, payload); });
    wake();
    return id;
}

void JobQueue::wake()
{
    for (BackgroundTask &worker : m_workers) {
        worker.wake();
        worker.retryNow();
    }
}

Result<> JobQueue::end(qint64 id, std::string_view state)
{
    auto ended = m_store.write(Priority::Hook, [&](Database &db) {
        db.run("UPDATE jobs SET state = ? WHERE id = ? AND state = 'pending'", state, id);
    });
    const std::scoped_lock lock(m_mutex);
    for (const auto &[kind, running] : m_running) {
        if (running->job().id == id)
            running->requestStop();
    }
    return ended;
}

Result<> JobQueue::retryFailed(qint64 id)
{
    auto queued = m_store.write(Priority::Hook, [&](Database &db) {
        return checkFound(
            id,
            db.run(
                "UPDATE jobs SET state = 'pending', attempts = 0, error = NULL WHERE state = 'failed' AND ? IN (0, id)",
                id));
    });
    wake();
    return queued;
}

Result<> JobQueue::dismissFailed(qint64 id)
{
    return m_store.write(Priority::Hook, [&](Database &db) {
        return checkFound(id, db.run("DELETE FROM jobs WHERE state = 'failed' AND ? IN (0, id)", id));
    });
}

Result<Job> JobQueue::find(qint64 id)
{
    return m_store.read([&](Database &db) -> Result<Job> {
        Rows rows = db.query(selectJob + "WHERE id = ?", id);
        if (!rows.next())
            return notFound(QObject::tr("There is no job %1.").arg(id));
        return readJob(rows);
    });
}

std::vector<Job> JobQueue::pending(Database &db, const QString &kind)
{
    return readAll(db.query(selectJob + "WHERE state = 'pending' AND kind = ? ORDER BY id", kind), readJob);
}

std::vector<Job> JobQueue::latest(Database &db, int limit)
{
    return readAll(db.query(selectJob + "ORDER BY state != 'failed', state != 'pending', id DESC LIMIT ?", limit),
                   readJob);
}

bool JobQueue::hasFailedSince(Database &db, const QString &kind, double time)
{
    return db.integer("SELECT 1 FROM jobs WHERE state = 'failed' AND kind = ? AND due_at > ?", kind, time).has_value();
}

JobQueue::Counts JobQueue::counts(Database &db) const
{
    Rows rows = db.query("SELECT total(state = 'pending' AND (attempts = 0 OR due_at <= ?)), total(state = 'failed'), "
                         "(SELECT error FROM jobs WHERE state IN ('pending', 'failed') AND error IS NOT NULL "
                         " ORDER BY id DESC) FROM jobs",
                         m_clock());
    rows.next();
    return {rows.integer(0), rows.integer(1), rows.text(2)};
}

std::shared_ptr<RunningJob> JobQueue::claimNext(double &nextDue)
{
    const auto claimed = m_store.read([&](Database &db) -> std::shared_ptr<RunningJob> {
        for (Rows rows = db.query(selectJob + "WHERE state = 'pending' ORDER BY id"); rows.next();) {
            Job job = readJob(rows);
            if (m_running.contains(job.kind))
                continue;
            if (job.attempts == 0 || job.time <= m_clock()) {
                auto &slot = m_running[job.kind];
                return slot = std::make_shared<RunningJob>(std::move(job));
            }
            nextDue = std::min(nextDue, job.time);
        }
        return nullptr;
    });
    return claimed.valueOr(nullptr);
}

Result<bool> JobQueue::runNext(BackgroundTask &worker)
{
    double nextDue = m_clock() + maxSleepSeconds;
    std::unique_lock lock(m_mutex);
    const auto running = m_stopping ? nullptr : claimNext(nextDue);
    lock.unlock();
    if (!running) {
        worker.pollAt(inSeconds(nextDue - m_clock()));
        return false;
    }
    const Job &job = running->job();
    const Handler handler = m_handlers.value(job.kind);
    const auto recorded =
        record(job, handler ? handler(*running) : invalidInput(QObject::tr("Unknown kind of job %1.").arg(job.kind)));
    platform::releaseFreedMemory();
    lock.lock();
    m_running.erase(job.kind);
    return recorded ? Result(true) : recorded.error(); // the job is then still pending, as on a full disk
}

Result<> JobQueue::record(const Job &job, const Result<> &outcome)
{
    if (!outcome && outcome.error().code == ErrorCode::Interrupted)
        return {};
    if (!outcome)
        qWarning("The job %s failed: %s", qPrintable(job.kind), qPrintable(outcome.error().message));
    return m_store.write(Priority::Bulk, [&](Database &db) {
        if (outcome) {
            db.run("UPDATE jobs SET state = 'done', error = NULL WHERE id = ? AND state = 'pending'", job.id);
            return;
        }
        const bool retry = outcome.error().isTransient() && job.attempts + 1 < maxAttempts;
        db.run("UPDATE jobs SET state = ?, attempts = ?, error = ?, due_at = ? "
               "WHERE id = ? AND state = 'pending'",
               std::string_view(retry ? "pending" : "failed"), job.attempts + 1, outcome.error().message,
               m_clock() + std::max(firstRetrySeconds * std::pow(4, job.attempts), outcome.error().retryAfterSeconds),
               job.id);
    });
}

} // namespace mos
