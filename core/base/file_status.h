#pragma once

#include "base/result.h"

namespace mos {

// What can be told of a file without opening it.
struct FileStatus
{
    // Nothing if there is no such file. A link is not followed.
    static std::optional<FileStatus> of(const QString &path);

    qint64 stamp = 0; // changes whenever the file does
    qint64 size = 0;
    double modified = 0;
    bool isLink = false;
};

struct FileProblem
{
    QString path;
    QString what;
};

// Refuses a link, a file that cannot be read as text, and one that is too large.
Result<QByteArray> readNoteFile(const QString &path);

// The path and its inode. A drive's own folder and the bare one that it is mounted on differ in it.
QString pathIdentity(const QString &path);
// Whether the folder that had this identity is missing, or only an empty one stands in its place.
bool isUnmounted(const QString &path, const QString &identity);

} // namespace mos
