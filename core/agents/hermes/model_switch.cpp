#include "agents/hermes/model_switch.h"

#include "agents/hermes/config_edit.h"
#include "agents/hermes/hermes_config.h"
#include "base/files.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>

namespace mos {

Result<> ModelSwitch::switchTo(const QString &model, const QString &url, const QString &key) const
{
    QList<std::pair<QString, QString>> fields = {{"provider", "custom"}, {"default", model}, {"base_url", url}};
    if (!key.isEmpty())
        fields.append({"api_key", key});
    const auto earlier = backups();
    const auto config = earlier ? readFile(configPath()) : earlier.error();
    if (!config)
        return config.error();
    const auto edit = editToSetModel(*config, fields);
    if (!edit)
        return configError(configPath(), edit.error());

    QJsonArray all = *earlier;
    all.append(QJsonObject{{"model", model},
                           {"removed", QString::fromUtf8(edit->removed)},
                           {"inserted", QString::fromUtf8(edit->inserted)},
                           {"permissions", static_cast<int>(QFile::permissions(configPath()).toInt())}});
    if (auto saved = saveBackups(all); !saved)
        return saved;
    auto written = writeFileAtomically(configPath(), edit->appliedTo(*config),
                                       key.isEmpty() ? Access::AsItWas : Access::OwnerOnly);
    if (!written)
        std::ignore = saveBackups(*earlier);
    return written;
}

Result<> ModelSwitch::rollBack() const
{
    auto all = backups();
    if (!all || all->isEmpty())
        return all ? notFound(QObject::tr("There is no switch of models to roll back.")) : all.error();
    const auto config = readFile(configPath());
    if (!config)
        return config.error();
    const QJsonObject backup = all->takeAt(all->size() - 1).toObject();
    const TextEdit edit{0, backup["removed"].toString().toUtf8(), backup["inserted"].toString().toUtf8()};
    const auto restored = restoreModel(*config, edit);
    if (!restored)
        return configError(configPath(), restored.error());
    if (auto written = writeFileAtomically(configPath(), *restored); !written)
        return written;
    if (const int permissions = backup["permissions"].toInt(); permissions != 0)
        QFile::setPermissions(configPath(), QFile::Permissions(QFlag(permissions)));
    return saveBackups(*all);
}

QString ModelSwitch::activeModel() const
{
    const QJsonArray all = backups().valueOr({});
    const QString model = all.isEmpty() ? QString() : all.last()["model"].toString();
    return model == modelNameOf(m_hermesHome) ? model : QString();
}

Result<QJsonArray> ModelSwitch::backups() const
{
    const auto stored = QFileInfo::exists(backupPath()) ? readJsonObject(backupPath()) : QJsonObject();
    return stored ? Result(stored->value(u"switches").toArray()) : stored.error();
}

Result<> ModelSwitch::saveBackups(const QJsonArray &backups) const
{
    if (backups.isEmpty() && QFile::remove(backupPath()))
        return {};
    if (const auto made = makeFolder(QFileInfo(backupPath()).path()); !made)
        return made.error();
    return writeFileAtomically(backupPath(), QJsonDocument(QJsonObject{{"switches", backups}}).toJson(),
                               Access::OwnerOnly);
}

} // namespace mos
