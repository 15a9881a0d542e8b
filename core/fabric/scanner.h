#pragma once

#include "base/settings.h"
#include "fabric/folders.h"
#include "index/passage_index.h"
#include "runtime/folder_follower.h"

#include <QElapsedTimer>

#include <set>

namespace mos {

// Keeps the entries in the index as they are on disk, whoever changes them. Thread-safe.
class FabricScanner
{
public:
    // `changed` is called from any thread.
    FabricScanner(Store &store, PassageIndex &index, const Settings &settings, Home home,
                  std::function<void()> changed);

    void start();
    FolderFollower &follower() { return m_follower; }

    [[nodiscard]] FabricFolders folders() const;
    // Fails while a folder that had entries is away, as a drive that is not mounted is.
    Result<> checkPresent(Place place) const;
    // Why the last scan failed or left the chosen folder out; empty if it did not.
    [[nodiscard]] QString error() const;
    // The files that are not in the index.
    [[nodiscard]] std::vector<FileProblem> skipped() const;

    // With the follower's lock on the files held.
    Result<> read(const FabricFolders &folders, const std::vector<EntryFile> &files);

    // Of the folder that fabric.path named when it was last read. Returns the one that was noted.
    static QString exchangeKnownFolder(Database &db, const QString &identity);

private:
    struct Skipped
    {
        qint64 stamp = 0;
        QString why; // empty if it was forgotten
    };

    Result<> scan(const FolderFollower::Work &work, const CancellationToken &cancellation);
    Result<std::vector<EntryFile>> findChanged(const FabricFolders &folders);

    Result<> rememberFolder(const FabricFolders &folders);

    Store &m_store;
    PassageIndex &m_index;
    const Settings &m_settings;
    Home m_home;
    std::function<void()> m_changed;
    mutable std::mutex m_mutex;
    std::map<EntryFile, Skipped> m_skipped;
    FolderFollower m_follower;
};

} // namespace mos
