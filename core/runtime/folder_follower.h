#pragma once

#include "platform/folder_watch.h"
#include "runtime/background_task.h"
#include "runtime/fair_mutex.h"

#include <QDeadlineTimer>
#include <QSocketNotifier>

namespace mos {

// Runs a scan whenever files change in some folders, and a whole one now and then for what no watcher hears.
// Thread-safe. Declare it after the members that its functions use.
class FolderFollower
{
public:
    struct Work
    {
        QSet<QString> paths;
        bool everything = false;
        bool wasAskedFor = false;
    };
    using Scan = std::function<Result<>(const Work &, const CancellationToken &)>;

    // `folders` and `rules` are asked often, from any thread. A change in either starts a whole scan.
    FolderFollower(
        std::function<QStringList()> folders, Scan scan, std::function<QString()> rules = [] { return QString(); });
    ~FolderFollower() { stop(); }
    Q_DISABLE_COPY_MOVE(FolderFollower)

    void start() { m_task.start(); }
    void stop() { m_task.stop(); }
    void rescan();
    // Whether a change that has been made is still to be read.
    bool isBusy();
    void waitUntilCurrent(QDeadlineTimer deadline);
    // Why the last scan failed; empty if it did not.
    [[nodiscard]] QString error() const;

    // Hold this from before a file is changed until the change has been taken in.
    [[nodiscard]] std::unique_lock<FairMutex> lockFiles() { return std::unique_lock(m_files); }
    // For a scan: calls `read` on each part of `count` files with that lock held, and lets others in between.
    Result<> inParts(size_t count, const CancellationToken &cancellation,
                     const std::function<Result<>(size_t first, size_t last)> &read);
    // For a scan that has found a file gone: some editors remove one before they write it again.
    static void allowForSave();
    // Longer for a large folder, so that an idle host stays idle.
    static std::chrono::milliseconds restAfter(std::chrono::milliseconds rescanTook);

private:
    void collectChanges();
    Result<bool> step(const CancellationToken &cancellation);

    std::function<QStringList()> m_folders;
    Scan m_scan;
    std::function<QString()> m_rules;
    FairMutex m_files;
    mutable std::mutex m_mutex;
    QStringList m_watched;
    QString m_followedRules;
    Work m_due{.paths = {}, .everything = true};
    QDeadlineTimer m_nextRescan;
    QString m_error;
    FolderWatch m_watch;
    std::atomic<bool> m_hasHeard = false; // and the notifier is off until the changes are taken
    BackgroundTask m_task{[this](const CancellationToken &cancellation) { return step(cancellation); }, 2};
    OnLoop<QSocketNotifier> m_notifier;
};

} // namespace mos
