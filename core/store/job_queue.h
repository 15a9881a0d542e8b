#pragma once

#include "base/clock.h"
#include "runtime/background_task.h"
#include "store/store.h"

#include <QHash>
#include <QJsonObject>

#include <atomic>
#include <map>

namespace mos {

struct Job
{
    enum class State { Pending, Done, Failed, Cancelled };

    qint64 id = 0;
    QString kind;
    QJsonObject payload;
    QJsonObject progress; // the handler's own; what it last saved
    State state = State::Pending;
    int attempts = 0;
    QString error;
    double time = 0; // when it was queued, or is or was to be tried again
};

QString jobStateName(Job::State state);
Job::State jobStateNamed(const QString &name);

// A job as its handler sees it.
class RunningJob
{
public:
    explicit RunningJob(Job job) : m_job(std::move(job)) {}

    [[nodiscard]] const Job &job() const { return m_job; }

    // The handler then returns Interrupted, and is called again later unless the job was cancelled.
    [[nodiscard]] bool shouldStop() const { return m_stop; }
    void requestStop() { m_stop = true; }
    // The work has come further, so failures before now no longer count towards giving up.
    void noteProgress() { m_job.attempts = 0; }
    [[nodiscard]] bool isLastTry() const;

    // Call it in the transaction whose work it describes, so that a crash cannot part the two.
    // Fails if the job has been cancelled, and that work should then be rolled back.
    Result<> saveProgress(Database &db, const QJsonObject &progress) const;

private:
    Job m_job;
    std::atomic<bool> m_stop = false;
};

// Background work that survives a restart. A handler may be run again at any point, so it must be idempotent.
// Transient errors are retried with backoff; other errors, and the last retry's, leave the job in the failed list.
class JobQueue
{
public:
    using Handler = std::function<Result<>(RunningJob &)>;

    struct Counts
    {
        qint64 pending = 0; // due or running; not those that wait for a retry
        qint64 failed = 0;
        QString lastError;
    };

    JobQueue(Store &store, Clock clock);
    ~JobQueue() { stop(); }
    Q_DISABLE_COPY_MOVE(JobQueue)

    // Jobs of one kind run one at a time, oldest first; one that waits for a retry is passed over. Set all handlers
    // before start().
    void setHandler(const QString &kind, const Handler &handler) { m_handlers.insert(kind, handler); }
    void start();
    void stop();

    // Joins an equal job that is already pending. The first form is for work that belongs to a transaction: call
    // wake() after its commit.
    qint64 enqueue(Database &db, const QString &kind, const QJsonObject &payload = {});
    Result<qint64> enqueue(const QString &kind, const QJsonObject &payload = {});
    void wake();

    Result<> cancel(qint64 id) { return end(id, "cancelled"); }
    // For one whose work the caller has done itself.
    Result<> markDone(qint64 id) { return end(id, "done"); }
    // With an id of 0, all of them.
    Result<> retryFailed(qint64 id = 0);
    Result<> dismissFailed(qint64 id = 0);
    Result<Job> find(qint64 id);
    static std::vector<Job> pending(Database &db, const QString &kind);
    // The failed ones, then the pending ones, then the latest of the others.
    static std::vector<Job> latest(Database &db, int limit);
    static bool hasFailedSince(Database &db, const QString &kind, double time);
    Counts counts(Database &db) const;

private:
    Result<> end(qint64 id, std::string_view state);
    Result<bool> runNext(BackgroundTask &worker);
    std::shared_ptr<RunningJob> claimNext(double &nextDue);
    Result<> record(const Job &job, const Result<> &outcome);

    Store &m_store;
    Clock m_clock;
    QHash<QString, Handler> m_handlers;

    std::mutex m_mutex;
    std::map<QString, std::shared_ptr<RunningJob>> m_running; // by kind
    bool m_stopping = false;
    std::deque<BackgroundTask> m_workers;
};

} // namespace mos
