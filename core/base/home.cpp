#include "base/home.h"

#include "base/files.h"
#include "base/hash.h"
#include "platform/file_system.h"
#include "platform/process.h"

#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>

namespace mos {
namespace {

constexpr qsizetype maxSocketPathLength = 100; // sockaddr_un holds 108 bytes on Linux and 104 on the BSDs

Result<> makePrivateFolder(const QString &path)
{
    const auto failure = [&](const QString &why) {
        return Error{ErrorCode::Storage, QObject::tr("Cannot use the folder %1: %2.").arg(path, why)};
    };
    if (const auto made = makeFolder(QFileInfo(path).path()); !made)
        return made.error();
    if (!platform::makePrivateFolder(path))
        return failure(qt_error_string());
    const auto info = platform::fileInfo(path, platform::Links::Keep);
    if (!info || info->kind != platform::FileInfo::Kind::Folder)
        return failure(QObject::tr("it is not a folder"));
    if (!info->isOurs)
        return failure(QObject::tr("it belongs to another user"));
    if (!info->isPrivate && !QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner))
        return failure(qt_error_string());
    return {};
}

} // namespace

Home::Home(const QString &chosen)
{
    QString path = chosen.isEmpty() ? qEnvironmentVariable("MEMORY_OS_HOME") : chosen;
    if (path.isEmpty())
        path = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/memory-os";
    m_path = canonicalPath(path);
}

Result<> Home::create() const
{
    if (auto made = makePrivateFolder(m_path); !made)
        return made;
    return makePrivateFolder(QFileInfo(socketPath()).path());
}

QString Home::socketPath() const
{
    QString inside = m_path + "/memory.sock";
    if (QFile::encodeName(inside).size() <= maxSocketPathLength)
        return inside;
    // Not TMPDIR or XDG_RUNTIME_DIR: an agent started by a service manager must arrive at the same path.
    return QString("/tmp/memory-os-%1/%2.sock")
        .arg(platform::userId())
        .arg(static_cast<quint64>(stableHash(m_path)), 0, 16);
}

} // namespace mos
