#include "runtime/folder_follower.h"

#include <QElapsedTimer>
#include <QThread>

namespace mos {

namespace {

constexpr size_t filesPerTransaction = 60;
constexpr int saveMs = 100;

} // namespace

FolderFollower::FolderFollower(std::function<QStringList()> folders, Scan scan, std::function<QString()> rules)
    : m_folders(std::move(folders)), m_scan(std::move(scan)), m_rules(std::move(rules)), m_notifier([this] {
          auto *notifier = new QSocketNotifier(m_watch.descriptor(), QSocketNotifier::Read);
          QObject::connect(notifier, &QSocketNotifier::activated, [this, notifier] {
              notifier->setEnabled(false);
              m_hasHeard = true;
              m_task.wake();
          });
          return notifier;
      })
{}

std::chrono::milliseconds FolderFollower::restAfter(std::chrono::milliseconds rescanTook)
{
    using namespace std::chrono_literals;
    return std::clamp<std::chrono::milliseconds>(400 * rescanTook, 30s, 2min);
}

void FolderFollower::rescan()
{
    const std::scoped_lock lock(m_mutex);
    m_due.everything = m_due.wasAskedFor = true;
    m_task.wake();
    m_task.retryNow();
}

void FolderFollower::collectChanges()
{
    const std::scoped_lock lock(m_mutex);
    const QStringList folders = m_folders();
    const FolderWatch::Changes changes = m_watch.take(folders);
    if (m_hasHeard.exchange(false))
        m_notifier.post([](QSocketNotifier &notifier) { notifier.setEnabled(true); });
    m_due.everything = std::exchange(m_watched, folders) != folders || changes.unknown || m_due.everything;
    const QString rules = m_rules();
    m_due.everything = std::exchange(m_followedRules, rules) != rules || m_due.everything;
    m_due.paths.unite(changes.paths);
    if (m_due.everything || !m_due.paths.isEmpty())
        m_task.wake();
}

bool FolderFollower::isBusy()
{
    collectChanges();
    const bool wasBusy = m_task.isBusy();
    if (!wasBusy) // a scan that has just ended may have found more folders
        collectChanges();
    return wasBusy || m_task.isBusy();
}

void FolderFollower::waitUntilCurrent(QDeadlineTimer deadline)
{
    while (isBusy() && !deadline.hasExpired())
        m_task.waitUntilIdle(deadline);
}

QString FolderFollower::error() const
{
    const std::scoped_lock lock(m_mutex);
    return m_error;
}

Result<> FolderFollower::inParts(size_t count, const CancellationToken &cancellation,
                                 const std::function<Result<>(size_t, size_t)> &read)
{
    for (size_t first = 0; first < count; first += filesPerTransaction) {
        if (cancellation.isCancelled())
            return interrupted();
        const std::scoped_lock lock(m_files);
        if (auto done = read(first, std::min(first + filesPerTransaction, count)); !done)
            return done;
    }
    return {};
}

void FolderFollower::allowForSave()
{
    QThread::msleep(saveMs); // a sleep, since nothing tells that an editor will not write the file again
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
