#pragma once

#include "base/result.h"

#include <QByteArray>

namespace mos {

Result<QByteArray> readFile(const QString &path);

// Readers see the old content or the new, also after a crash. Keeps the file's permissions and follows a link.
Result<> writeFileAtomically(const QString &path, const QByteArray &content);

// A file built into the program, by its path under resources/.
QByteArray readResource(const QString &name);
QStringList listResources(const QString &folder);

// Absolute, with `~` and links resolved, whether or not the path exists yet.
QString canonicalPath(const QString &path);

} // namespace mos
