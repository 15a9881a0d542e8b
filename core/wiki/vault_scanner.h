#pragma once

#include "base/settings.h"
#include "index/passage_index.h"
#include "runtime/folder_follower.h"
#include "store/tombstones.h"
#include "wiki/page.h"
#include "wiki/vault.h"

namespace mos {

// Keeps the pages in the index as they are on disk, whoever changes them. It writes to no page. Thread-safe.
class VaultScanner
{
public:
    // `otherFolders` gives those of other layers, which may lie in the vault. Both functions are called from any
    // thread.
    VaultScanner(Store &store, PassageIndex &index, const Settings &settings, Home home,
                 std::function<QStringList()> otherFolders, std::function<void()> changed);

    void start();
    FolderFollower &follower() { return m_follower; }

    [[nodiscard]] Vault vault() const;
    // Fails while a vault that had pages is away, as a drive that is not mounted is.
    Result<> checkPresent() const;
    // Why the last scan failed or did nothing; empty if all is well.
    [[nodiscard]] QString error() const;
    // What is in the vault and not in the index.
    [[nodiscard]] std::vector<FileProblem> skipped() const;
    // Of those, the pages that would be there if they could be read.
    [[nodiscard]] std::vector<FileProblem> unreadable() const;

    // With the follower's lock on the files held.
    Result<> read(const Vault &vault, const QStringList &files);
    // Also those that have not changed, since what is kept of them may have.
    Result<> reread(const QStringList &files);
    // Takes out of these pages what has been forgotten since they were read.
    Result<> censor(const std::vector<qint64> &pageIds);

private:
    struct Refusal
    {
        qint64 stamp = 0;
        QString reason; // empty if it was forgotten
        bool isUnreadable = false;
    };

    [[nodiscard]] QStringList watched() const;
    [[nodiscard]] QString exclusionRules() const;
    Result<> scan(const FolderFollower::Work &work, const CancellationToken &cancellation);
    Result<QStringList> findChanged(const Vault &vault, bool byContent);

    Store &m_store;
    PassageIndex &m_index;
    const Settings &m_settings;
    Home m_home;
    std::function<QStringList()> m_otherFolders;
    std::function<void()> m_changed;
    QElapsedTimer m_sinceHashing;
    mutable std::mutex m_mutex;
    QStringList m_folders;
    std::vector<FileProblem> m_skipped;
    std::map<QString, Refusal> m_refused;
    FolderFollower m_follower;
};

} // namespace mos
