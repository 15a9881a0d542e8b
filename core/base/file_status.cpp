#include "base/file_status.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/text_file.h"
#include "platform/file_system.h"

#include <QDir>

namespace mos {

std::optional<FileStatus> FileStatus::of(const QString &path)
{
    using Kind = platform::FileInfo::Kind;
    const auto info = platform::fileInfo(path, platform::Links::Keep);
    if (!info || (info->kind != Kind::File && info->kind != Kind::Link))
        return std::nullopt;
    return FileStatus{
        stableHash(QByteArrayView(reinterpret_cast<const char *>(info->stamp.data()), sizeof info->stamp)), info->size,
        info->modified, info->kind == Kind::Link};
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
    return path + '\n' +
           QString::number(platform::fileInfo(path, platform::Links::Follow).value_or(platform::FileInfo()).inode);
}

bool isUnmounted(const QString &path, const QString &identity)
{
    const QDir folder(path);
    return identity.startsWith(path + '\n') &&
           (!folder.exists() || !folder.isReadable() || (pathIdentity(path) != identity && folder.isEmpty()));
}

} // namespace mos
