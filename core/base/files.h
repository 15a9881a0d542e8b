#pragma once

#include "base/result.h"

#include <QByteArray>
#include <QJsonObject>

class QSaveFile;

namespace mos {

Result<QByteArray> readFile(const QString &path);

// In any Unicode encoding. An empty file is an empty object.
Result<QJsonObject> readJsonObject(const QString &path);

enum class Access { AsItWas, OwnerOnly };

// Readers see the old content or the new, also after a crash. Follows a link.
Result<> writeFileAtomically(const QString &path, const QByteArray &content, Access access = Access::AsItWas);
// For content too large to hold at once. Unlike QSaveFile::commit, it notices when the last bytes fail to reach the
// disk.
Result<> commitFile(QSaveFile &file);

// With its parents. It may be there already.
Result<> makeFolder(const QString &path, Access access = Access::AsItWas);

// A file built into the program, by its path under resources/.
QByteArray readResource(const QString &name);
QStringList listResources(const QString &folder);

// Absolute, with `~` and links resolved, whether or not the path exists yet.
QString canonicalPath(const QString &path);

// The command-line program that was installed beside this one.
QString memoryctlPath();

} // namespace mos
