#include "base/files.h"

#include <QDir>
#include <QFile>
#include <QSaveFile>

#include <filesystem>

namespace mos {

Result<QByteArray> readFile(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return Error{file.exists() ? ErrorCode::Storage : ErrorCode::NotFound,
                     QObject::tr("Cannot read %1: %2.").arg(path, file.errorString())};
    }
    return file.readAll();
}

Result<> writeFileAtomically(const QString &path, const QByteArray &content)
{
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.commit())
        return Error{ErrorCode::Storage, QObject::tr("Cannot write %1: %2.").arg(path, file.errorString())};
    return {};
}

QByteArray readResource(const QString &name)
{
    const auto content = readFile(":/" + name);
    if (!content)
        qFatal("The resource %s was not built in", qPrintable(name));
    return *content;
}

QStringList listResources(const QString &folder)
{
    return QDir(":/" + folder).entryList(QDir::Files, QDir::Name);
}

QString canonicalPath(const QString &path)
{
    const QString expanded = path == "~" || path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
    const QString absolute = QDir::current().absoluteFilePath(expanded);
    std::error_code failure;
    const auto resolved = std::filesystem::weakly_canonical(QFile::encodeName(absolute).toStdString(), failure);
    return QDir::cleanPath(failure ? absolute : QFile::decodeName(resolved.c_str()));
}

} // namespace mos
