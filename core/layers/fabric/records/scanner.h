#pragma once

#include "base/settings.h"
#include "layers/fabric/records/folders.h"
#include "memory/folder_scanner.h"
#include "search/passage_index.h"

#include <QElapsedTimer>

#include <set>

namespace mos {

// Keeps the entries in the index as they are on disk, whoever changes them. Thread-safe.
class FabricScanner : public FolderScanner
{
public:
    // `changed` is called from any thread.
    FabricScanner(Store &store, PassageIndex &index, const Settings &settings, Home home,
                  std::function<void()> changed);

    ~FabricScanner() override { stop(); }
    Q_DISABLE_COPY_MOVE(FabricScanner)

    void start() override;

    [[nodiscard]] FabricFolders folders() const;
    Result<> checkPresent(Place place) const;
    Result<> checkPresent() const override { return checkPresent(Place::Chosen); }
    // The files that are not in the index.
    [[nodiscard]] std::vector<FileProblem> skipped() const;

    // With the lock on the files held.
    Result<> read(const FabricFolders &folders, const std::vector<EntryFile> &files);

    // Of the folder that fabric.path named when it was last read. Returns the one that was noted.
    static QString exchangeKnownFolder(Database &db, const QString &identity);

private:
    struct Skipped
    {
        qint64 stamp = 0;
        QString why; // empty if it was forgotten
    };

    [[nodiscard]] QStringList watched() const override { return folders().all(); }
    Result<> scan(const Work &work, const CancellationToken &cancellation) override;
    Result<std::vector<EntryFile>> findChanged(const FabricFolders &folders);

    Result<> rememberFolder(const FabricFolders &folders);

    PassageIndex &m_index;
    const Settings &m_settings;
    Home m_home;
    std::function<void()> m_changed;
    mutable std::mutex m_mutex;
    std::map<EntryFile, Skipped> m_skipped;
};

} // namespace mos
