#include "base/file_lock.h"

#include "platform/file_system.h"

#include <QDeadlineTimer>
#include <QThread>

namespace mos {

using platform::LockMode;
using platform::LockOutcome;

Result<bool> FileLock::tryLock(int timeoutMs)
{
    if (m_descriptor >= 0)
        return true;
    m_descriptor = platform::openLockFile(m_path, LockMode::Exclusive);
    if (m_descriptor < 0)
        return Error{ErrorCode::Storage, QObject::tr("Cannot open %1: %2.").arg(m_path, qt_error_string())};
    // Polls, since the system has no wait for a lock with a time limit.
    for (const QDeadlineTimer deadline(timeoutMs);; QThread::msleep(5)) {
        const LockOutcome outcome = platform::tryLock(m_descriptor, LockMode::Exclusive);
        if (outcome == LockOutcome::Taken)
            return true;
        if (outcome == LockOutcome::Busy && !deadline.hasExpired())
            continue;
        const QString cause = qt_error_string();
        unlock();
        if (outcome == LockOutcome::Busy)
            return false;
        return Error{ErrorCode::Storage, QObject::tr("Cannot lock %1: %2.").arg(m_path, cause)};
    }
}

void FileLock::unlock()
{
    platform::closeDescriptor(std::exchange(m_descriptor, -1));
}

bool FileLock::isHeld(const QString &path)
{
    const int descriptor = platform::openLockFile(path, LockMode::Shared);
    const bool held = descriptor >= 0 && platform::tryLock(descriptor, LockMode::Shared) != LockOutcome::Taken;
    platform::closeDescriptor(descriptor);
    return held;
}

} // namespace mos
