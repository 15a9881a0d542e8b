#include "platform/file_system.h"

#include <QFile>

#include <cstdio>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace mos::platform {
namespace {

bool syncPath(const QString &path, int (*sync)(int))
{
    const int descriptor = ::open(QFile::encodeName(path).constData(), O_RDONLY | O_CLOEXEC);
    const bool synced = descriptor >= 0 && sync(descriptor) == 0;
    closeDescriptor(descriptor);
    return synced;
}

} // namespace

std::optional<FileInfo> fileInfo(const QString &path, Links links)
{
    using Kind = FileInfo::Kind;
    struct stat status = {};
    if ((links == Links::Follow ? ::stat : ::lstat)(QFile::encodeName(path).constData(), &status) != 0)
        return std::nullopt;
    const auto inode = static_cast<qint64>(status.st_ino);
    const Kind unlessFile = S_ISLNK(status.st_mode) ? Kind::Link : S_ISDIR(status.st_mode) ? Kind::Folder : Kind::Other;
    return FileInfo{S_ISREG(status.st_mode) ? Kind::File : unlessFile,
                    inode,
                    status.st_size,
                    static_cast<double>(status.st_mtim.tv_sec) + (static_cast<double>(status.st_mtim.tv_nsec) / 1e9),
                    {inode, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec},
                    status.st_uid == ::geteuid(),
                    (status.st_mode & (S_IRWXG | S_IRWXO)) == 0};
}

bool makePrivateFolder(const QString &path)
{
    return ::mkdir(QFile::encodeName(path).constData(), S_IRWXU) == 0 || errno == EEXIST;
}

bool exchangePaths(const QString &first, const QString &second)
{
    return ::renameat2(AT_FDCWD, QFile::encodeName(first).constData(), AT_FDCWD, QFile::encodeName(second).constData(),
                       RENAME_EXCHANGE) == 0;
}

bool readAt(int descriptor, std::span<std::byte> bytes, qint64 offset)
{
    return ::pread(descriptor, bytes.data(), bytes.size(), offset) == std::ssize(bytes);
}

OpenFolder::OpenFolder(const QString &path)
    : m_descriptor(::open(QFile::encodeName(path).constData(), O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC))
{}

OpenFolder::~OpenFolder()
{
    if (m_descriptor >= 0)
        ::close(m_descriptor);
}

QString OpenFolder::pathOf(const QString &name) const
{
    return "/proc/self/fd/" + QString::number(m_descriptor) + '/' + name;
}

qint64 OpenFolder::ownerId() const
{
    struct stat status = {};
    return ::fstat(m_descriptor, &status) == 0 ? qint64(status.st_uid) : -1;
}

bool OpenFolder::giveToOwner(const QString &name) const
{
    return ::fchownat(m_descriptor, QFile::encodeName(name).constData(), static_cast<uid_t>(ownerId()),
                      static_cast<gid_t>(-1), AT_SYMLINK_NOFOLLOW) == 0;
}

bool syncFile(int descriptor)
{
    return ::fsync(descriptor) == 0 || errno == EINVAL; // not every file system has it
}

void syncFolder(const QString &path)
{
    syncPath(path, ::fsync);
}

bool syncFileSystem(const QString &folder)
{
    return syncPath(folder, ::syncfs);
}

int openLockFile(const QString &path, LockMode mode)
{
    return ::open(QFile::encodeName(path).constData(),
                  O_CLOEXEC | (mode == LockMode::Shared ? O_RDONLY : O_RDWR | O_CREAT), 0600);
}

LockOutcome tryLock(int descriptor, LockMode mode)
{
    if (::flock(descriptor, LOCK_NB | (mode == LockMode::Shared ? LOCK_SH : LOCK_EX)) == 0)
        return LockOutcome::Taken;
    return errno == EWOULDBLOCK ? LockOutcome::Busy : LockOutcome::Failed;
}

void closeDescriptor(int descriptor)
{
    if (descriptor >= 0)
        ::close(descriptor);
}

} // namespace mos::platform
