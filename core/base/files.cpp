#include "base/files.h"

#include "platform/file_system.h"

#include <QCoreApplication>
#include <QDir>
#include <QFile>
#include <QJsonDocument>
#include <QSaveFile>
#include <QStringDecoder>

#include <filesystem>

namespace mos {

namespace {

// Some failures of its temporary file, Qt does not pass on.
QString causeOf(const QSaveFile &file)
{
    const int systemError = errno;
    return file.errorString() == QFile().errorString() ? qt_error_string(systemError) : file.errorString();
}

Error cannotWrite(const QString &path, const QString &cause)
{
    return {ErrorCode::Storage, QObject::tr("Cannot write %1: %2.").arg(path, cause)};
}

} // namespace

Result<QByteArray> readFile(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return Error{file.exists() ? ErrorCode::Storage : ErrorCode::NotFound,
                     QObject::tr("Cannot read %1: %2.").arg(path, file.errorString())};
    }
    return file.readAll();
}

Result<QJsonObject> readJsonObject(const QString &path)
{
    constexpr qint64 maxMebibytes = 16;
    if (QFileInfo(path).size() > maxMebibytes << 20)
        return invalidInput(QObject::tr("%1 is too large: the limit is %2 MiB.").arg(path).arg(maxMebibytes));
    const auto bytes = readFile(path);
    if (!bytes)
        return bytes.error();
    QStringDecoder decode(QStringConverter::encodingForData(*bytes, u'{').value_or(QStringConverter::Utf8));
    const QByteArray json = QString(decode(*bytes)).toUtf8();
    if (json.trimmed().isEmpty())
        return QJsonObject();
    QJsonParseError failure;
    const auto document = QJsonDocument::fromJson(json, &failure);
    if (!document.isObject()) {
        return invalidInput(QObject::tr("%1 is not a JSON object (line %2: %3). Mend or delete it.")
                                .arg(path)
                                .arg(json.left(failure.offset).count('\n') + 1)
                                .arg(document.isNull() ? failure.errorString() : QObject::tr("a list")));
    }
    return document.object();
}

Result<> writeFileAtomically(const QString &path, const QByteArray &content, Access access)
{
    QSaveFile file(path);
    const bool opened = file.open(QIODevice::WriteOnly) &&
                        (access == Access::AsItWas || file.setPermissions(QFile::ReadOwner | QFile::WriteOwner));
    if (!opened || file.write(content) != content.size())
        return cannotWrite(path, causeOf(file));
    return commitFile(file);
}

Result<> commitFile(QSaveFile &file)
{
    const QString path = file.fileName();
    if (file.error() != QFile::NoError || !file.flush())
        return cannotWrite(path, causeOf(file));
    if (!platform::syncFile(file.handle()))
        return cannotWrite(path, qt_error_string());
    if (!file.commit())
        return cannotWrite(path, causeOf(file));
    // The new name is not on disk until its folder is.
    platform::syncFolder(QFileInfo(path).path());
    return {};
}

Result<> makeFolder(const QString &path, Access access)
{
    const std::filesystem::path folder = QFile::encodeName(path).toStdString();
    std::error_code failure;
    std::filesystem::create_directories(folder, failure);
    if (!failure && access == Access::OwnerOnly)
        std::filesystem::permissions(folder, std::filesystem::perms::owner_all, failure);
    if (!failure)
        return {};
    return Error{ErrorCode::Storage,
                 QObject::tr("Cannot make the folder %1: %2.").arg(path, QString::fromStdString(failure.message()))};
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

QString memoryctlPath()
{
    return QCoreApplication::applicationDirPath() + "/memoryctl";
}

} // namespace mos
