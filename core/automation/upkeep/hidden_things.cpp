#include "automation/upkeep/hidden_things.h"

#include "base/files.h"
#include "memory/export_format.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace mos {
namespace {

QString pathOf(const Home &home, qint64 id)
{
    return home.hiddenPath() + '/' + QString::number(id) + ".json";
}

QString textsIn(const QJsonValue &value)
{
    QString text = value.toString();
    for (const auto &each : value.toObject())
        text += '\n' + textsIn(each);
    for (const auto &each : value.toArray())
        text += '\n' + textsIn(each);
    return text;
}

} // namespace

std::vector<HiddenThing> HiddenThing::allIn(const Home &home)
{
    std::vector<HiddenThing> all;
    for (const QFileInfo &file :
         QDir(home.hiddenPath()).entryInfoList({"*.json"}, QDir::Files, QDir::Name | QDir::Reversed)) {
        // One that cannot be read has no time, and so is destroyed.
        const qint64 id = file.baseName().toLongLong();
        all.push_back(read(home, id).valueOr({.id = id}));
    }
    return all;
}

Result<HiddenThing> HiddenThing::read(const Home &home, qint64 id)
{
    const auto bytes = readFile(pathOf(home, id));
    if (!bytes)
        return bytes.error().code == ErrorCode::NotFound ? notFound(QObject::tr("Nothing is hidden under %1.").arg(id))
                                                         : bytes.error();
    const QJsonObject saved = QJsonDocument::fromJson(*bytes).object();
    return HiddenThing{id,
                       saved["timestamp"].toDouble(),
                       exported::scopeOf(saved),
                       saved["session_id"].toString(),
                       saved["texts"].toVariant().toStringList(),
                       saved["records"].toObject()};
}

Result<> HiddenThing::save(const Home &home) const
{
    const QJsonObject saved{{"timestamp", time},
                            {"session_id", session},
                            {"texts", QJsonArray::fromStringList(texts)},
                            {"records", records}};
    const Result<> made = makeFolder(home.hiddenPath(), Access::OwnerOnly);
    return made ? writeFileAtomically(pathOf(home, id),
                                      QJsonDocument(exported::inScope(saved, scope)).toJson(QJsonDocument::Compact),
                                      Access::OwnerOnly)
                : made;
}

Result<> HiddenThing::remove(const Home &home) const
{
    if (QFile file(pathOf(home, id)); file.exists() && !file.remove())
        return Error{ErrorCode::Storage, QObject::tr("Cannot remove %1: %2.").arg(file.fileName(), file.errorString())};
    return {};
}

QString HiddenThing::wholeText() const
{
    return texts.join('\n') + textsIn(records);
}

} // namespace mos
