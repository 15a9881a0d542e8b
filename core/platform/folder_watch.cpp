#include "platform/folder_watch.h"

#include <QFile>

#include <array>
#include <cerrno>
#include <cstring>
#include <sys/inotify.h>
#include <unistd.h>

namespace mos {

FolderWatch::FolderWatch() : m_events(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

FolderWatch::~FolderWatch()
{
    ::close(m_events);
}

FolderWatch::Changes FolderWatch::take(const QStringList &folders)
{
    constexpr quint32 wanted = IN_CLOSE_WRITE | IN_MOVE | IN_DELETE | IN_ATTRIB | IN_CREATE | IN_MOVE_SELF | IN_ONLYDIR;
    Changes changes;
    std::array<char, 4096> buffer{};
    for (ssize_t size = 0; (size = ::read(m_events, buffer.data(), buffer.size())) > 0;) {
        inotify_event event{};
        for (const char *next = buffer.data(); next < buffer.data() + size; next += sizeof event + event.len) {
            std::memcpy(&event, next, sizeof event);
            changes.unknown = changes.unknown || (event.mask & IN_Q_OVERFLOW) != 0;
            if (event.len > 0 && m_folders.contains(event.wd))
                changes.paths.insert(m_folders[event.wd] + '/' + QFile::decodeName(next + sizeof event));
        }
    }

    // Asking again for a folder that is watched gives the same number, so any difference is a folder that came or went.
    QHash<int, QString> watched;
    m_hearsAll = m_events >= 0;
    for (const QString &folder : folders) {
        if (const int number = ::inotify_add_watch(m_events, QFile::encodeName(folder).constData(), wanted);
            number >= 0)
            watched.insert(number, folder);
        else if (errno == ENOSPC)
            m_hearsAll = false;
    }
    for (auto old = m_folders.keyBegin(); old != m_folders.keyEnd(); ++old) {
        if (!watched.contains(*old))
            ::inotify_rm_watch(m_events, *old);
    }
    changes.unknown = changes.unknown || watched != m_folders;
    m_folders = watched;
    return changes;
}

} // namespace mos
