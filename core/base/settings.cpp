#include "base/settings.h"

#include "base/file_lock.h"
#include "base/files.h"
#include "base/servers.h"
#include "platform/file_system.h"

#include <QFile>
#include <QJsonDocument>

namespace mos {
namespace {

const QString originsField = QStringLiteral("origins");

Result<QJsonObject> readIfPresent(const QString &path)
{
    auto object = readJsonObject(path);
    return !object && object.error().code == ErrorCode::NotFound ? QJsonObject() : object;
}

} // namespace

QVariant Settings::stored(const SettingSpec &spec) const
{
    const std::scoped_lock lock(m_mutex);
    reloadIfChanged(fileOf(spec));
    return fileOf(spec).values.value(spec.key, spec.fallback);
}

QVariant Settings::value(const QString &key) const
{
    const SettingSpec &spec = **findSetting(key);
    const QVariant inFile = stored(spec);
    const bool isUsable = !spec.isSecret() || (!inFile.toString().isEmpty() && !isForAnotherServer(spec));
    return isUsable ? inFile : qEnvironmentVariable(spec.variable).simplified();
}

QString Settings::storedOriginOf(const QString &key) const
{
    const std::scoped_lock lock(m_mutex);
    reloadIfChanged(m_keys);
    return m_keys.origins.value(key).toString();
}

bool Settings::isForAnotherServer(const SettingSpec &spec) const
{
    const QString origin = spec.isSecret() ? storedOriginOf(spec.key) : QString();
    return !origin.isEmpty() && !stored(spec).toString().isEmpty() && origin != originForKey(*this, spec.key);
}

QVariant Settings::shown(const QString &key) const
{
    const SettingSpec &spec = **findSetting(key);
    if (isForAnotherServer(spec))
        return QObject::tr("(set for %1)").arg(storedOriginOf(key));
    if (!spec.isSecret() || text(key).isEmpty())
        return value(key);
    return stored(spec).toString().isEmpty() ? QObject::tr("(from %1)").arg(spec.variable) : QObject::tr("(set)");
}

QString Settings::problem() const
{
    for (const SettingSpec &spec : settingTable()) {
        if (isForAnotherServer(spec) && !originForKey(*this, spec.key).isEmpty())
            return QObject::tr(
                       "%1 was stored for %2, so it is not sent to %3. Set it again for that server, or empty it.")
                .arg(spec.key, storedOriginOf(spec.key), originForKey(*this, spec.key));
    }
    const std::scoped_lock lock(m_mutex);
    reloadIfChanged(m_plain);
    reloadIfChanged(m_keys);
    return m_plain.problem.isEmpty() ? m_keys.problem : m_plain.problem;
}

Result<> Settings::set(const QString &key, const QString &text)
{
    const auto spec = findSetting(key);
    if (!spec)
        return spec.error();
    const auto parsed = (*spec)->parse(text);
    if (!parsed)
        return parsed.error();
    const bool isSecret = (*spec)->isSecret();
    Result<> done = m_home.create();
    if (done) // before the server changes, for a key that was written by hand
        done = bindKeys();
    if (!done)
        return done;
    done = edit(fileOf(**spec), [&](QJsonObject &object) {
        // Leave to write was given for one vault.
        if (key == setting::wikiPath && object.value(key).toString() != parsed->toString() &&
            object.value(setting::wikiCurate) == "on")
            object.remove(setting::wikiCurate);
        object.insert(key, QJsonValue::fromVariant(*parsed));
        if (isSecret) {
            QJsonObject origins = object.value(originsField).toObject();
            origins[key] = parsed->toString().isEmpty() ? QString() : originForKey(*this, key);
            object[originsField] = origins;
        }
    });
    return done ? bindKeys() : done;
}

Result<> Settings::bindKeys()
{
    for (const SettingSpec &spec : settingTable()) {
        const bool isLoose =
            spec.isSecret() && !stored(spec).toString().isEmpty() && storedOriginOf(spec.key).isEmpty();
        const QString origin = isLoose ? originForKey(*this, spec.key) : QString();
        const auto bind = [&](QJsonObject &object) {
            QJsonObject origins = object.value(originsField).toObject();
            origins[spec.key] = origin;
            object[originsField] = origins;
        };
        if (auto bound = origin.isEmpty() ? Result<>() : edit(m_keys, bind); !bound)
            return bound;
    }
    return {};
}

Result<> Settings::edit(const File &file, const std::function<void(QJsonObject &)> &change)
{
    FileLock fileLock(m_home.lockPath("settings"));
    if (const auto locked = fileLock.tryLock(5000); !locked || !*locked)
        return locked ? Error{ErrorCode::Unavailable, QObject::tr("The settings are locked.")} : locked.error();
    auto object = readIfPresent(file.path);
    if (!object)
        return object.error();
    change(*object);
    return writeFileAtomically(file.path, QJsonDocument(*object).toJson(),
                               &file == &m_keys ? Access::OwnerOnly : Access::AsItWas);
}

void Settings::reloadIfChanged(File &file) const
{
    const auto info = platform::fileInfo(file.path, platform::Links::Follow);
    if (&file == &m_keys && info && !info->isPrivate) // written by hand
        QFile::setPermissions(file.path, QFile::ReadOwner | QFile::WriteOwner);
    const auto stamp = info.value_or(platform::FileInfo()).stamp;
    if (std::exchange(file.stamp, stamp) == stamp)
        return;

    auto object = readIfPresent(file.path);
    if (!object) {
        file.problem = object.error().message; // the last good values stay in force
        return;
    }
    file.problem.clear();
    file.values.clear();
    file.origins = object->take(originsField).toObject();
    for (auto entry = object->begin(); entry != object->end(); ++entry) {
        auto spec = findSetting(entry.key());
        if (spec && &fileOf(**spec) != &file)
            spec = invalidInput(QObject::tr("%1 belongs in %2.").arg(entry.key(), fileOf(**spec).path));
        const auto parsed = spec ? (*spec)->parse(entry.value().toVariant().toString()) : spec.error();
        if (parsed)
            file.values.insert(entry.key(), *parsed);
        else
            file.problem = QObject::tr("In %1: %2").arg(file.path, parsed.error().message);
    }
}

} // namespace mos
