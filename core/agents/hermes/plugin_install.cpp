#include "agents/hermes/plugin_install.h"

#include "agents/hermes/config_edit.h"
#include "agents/hermes/connect_wording.h"
#include "base/files.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QMap>

namespace mos {

Result<QByteArray> PluginInstall::readConfig() const
{
    if (!QFileInfo(m_hermesHome).isDir()) {
        return notFound(
            QObject::tr("There is no Hermes home at %1. Run Hermes once, or set HERMES_HOME to where it is.")
                .arg(m_hermesHome));
    }
    if (!QFileInfo(m_hermesHome).isExecutable() || !QFileInfo(m_hermesHome).isWritable())
        return invalidInput(connect_wording::belongsToContainer(m_hermesHome));
    return QFileInfo::exists(configPath()) ? readFile(configPath()) : QByteArray();
}

Result<QString> PluginInstall::activeProvider() const
{
    const auto config = readConfig();
    if (!config)
        return config.error();
    const auto provider = configuredProvider(*config);
    return provider ? provider : configError(configPath(), provider.error());
}

QString PluginInstall::memoryHome() const
{
    return readJsonObject(folder() + "/connection.json").valueOr({}).value(u"home").toString();
}

bool PluginInstall::isActive() const
{
    return pointsAtOurHome() && activeProvider().valueOr({}) == providerName;
}

Result<> PluginInstall::install(const QString &profile) const
{
    const auto previous = activeProvider();
    if (!previous)
        return previous.error();
    if (*previous == providerName)
        return writeFiles(profile);

    const auto config = readConfig();
    if (!config)
        return config.error();
    const auto edit = editToSetProvider(*config, providerName);
    if (!edit)
        return configError(configPath(), edit.error());
    // Only the edit is kept, not a copy of the file, which may hold keys. The switch comes last.
    const QJsonObject restore{{"provider", *previous},
                              {"removed", QString::fromUtf8(edit->removed)},
                              {"inserted", QString::fromUtf8(edit->inserted)},
                              {"had_config", QFileInfo::exists(configPath())},
                              {"had_plugins", QFileInfo::exists(m_hermesHome + "/plugins")}};
    Result<> done = writeFiles(profile);
    if (done)
        done = writeFileAtomically(restorePath(), QJsonDocument(restore).toJson());
    return done ? writeFileAtomically(configPath(), edit->appliedTo(*config)) : done;
}

Result<> PluginInstall::writeFiles(const QString &profile) const
{
    const auto ifHere = [this](const QString &path) { return m_setup.isRemote ? QString() : path; };
    const QJsonObject connection{{"memoryctl", ifHere(m_setup.memoryctl)},
                                 {"home", ifHere(m_setup.home.path())},
                                 {"socket", ifHere(m_setup.home.socketPath())},
                                 {"hermes_home", ifHere(m_hermesHome)},
                                 {"profile", profile}};
    QMap<QString, QByteArray> files{{"connection.json", QJsonDocument(connection).toJson()},
                                    {"tools.json", m_setup.toolSchemas},
                                    {"secret-rules.json", readResource("secret-rules.json")}};
    for (const QString &name : listResources("hermes-plugin"))
        files.insert(name, readResource("hermes-plugin/" + name));

    QDir dir(folder());
    if (const auto made = makeFolder(folder()); !made)
        return made.error();
    for (auto file = files.cbegin(); file != files.cend(); ++file) {
        const QString path = dir.filePath(file.key());
        if (readFile(path).valueOr({}) == file.value())
            continue;
        if (auto written = writeFileAtomically(path, file.value()); !written)
            return written;
    }
    // Hermes runs every module that it finds there, an older version's too.
    for (const QString &name : dir.entryList({"*.py"}, QDir::Files)) {
        if (!files.contains(name))
            dir.remove(name);
    }
    return {};
}

Result<QString> PluginInstall::uninstall() const
{
    auto provider = activeProvider();
    if (!provider)
        return provider;
    const QJsonObject restore = readJsonObject(restorePath()).valueOr({});
    if (*provider == providerName) { // otherwise the user has chosen another since, and that stays
        provider = restore["provider"].toString();
        const TextEdit edit{0, restore["removed"].toString().toUtf8(), restore["inserted"].toString().toUtf8()};
        const auto config = readConfig();
        const auto restored = config ? restoreProvider(*config, edit, *provider) : config;
        if (!restored)
            return configError(configPath(), restored.error());
        if (restored->isEmpty() && !restore["had_config"].toBool(true))
            QFile::remove(configPath());
        else if (const auto written = writeFileAtomically(configPath(), *restored); !written)
            return written.error();
    }
    if (!QDir(folder()).removeRecursively())
        return Error{ErrorCode::Storage, QObject::tr("Cannot remove %1.").arg(folder())};
    QDir(guestFolder()).removeRecursively();
    QFile::remove(outageNotice());
    // These go only if they are empty: a spool may still hold turns.
    QDir home(m_hermesHome);
    if (!restore["had_plugins"].toBool(true))
        home.rmdir("plugins");
    home.rmdir(spoolFolder());
    home.rmdir(providerName);
    return provider;
}

} // namespace mos
