#include "api/method.h"
#include "api/services/forget_service.h"
#include "api/services/session_service.h"
#include "api/tools.h"
#include "recall/trace_log.h"
#include "text/unicode.h"

#include <ranges>

namespace mos {
namespace {

constexpr qsizetype maxPreviewLength = 300;

Reply listToolTable(Call &call)
{
    const bool all = call.params.flag("all");
    const bool overMcp = call.params.flag("mcp");
    const bool hooked = call.params.flag("hooked");
    const auto needs = call.params ? call.services.store().read([&](Database &db) { return toolNeeds(db, hooked); })
                                   : call.params.error();
    if (!needs)
        return needs.error();
    return QJsonObject{{"tools", listTools(call.services.settings(), {*needs, all, overMcp, overMcp && !hooked})}};
}

Reply callNamedTool(Call &call)
{
    const QString name = call.params.requiredText("name");
    const QJsonObject arguments = call.params.object("arguments");
    const SessionHeader caller = callerOf(call);
    return call.params ? Reply(callTool(call.services, caller, name, arguments)) : call.params.error();
}

// With no scope it is the owner asking, who may inspect every trace, as in the window.
Result<bool> maySee(Call &call, const TraceSummary &trace)
{
    return call.params.has("scope") ? call.services.sessions().maySee(call.scope, trace.scope) : true;
}

QJsonObject scopeJson(const Scope &scope)
{
    QJsonObject object{{"profile", scope.profile}};
    if (!scope.isOwner())
        object["user"] = scope.user;
    return object;
}

QJsonObject withSummary(QJsonObject object, const TraceSummary &trace)
{
    object["trace_id"] = trace.id;
    object["timestamp"] = trace.time;
    object["scope"] = scopeJson(trace.scope);
    object["session_id"] = trace.session;
    object["outcome"] = outcomeName(trace.outcome);
    object["injected"] = trace.itemCount;
    object["prompt"] = trace.prompt;
    object["client"] = trace.client;
    object["project"] = trace.project;
    return object;
}

Reply getTrace(Call &call)
{
    const qint64 id = call.params.requiredInteger("trace_id", 0);
    if (!call.params)
        return call.params.error();
    const auto trace = call.services.traces().find(id);
    if (!trace)
        return trace.error();
    const auto isVisible = maySee(call, *trace);
    if (!isVisible)
        return isVisible.error();
    if (!*isVisible)
        return notFound(QObject::tr("There is no trace %1 in this scope.").arg(id));
    return withSummary(traceDetail(*trace), *trace);
}

Reply listTraces(Call &call)
{
    qint64 before = call.params.integer("before", 0).value_or(0);
    const auto limit = static_cast<int>(call.params.integer("limit", 1, 1000).value_or(20));
    if (!call.params)
        return call.params.error();
    QJsonArray traces;
    for (bool more = true; more && traces.size() < limit;) {
        const auto page = call.services.traces().page(before, limit);
        if (!page)
            return page.error();
        for (const TraceSummary &trace : *page) {
            if (traces.size() < limit && maySee(call, trace).valueOr(false))
                traces.append(withSummary({}, trace));
            before = trace.id;
        }
        more = std::ssize(*page) == limit;
    }
    return QJsonObject{{"traces", traces}};
}

Reply check(Call &call)
{
    const QString action = call.params.requiredText("text");
    const auto advice = call.params ? call.services.sessions().check(call.scope, action) : call.params.error();
    return advice ? Reply({{"items", toJsonArray(*advice, adviceJson)}}) : advice.error();
}

ForgetRequest forgetRequestOf(Call &call)
{
    Params &params = call.params;
    ForgetRequest request{
        .scope = call.scope, .everywhere = params.flag("everywhere"), .dryRun = params.flag("dry_run")};
    if (int(params.has("text")) + int(params.has("id")) + int(params.has("session_id")) + int(params.has("person")) !=
        1)
        params.fail(QObject::tr("Give one of: text; source and id; session_id; person."));
    if ((request.everywhere || params.has("person")) && !call.scope.isOwner())
        params.fail(QObject::tr("Only the owner may forget everywhere."));

    if (params.has("text")) {
        request.text = params.requiredText("text");
    } else if (params.has("person")) {
        request.person = params.requiredText("person");
    } else if (params.has("session_id")) {
        request.session = params.requiredText("session_id");
    } else if (const auto source = sourceNamed(params.requiredText("source"))) {
        call.services.layers().of(*source).aim(request, params);
    } else {
        params.fail(unknownSourceMessage());
    }
    return request;
}

Reply forget(Call &call)
{
    const ForgetRequest request = forgetRequestOf(call);
    if (!call.params)
        return call.params.error();
    const auto report = call.services.forgetting().forget(request);
    if (!report)
        return report.error();
    QJsonObject reply{
        {"removed", report->total()},
        {"pages", static_cast<qint64>(report->pages.size())},
        {"entries", report->entries},
        {"facts", report->facts},
        {"messages", report->messages},
        {"sessions", report->sessions},
        {"traces", report->traces},
        {"dry_run", request.dryRun},
        {"shared_names", QJsonArray::fromStringList(report->sharedNames)},
        {"uploads", QJsonArray::fromStringList(call.scope.isOwner() ? report->uploads : QStringList())},
        {"remaining", QJsonArray::fromStringList(call.scope.isOwner() ? report->remainingCopies : QStringList())}};
    if (request.dryRun) {
        QJsonArray preview;
        const auto show = [&](Source source, qint64 id, const QString &role, double time, const QString &text) {
            preview.append(QJsonObject{{"source", sourceName(source)},
                                       {"id", id},
                                       {"role", role},
                                       {"timestamp", time},
                                       {"text", abridged(text, maxPreviewLength)}});
        };
        for (const Message &message : report->sample)
            show(sessionSource, message.id, roleName(message.role), message.time, message.text);
        for (const Fact &fact : report->factSample)
            show(factSource, fact.id, "fact", fact.time, fact.content);
        for (const FabricEntry &entry : report->entrySample)
            show(fabricSource, entry.id, "entry", entry.time, entry.summary());
        for (const PageHead &page : report->pages | std::views::take(ForgetPlan::sampleSize))
            show(wikiSource, page.id, "page", page.time, page.file);
        for (const auto &[source, record] : report->records | std::views::take(ForgetPlan::sampleSize))
            show(source, record.id, sourceName(source), record.time, record.text);
        reply["preview"] = preview;
    }
    return reply;
}

Reply listHidden(Call &call)
{
    return QJsonObject{{"items", toJsonArray(call.services.forgetting().hidden(), [](const HiddenThing &thing) {
                            return QJsonObject{{"id", thing.id},
                                               {"timestamp", thing.time},
                                               {"destroyed_at", thing.destroyedAt()},
                                               {"scope", scopeJson(thing.scope)},
                                               {"session_id", thing.session},
                                               {"texts", QJsonArray::fromStringList(thing.texts)}};
                        })}};
}

template <Result<> (ForgetService::*method)(qint64)>
Reply onHidden(Call &call)
{
    const qint64 id = call.params.requiredInteger("id", 1);
    return emptyReply(call.params ? (call.services.forgetting().*method)(id) : call.params.error());
}

} // namespace

MethodTable memoryMethods()
{
    return {{"tools.list", scoped(listToolTable)},
            {"tools.call", scoped(callNamedTool)},
            {"traces.get", scoped(getTrace)},
            {"traces.list", scoped(listTraces)},
            {"check", scoped(check)},
            {"forget", scoped(forget)},
            {"hidden.list", listHidden},
            {"hidden.undo", onHidden<&ForgetService::undo>},
            {"hidden.destroy", onHidden<&ForgetService::destroy>}};
}

} // namespace mos
