#pragma once

#include <QString>

#include <array>
#include <optional>
#include <span>

// What Qt and the standard library cannot do with a file. After a failure, qt_error_string() gives the cause.
namespace mos::platform {

struct FileInfo
{
    enum class Kind { File, Folder, Link, Other };

    Kind kind = Kind::Other;
    qint64 inode = 0;
    qint64 size = 0;
    double modified = 0;
    std::array<qint64, 6> stamp{}; // changes whenever the file does
    bool isOurs = false;
    bool isPrivate = false; // no other user has any right to it
};

enum class Links { Follow, Keep };
std::optional<FileInfo> fileInfo(const QString &path, Links links);

// Closed to others from the first moment. True also if something of that name is there.
bool makePrivateFolder(const QString &path);
// In one step. False where the file system cannot.
bool exchangePaths(const QString &first, const QString &second);
// Leaves the file's position alone, so that threads can share it.
bool readAt(int descriptor, std::span<std::byte> bytes, qint64 offset);

// A folder, held open so that what is in it has a short path: a socket's may have only 107 bytes.
class OpenFolder
{
public:
    // Not a link.
    explicit OpenFolder(const QString &path);
    ~OpenFolder();
    Q_DISABLE_COPY_MOVE(OpenFolder)

    [[nodiscard]] QString pathOf(const QString &name) const;
    // -1 if it could not be opened.
    [[nodiscard]] qint64 ownerId() const;
    // Only root can, unless the owner is this user.
    [[nodiscard]] bool giveToOwner(const QString &name) const;

private:
    int m_descriptor;
};

bool syncFile(int descriptor);
void syncFolder(const QString &path);
bool syncFileSystem(const QString &folder);

// The same kind of lock as Hermes takes. It lasts until the descriptor is closed or the process dies.
enum class LockMode { Exclusive, Shared };
enum class LockOutcome { Taken, Busy, Failed };
// For an exclusive lock, the file is made if need be. -1 after a failure.
int openLockFile(const QString &path, LockMode mode);
LockOutcome tryLock(int descriptor, LockMode mode);
void closeDescriptor(int descriptor);

} // namespace mos::platform
