#pragma once

#include "base/result.h"

#include <QJsonObject>
#include <QList>

namespace mos {

// The items in a model's answer. A bare string becomes {"text": ...}.
struct ModelItems
{
    QList<QJsonObject> facts;
    QList<QJsonObject> notes;
};

// Looks past reasoning, fences and talk, and keeps the whole items of an answer that was cut short. Fails if there is
// neither an item nor a well-formed answer that there are none.
Result<ModelItems> parseModelReply(const QString &reply);
// The same for an answer that has one list.
Result<QList<QJsonObject>> parseModelList(const QString &reply, const QString &name);

} // namespace mos
