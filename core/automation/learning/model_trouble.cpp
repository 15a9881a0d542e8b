#include "automation/learning/model_trouble.h"

#include "store/store.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace mos {
namespace {

constexpr const char *key = "model_trouble";

} // namespace

ModelTrouble ModelTrouble::load(Database &db)
{
    const QJsonObject object = QJsonDocument::fromJson(metaText(db, key).toUtf8()).object();
    return {object["message"].toString(), object["settings"].toString().toLongLong(), object["until"].toDouble(),
            object["through"].toInteger()};
}

void ModelTrouble::save(Database &db) const
{
    const QJsonObject object{{"message", message},
                             {"settings", QString::number(settingsKey)},
                             {"until", pausedUntil},
                             {"through", pausedThrough}};
    setMetaText(db, key, QString::fromStdString(jsonText(object)));
}

} // namespace mos
