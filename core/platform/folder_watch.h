#pragma once

#include <QHash>
#include <QSet>
#include <QStringList>

namespace mos {

// Hears of the files that are saved, moved or removed in some folders, not in their subfolders. Unlike
// QFileSystemWatcher it names the file, sees a write in place, and can be asked at any time. It hears nothing if the
// system has no watches left, or of another machine's writes, so rescan now and then. For one thread at a time.
class FolderWatch
{
public:
    struct Changes
    {
        QSet<QString> paths;
        bool unknown = false; // anything may have changed
    };

    FolderWatch();
    ~FolderWatch();
    Q_DISABLE_COPY_MOVE(FolderWatch)

    // All that has happened until now. From here on these folders are watched, as far as they exist.
    Changes take(const QStringList &folders);

    // Readable when there is something to take. -1 if the system has no watches left.
    [[nodiscard]] int descriptor() const { return m_events; }
    // False if the last take() found no watch left for one of its folders.
    [[nodiscard]] bool hearsAll() const { return m_hearsAll; }

private:
    int m_events;
    bool m_hearsAll = true;
    QHash<int, QString> m_folders;
};

} // namespace mos
