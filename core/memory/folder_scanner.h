#pragma once

#include "platform/folder_watch.h"
#include "runtime/background_task.h"
#include "runtime/fair_mutex.h"
#include "store/store.h"

#include <QDeadlineTimer>
#include <QSocketNotifier>

namespace mos {

// Keeps the Markdown files of some folders in the index as they are on disk. It scans whenever files change, and all of
// them now and then for what no watcher hears. Thread-safe. A subclass must call stop() in its destructor.
class FolderScanner
{
public:
    explicit FolderScanner(Store &store);
    virtual ~FolderScanner() = default;
    Q_DISABLE_COPY_MOVE(FolderScanner)

    virtual void start() { m_task.start(); }
    void stop() { m_task.stop(); }
    void rescan();
    // Its folders or rules may have changed.
    void poll() { m_task.poll(); }
    // Whether a change that has been made is still to be read.
    bool isBusy();
    // So that a file that has just been saved is seen. By default, a long scan is not waited for.
    void waitUntilCurrent(QDeadlineTimer deadline = QDeadlineTimer(3000));
    template <typename Work>
    CallResult<Work, Database &> readCurrent(const Work &work)
    {
        waitUntilCurrent();
        return m_store.read(work);
    }

    // Fails while a folder that had records is away, as a drive that is not mounted is.
    virtual Result<> checkPresent() const = 0;
    // Why the last scan failed or left a folder out; empty if all is well.
    [[nodiscard]] QString error() const;

    // Hold this from before a file is changed until the change has been taken in.
    [[nodiscard]] std::unique_lock<FairMutex> lockFiles() { return std::unique_lock(m_files); }
    // Longer for a large folder, so that an idle host stays idle.
    static std::chrono::milliseconds restAfter(std::chrono::milliseconds rescanTook);

protected:
    struct Work
    {
        QSet<QString> paths;
        bool everything = false;
        bool wasAskedFor = false;
        bool wasPutOff = false;
    };

    // These two are asked often, from any thread. A change in either starts a whole scan.
    [[nodiscard]] virtual QStringList watched() const = 0;
    [[nodiscard]] virtual QString rules() const { return {}; }
    virtual Result<> scan(const Work &work, const CancellationToken &cancellation) = 0;

    // Calls `read` on each part of `count` files with the lock held, and lets others in between.
    Result<> inParts(size_t count, const CancellationToken &cancellation,
                     const std::function<Result<>(size_t first, size_t last)> &read);

    // Files that are gone come last, by when one that has only moved has been met at its new place.
    template <typename Files>
    Result<> readChanged(Files files, const auto &exists, const auto &isIndexed, const auto &read,
                         const CancellationToken &cancellation)
    {
        const auto gone = std::ranges::stable_partition(files, exists);
        const auto losesAny = [&](Database &db) {
            return std::ranges::any_of(gone, std::bind_front(isIndexed, std::ref(db)));
        };
        if (m_store.read(losesAny).valueOr(true))
            allowForSave();
        return inParts(static_cast<size_t>(files.size()), cancellation, [&](size_t first, size_t last) {
            Files part(files.begin() + static_cast<ptrdiff_t>(first), files.begin() + static_cast<ptrdiff_t>(last));
            if (!std::ranges::all_of(part, exists) && putsOffRemovals())
                part.erase(std::ranges::stable_partition(part, exists).begin(), part.end());
            return read(part);
        });
    }

    [[nodiscard]] Store &store() const { return m_store; }

private:
    static void allowForSave();
    bool putsOffRemovals();
    void collectChanges();
    Result<bool> step(const CancellationToken &cancellation);

    Store &m_store;
    FairMutex m_files;
    mutable std::mutex m_mutex;
    QStringList m_watched;
    QString m_followedRules;
    Work m_due{.paths = {}, .everything = true};
    Work m_inHand;
    QDeadlineTimer m_nextRescan;
    QString m_error;
    FolderWatch m_watch;
    std::atomic<bool> m_hasHeard = false; // and the notifier is off until the changes are taken
    BackgroundTask m_task{[this](const CancellationToken &cancellation) { return step(cancellation); }};
    OnLoop<QSocketNotifier> m_notifier;
};

} // namespace mos
