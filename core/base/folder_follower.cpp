#include "base/folder_follower.h"

#include <QElapsedTimer>
#include <QThread>

namespace mos {

namespace {

constexpr size_t filesPerTransaction = 60;
constexpr int saveMs = 100;

} // namespace

std::chrono::milliseconds FolderFollower::restAfter(std::chrono::milliseconds rescanTook)
{
    using namespace std::chrono_literals;
    return std::clamp<std::chrono::milliseconds>(400 * rescanTook, 30s, 2min);
}

void FolderFollower::rescan()
{
    const std::scoped_lock lock(m_mutex);
    m_due.everything = m_due.wasAskedFor = true;
    m_loop.wake();
    m_loop.retryNow();
}

void FolderFollower::collectChanges()
{
    const std::scoped_lock lock(m_mutex);
    const QStringList folders = m_folders();
    const FolderWatch::Changes changes = m_watch.take(folders);
    m_due.everything = std::exchange(m_watched, folders) != folders || changes.unknown || m_due.everything;
    const QString rules = m_rules();
    m_due.everything = std::exchange(m_followedRules, rules) != rules || m_due.everything;
    m_due.paths.unite(changes.paths);
    if (m_due.everything || !m_due.paths.isEmpty())
        m_loop.wake();
}

bool FolderFollower::isBusy()
{
    collectChanges();
    const bool wasBusy = m_loop.isBusy();
    if (!wasBusy) // a scan that has just ended may have found more folders
        collectChanges();
    return wasBusy || m_loop.isBusy();
}

void FolderFollower::waitUntilCurrent(QDeadlineTimer deadline)
{
    while (isBusy() && !deadline.hasExpired())
        QThread::usleep(500);
}

QString FolderFollower::error() const
{
    const std::scoped_lock lock(m_mutex);
    return m_error;
}

std::unique_lock<std::mutex> FolderFollower::lockFiles()
{
    ++m_waitingForFiles;
    std::unique_lock lock(m_files);
    --m_waitingForFiles;
    return lock;
}

Result<> FolderFollower::inParts(size_t count, const CancellationToken &cancellation,
                                 const std::function<Result<>(size_t, size_t)> &read)
{
    for (size_t first = 0; first < count; first += filesPerTransaction) {
        if (cancellation.isCancelled())
            return interrupted();
        while (m_waitingForFiles > 0) // a mutex alone would let a long scan starve them
            QThread::usleep(200);
        const std::scoped_lock lock(m_files);
        if (auto done = read(first, std::min(first + filesPerTransaction, count)); !done)
            return done;
    }
    return {};
}

void FolderFollower::allowForSave()
{
    QThread::msleep(saveMs);
}

Result<bool> FolderFollower::step(const CancellationToken &cancellation)
{
    collectChanges();
    std::unique_lock lock(m_mutex);
    Work work = std::exchange(m_due, {});
    const bool isRoutine = !work.everything && m_nextRescan.hasExpired();
    work.everything = work.everything || isRoutine;
    lock.unlock();
    QElapsedTimer timer;
    timer.start();
    const Result<> done = work.everything || !work.paths.isEmpty() ? m_scan(work, cancellation) : Result<>();
    collectChanges();
    lock.lock();
    if (work.everything)
        m_nextRescan = QDeadlineTimer(restAfter(std::chrono::milliseconds(isRoutine ? timer.elapsed() : 0)));
    m_due.everything = m_due.everything || !done;
    m_error = done ? QString() : done.error().message;
    return done ? Result(false) : done.error();
}

} // namespace mos
