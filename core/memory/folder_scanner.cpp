#include "memory/folder_scanner.h"

#include "runtime/path_watch.h"

#include <QElapsedTimer>
#include <QThread>

namespace mos {

namespace {

constexpr size_t filesPerTransaction = 60;
constexpr int saveMs = 100;

} // namespace

FolderScanner::FolderScanner(Store &store)
    : m_store(store), m_notifier([this] {
          return newNotifier(m_watch, [this] {
              m_hasHeard = true;
              m_task.wake();
          });
      })
{}

std::chrono::milliseconds FolderScanner::restAfter(std::chrono::milliseconds rescanTook)
{
    using namespace std::chrono_literals;
    return std::clamp<std::chrono::milliseconds>(4000 * rescanTook, 30s, 10min);
}

void FolderScanner::rescan()
{
    const std::scoped_lock lock(m_mutex);
    m_due.everything = m_due.wasAskedFor = true;
    m_task.restart(); // a scan that is under way may yet fail, and this one must not wait for its back-off
}

void FolderScanner::collectChanges()
{
    const std::scoped_lock lock(m_mutex);
    const QStringList folders = watched();
    const FolderWatch::Changes changes = m_watch.take(folders);
    if (m_hasHeard.exchange(false))
        m_notifier.post([](QSocketNotifier &notifier) { notifier.setEnabled(true); });
    m_due.everything = std::exchange(m_watched, folders) != folders || changes.unknown || m_due.everything;
    const QString inForce = rules();
    m_due.everything = std::exchange(m_followedRules, inForce) != inForce || m_due.everything;
    m_due.paths.unite(changes.paths);
    if (m_due.everything || !m_due.paths.isEmpty())
        m_task.wake();
}

bool FolderScanner::isBusy()
{
    collectChanges();
    const bool wasBusy = m_task.isBusy();
    if (!wasBusy) // a scan that has just ended may have found more folders
        collectChanges();
    return wasBusy || m_task.isBusy();
}

void FolderScanner::waitUntilCurrent(QDeadlineTimer deadline)
{
    while (isBusy() && !deadline.hasExpired())
        m_task.waitUntilIdle(deadline);
}

QString FolderScanner::error() const
{
    if (const auto present = checkPresent(); !present)
        return present.error().message;
    const std::scoped_lock lock(m_mutex);
    return m_error;
}

Result<> FolderScanner::inParts(size_t count, const CancellationToken &cancellation,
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

// Some editors remove a file before they write it again.
void FolderScanner::allowForSave()
{
    QThread::msleep(saveMs); // a sleep, since nothing tells that an editor will not write the file again
}

// A file that is missing may have been renamed since this scan began. Then the next scan is to see both names at once,
// so that it stays the same record. Only once, or a busy folder would never lose a file.
bool FolderScanner::putsOffRemovals()
{
    collectChanges();
    const std::scoped_lock lock(m_mutex);
    if (m_inHand.wasPutOff || (m_due.paths.isEmpty() && !m_due.everything))
        return false;
    m_due.paths.unite(m_inHand.paths);
    m_due.everything = m_due.everything || m_inHand.everything;
    m_due.wasPutOff = true;
    return true;
}

Result<bool> FolderScanner::step(const CancellationToken &cancellation)
{
    collectChanges();
    std::unique_lock lock(m_mutex);
    Work work = std::exchange(m_due, {});
    const bool isRoutine = !work.everything && m_nextRescan.hasExpired();
    work.everything = work.everything || isRoutine;
    m_inHand = work;
    lock.unlock();
    QElapsedTimer timer;
    timer.start();
    const Result<> done = work.everything || !work.paths.isEmpty() ? scan(work, cancellation) : Result<>();
    collectChanges();
    lock.lock();
    if (work.everything)
        m_nextRescan = QDeadlineTimer(restAfter(std::chrono::milliseconds(isRoutine ? timer.elapsed() : 0)));
    m_task.pollAt(m_nextRescan);
    m_due.everything = m_due.everything || !done;
    if (!cancellation.isCancelled())
        m_error = done ? QString() : done.error().message;
    return done ? Result(false) : done.error();
}

} // namespace mos
