#include "base/file_status.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/text_file.h"

#include <QDir>

#include <array>
#include <sys/stat.h>

namespace mos {

std::optional<FileStatus> FileStatus::of(const QString &path)
{
    struct stat status = {};
    if (::lstat(QFile::encodeName(path).constData(), &status) != 0 ||
        !(S_ISREG(status.st_mode) || S_ISLNK(status.st_mode)))
        return std::nullopt;
    const std::array<qint64, 6> parts = {static_cast<qint64>(status.st_ino),
                                         status.st_size,
                                         status.st_mtim.tv_sec,
                                         status.st_mtim.tv_nsec,
                                         status.st_ctim.tv_sec,
                                         status.st_ctim.tv_nsec};
    return FileStatus{stableHash(QByteArrayView(reinterpret_cast<const char *>(parts.data()), sizeof parts)),
                      status.st_size,
                      static_cast<double>(status.st_mtim.tv_sec) + (static_cast<double>(status.st_mtim.tv_nsec) / 1e9),
                      S_ISLNK(status.st_mode)};
}

Result<QByteArray> readNoteFile(const QString &path)
{
    constexpr qint64 maxFileSize = 4 << 20;
    const auto status = FileStatus::of(path);
    if (!status)
        return notFound(QObject::tr("%1 is not there.").arg(path));
    if (status->isLink)
        return invalidInput(QObject::tr("It is a link, which is not followed."));
    if (status->size > maxFileSize)
        return invalidInput(QObject::tr("It is larger than 4 MB."));
    auto bytes = readFile(path);
    if (const QString problem = bytes ? TextFile(*bytes).problem() : QString(); !problem.isEmpty())
        return invalidInput(problem);
    return bytes;
}

QString pathIdentity(const QString &path)
{
    struct stat status = {};
    ::stat(QFile::encodeName(path).constData(), &status);
    return path + '\n' + QString::number(status.st_ino);
}

bool isUnmounted(const QString &path, const QString &identity)
{
    const QDir folder(path);
    return identity.startsWith(path + '\n') &&
           (!folder.exists() || !folder.isReadable() || (pathIdentity(path) != identity && folder.isEmpty()));
}

} // namespace mos
