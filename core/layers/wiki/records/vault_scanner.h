#pragma once

#include "base/settings.h"
#include "layers/wiki/records/page.h"
#include "layers/wiki/records/vault.h"
#include "memory/folder_scanner.h"
#include "search/passage_index.h"
#include "store/tombstones.h"

namespace mos {

// Keeps the pages in the index as they are on disk, whoever changes them. It writes to no page. Thread-safe.
class VaultScanner : public FolderScanner
{
public:
    // `otherFolders` gives those of other layers, which may lie in the vault. Both functions are called from any
    // thread.
    VaultScanner(Store &store, PassageIndex &index, const Settings &settings, Home home,
                 std::function<QStringList()> otherFolders, std::function<void()> changed);

    ~VaultScanner() override { stop(); }
    Q_DISABLE_COPY_MOVE(VaultScanner)

    void start() override;

    [[nodiscard]] Vault vault() const;
    Result<> checkPresent() const override;
    // What is in the vault and not in the index.
    [[nodiscard]] std::vector<FileProblem> skipped() const;
    // Of those, the pages that would be there if they could be read.
    [[nodiscard]] std::vector<FileProblem> unreadable() const;

    // With the lock on the files held.
    Result<> read(const Vault &vault, const QStringList &files, const QSet<QString> &keptIfMissing = {});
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

    [[nodiscard]] QStringList watched() const override;
    [[nodiscard]] QString rules() const override;
    Result<> scan(const Work &work, const CancellationToken &cancellation) override;
    Result<QStringList> findChanged(const Vault &vault, bool byContent);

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
};

} // namespace mos
