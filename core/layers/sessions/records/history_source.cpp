#include "layers/sessions/records/history_source.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace mos {

bool givesOurMemory(const QString &tool)
{
    static const QRegularExpression ours("(?:^|_)(?:memory_(?:search|recall|forget|check)|fact_store|"
                                         "fabric_(?:recall|search|brief|pending)|wiki_read)$");
    return tool.contains(ours);
}

std::optional<RawMessage> toolCallMessage(const QString &tool, const QJsonValue &arguments, double time)
{
    if (tool.endsWith(u"memory_forget"))
        return std::nullopt;
    return RawMessage{Role::ToolCall, tool + ' ' + argumentsText(arguments), tool, time};
}

QString argumentsText(const QJsonValue &arguments)
{
    const QJsonDocument document = arguments.isString() ? QJsonDocument::fromJson(arguments.toString().toUtf8())
                                                        : QJsonDocument(arguments.toObject());
    return document.isNull() ? arguments.toString() : QString::fromUtf8(document.toJson(QJsonDocument::Compact));
}

} // namespace mos
