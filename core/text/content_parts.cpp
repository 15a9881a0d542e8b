#include "text/content_parts.h"

#include <QJsonArray>
#include <QJsonObject>

namespace mos {

std::optional<QString> textOfContent(const QJsonValue &content)
{
    if (content.isString() || content.isNull() || content.isUndefined())
        return content.toString();
    if (!content.isArray())
        return std::nullopt;
    QStringList texts;
    for (const auto &part : content.toArray()) {
        if (!part.isString() && !part.isObject())
            return std::nullopt;
        const QString text = part.isString() ? part.toString() : part.toObject().value(u"text").toString();
        if (!text.isEmpty())
            texts << text;
    }
    return texts.join('\n');
}

} // namespace mos
