#include "base/settings.h"

#include "base/file_lock.h"
#include "base/files.h"

#include <QFile>
#include <QJsonDocument>
#include <QStringDecoder>

#include <sys/stat.h>

namespace mos {

QVariant Settings::value(const QString &key) const
{
    const std::scoped_lock lock(m_mutex);
    reloadIfChanged();
    return m_values.value(key, (*findSetting(key))->fallback);
}

QString Settings::problem() const
{
    const std::scoped_lock lock(m_mutex);
    reloadIfChanged();
    return m_problem;
}

Result<> Settings::set(const QString &key, const QString &text)
{
    const auto spec = findSetting(key);
    if (!spec)
        return spec.error();
    const auto parsed = (*spec)->parse(text);
    if (!parsed)
        return parsed.error();
    if (auto made = m_home.create(); !made)
        return made;

    FileLock fileLock(m_home.lockPath("settings"));
    if (const auto locked = fileLock.tryLock(5000); !locked || !*locked)
        return locked ? Error{ErrorCode::Unavailable, QObject::tr("The settings are locked.")} : locked.error();
    auto object = readObject();
    if (!object)
        return object.error();
    object->insert(key, QJsonValue::fromVariant(*parsed));
    return writeFileAtomically(m_home.settingsPath(), QJsonDocument(*object).toJson());
}

Result<QJsonObject> Settings::readObject() const
{
    const auto bytes = readFile(m_home.settingsPath());
    if (!bytes)
        return bytes.error().code == ErrorCode::NotFound ? Result<QJsonObject>(QJsonObject()) : bytes.error();
    QStringDecoder decode(QStringConverter::encodingForData(*bytes, u'{').value_or(QStringConverter::Utf8));
    const QByteArray json = QString(decode(*bytes)).toUtf8();
    if (json.trimmed().isEmpty())
        return QJsonObject();
    QJsonParseError failure;
    const auto document = QJsonDocument::fromJson(json, &failure);
    if (!document.isObject()) {
        return invalidInput(QObject::tr("%1 is not a JSON object (line %2: %3). Mend or delete it.")
                                .arg(m_home.settingsPath())
                                .arg(json.left(failure.offset).count('\n') + 1)
                                .arg(document.isNull() ? failure.errorString() : QObject::tr("a list")));
    }
    return document.object();
}

void Settings::reloadIfChanged() const
{
    struct stat status = {};
    ::stat(QFile::encodeName(m_home.settingsPath()).constData(), &status);
    const std::array<qint64, 4> stamp = {static_cast<qint64>(status.st_ino), status.st_size, status.st_mtim.tv_sec,
                                         status.st_mtim.tv_nsec};
    if (std::exchange(m_stamp, stamp) == stamp)
        return;

    const auto object = readObject();
    if (!object) {
        m_problem = object.error().message; // the last good values stay in force
        return;
    }
    m_problem.clear();
    m_values.clear();
    for (auto entry = object->begin(); entry != object->end(); ++entry) {
        const auto spec = findSetting(entry.key());
        const auto parsed = spec ? (*spec)->parse(entry.value().toVariant().toString()) : spec.error();
        if (parsed)
            m_values.insert(entry.key(), *parsed);
        else
            m_problem = QObject::tr("In %1: %2").arg(m_home.settingsPath(), parsed.error().message);
    }
}

} // namespace mos
