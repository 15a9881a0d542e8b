#include "base/file_lock.h"

#include <QDeadlineTimer>
#include <QFile>
#include <QThread>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace mos {

Result<bool> FileLock::tryLock(int timeoutMs)
{
    if (m_descriptor >= 0)
        return true;
    const int descriptor = ::open(QFile::encodeName(m_path).constData(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (descriptor < 0)
        return Error{ErrorCode::Storage, QObject::tr("Cannot open %1: %2.").arg(m_path, qt_error_string())};
    const QDeadlineTimer deadline(timeoutMs);
    while (::flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
        const int cause = errno;
        if (cause != EWOULDBLOCK || deadline.hasExpired()) {
            ::close(descriptor);
            if (cause == EWOULDBLOCK)
                return false;
            return Error{ErrorCode::Storage, QObject::tr("Cannot lock %1: %2.").arg(m_path, qt_error_string(cause))};
        }
        QThread::msleep(5);
    }
    m_descriptor = descriptor;
    return true;
}

void FileLock::unlock()
{
    if (m_descriptor >= 0)
        ::close(std::exchange(m_descriptor, -1));
}

bool FileLock::isHeld(const QString &path)
{
    const int descriptor = ::open(QFile::encodeName(path).constData(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    const bool held = ::flock(descriptor, LOCK_SH | LOCK_NB) != 0;
    ::close(descriptor);
    return held;
}

} // namespace mos
