#pragma once

#include "base/result.h"

namespace mos {

// An flock. The kernel frees it when its holder dies, so unlike a QLockFile it cannot go stale.
class FileLock
{
public:
    explicit FileLock(QString path) : m_path(std::move(path)) {}
    ~FileLock() { unlock(); }
    Q_DISABLE_COPY_MOVE(FileLock)

    // False if another holder still has it after `timeoutMs`.
    Result<bool> tryLock(int timeoutMs = 0);
    void unlock();

    static bool isHeld(const QString &path);

private:
    QString m_path;
    int m_descriptor = -1;
};

} // namespace mos
