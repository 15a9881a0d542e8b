#include "api/tools.h"

#include "api/services/hook_service.h"
#include "api/services/session_service.h"
#include "layers/fabric/fabric_layer.h"
#include "layers/facts/fact_layer.h"
#include "layers/wiki/wiki_layer.h"
#include "store/database.h"

namespace mos {
namespace {

const std::vector<Tool> &toolTable()
{
    static const std::vector<Tool> tools = [] {
        std::vector<Tool> all;
        for (const auto group :
             {hooklessTools, searchTools, forgetTools, FactLayer::tools, FabricLayer::tools, WikiLayer::tools})
            std::ranges::move(group(), std::back_inserter(all));
        for (const LayerType &type : registeredLayers())
            std::ranges::move(type.tools(), std::back_inserter(all));
        std::ranges::stable_partition(all, [](const Tool &tool) { return tool.group != trainingGroup; });
        return all;
    }();
    return tools;
}

QJsonObject annotationsOf(Tool::Effect effect)
{
    QJsonObject annotations{{"readOnlyHint", effect == Tool::Effect::Reading}};
    if (effect != Tool::Effect::Reading)
        annotations["destructiveHint"] = effect != Tool::Effect::Adding;
    annotations["openWorldHint"] = effect == Tool::Effect::Remote;
    return annotations;
}

QJsonObject schemaOf(const Tool &tool)
{
    QJsonObject parameters{{"type", "object"}, {"properties", tool.properties}};
    if (!tool.required.isEmpty())
        parameters["required"] = QJsonArray::fromStringList(tool.required);
    QJsonObject schema{{"name", tool.name},
                       {"description", tool.description},
                       {"parameters", parameters},
                       {"group", tool.group},
                       {"annotations", annotationsOf(tool.effect)}};
    if (tool.timeoutSeconds > 0)
        schema["timeout"] = tool.timeoutSeconds;
    return schema;
}

bool isEnabled(const Tool &tool, const Settings &settings)
{
    return tool.group != trainingGroup || settings.flag(setting::training);
}

bool isOffered(const Tool &tool, const Settings &settings, ToolNeeds needs)
{
    // Searches and blocks name pages, so reading one is an everyday job.
    if ((tool.group != u"fabric" && tool.group != u"wiki") || tool.name == u"wiki_read")
        return isEnabled(tool, settings);
    if (const QString chosen = settings.text(setting::toolGroups); chosen != u"auto")
        return chosen == u"all" || chosen == tool.group;
    const bool usesFabric =
        needs.fabric || settings.flag(setting::training) || !settings.text(setting::fabricPath).isEmpty();
    return needs.all || (usesFabric && tool.group == u"fabric");
}

RecordText recordIn(const QJsonObject &result)
{
    if (result.contains(u"fact_id"))
        return {factSource, result["fact_id"].toInteger(), result["content"].toString()};
    return {sourceNamed(result["source"].toString()).value_or(noSource), result["id"].toInteger(),
            result["text"].toString()};
}

class HostedCall : public ToolCall
{
public:
    HostedCall(Services &host, const SessionHeader &by, const QJsonObject &given, QString said)
        : ToolCall(host.layers(), by, given), services(host), m_said(std::move(said))
    {}

    Result<> checkOwner() override { return mos::checkOwner(services, caller.scope); }
    Result<> checkCapturing() override { return services.hooks().checkCapturing(caller, m_said); }
    Reply listed(QJsonArray results, const QString &name) override;

    Services &services;

private:
    QString m_said; // all the texts among the arguments
};

Reply HostedCall::listed(QJsonArray results, const QString &name)
{
    for (qsizetype index = results.size(); index-- > 0;) {
        QJsonObject result = results[index].toObject();
        if (const RecordText record = recordIn(result); messageIdOf(record.source, record.recordId) == 0)
            continue;
        const auto text = services.sessions().withoutDeletedFacts(result["id"].toInteger(), result["text"].toString());
        if (!text)
            return text.error();
        result["text"] = *text;
        results[index] = result;
        if (text->isEmpty() && !result.contains(u"messages"))
            results.removeAt(index);
    }
    std::vector<RecordText> records;
    for (const auto &result : std::as_const(results))
        records.push_back(recordIn(result.toObject()));
    const auto given = services.hooks().alreadyGiven(caller.scope, caller.name, records);
    if (!given)
        return given.error();
    for (const qsizetype index : *given) {
        QJsonObject result = results[index].toObject();
        result["already_given"] = true;
        results[index] = result;
    }
    return QJsonObject{{name, results}, {"count", results.size()}};
}

} // namespace

Services &servicesOf(ToolCall &call)
{
    return dynamic_cast<HostedCall &>(call).services;
}

QJsonArray listTools(const Settings &settings, ToolListing listing)
{
    QJsonArray tools;
    for (const Tool &tool : toolTable()) {
        const bool isOn = isOffered(tool, settings, listing.needs);
        const bool hasUse =
            tool.group != hooklessGroup || (tool.effect == Tool::Effect::Reading ? listing.hookless : listing.overMcp);
        QJsonObject schema = schemaOf(tool);
        if (listing.switchedOff)
            schema["enabled"] = isOn;
        if (hasUse && (isOn || listing.switchedOff))
            tools.append(schema);
    }
    return tools;
}

ToolNeeds toolNeeds(Database &db, bool isNew)
{
    return {.all = !isNew && db.integer("SELECT 1 FROM meta WHERE name = 'all_tools'"),
            .fabric = db.integer("SELECT 1 FROM hand_offs UNION ALL SELECT 1 FROM meta WHERE name = 'imported_fabric'")
                          .has_value()};
}

bool isTool(const QString &name)
{
    return std::ranges::count(toolTable(), name, &Tool::name) > 0;
}

QJsonObject callTool(Services &services, const SessionHeader &caller, const QString &name, const QJsonObject &arguments)
{
    const auto tool = std::ranges::find(toolTable(), name, &Tool::name);
    if (tool == toolTable().end())
        return {{"error", QObject::tr("There is no tool named \"%1\".").arg(name)}};
    if (!isEnabled(*tool, services.settings()))
        return {{"error",
                 QObject::tr(
                     "The training tools are off, because they upload private data, cost money and change the agent's "
                     "model. The user can turn them on in Settings, or with `memoryctl config set %1 true`.")
                     .arg(setting::training)}};
    QJsonObject masked = arguments;
    QString said;
    for (QJsonValueRef value : masked) {
        const auto text = value.isString() ? services.hooks().masked(caller, value.toString()) : QString();
        if (!text)
            return {{"error", text.error().message}};
        if (value.isString())
            value = *text;
        said += *text + '\n';
    }
    HostedCall call(services, caller, masked, said);
    const Reply reply = tool->run(call);
    return reply ? *reply : QJsonObject{{"error", reply.error().message}};
}

} // namespace mos
