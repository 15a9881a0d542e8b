#include "rpc/method.h"
#include "rpc/tools.h"
#include "text/unicode.h"

namespace mos {
namespace {

constexpr qsizetype maxPreviewLength = 300;

Reply listToolTable(Call &call)
{
    const bool all = call.params.flag("all");
    return call.params ? Reply({{"tools", listTools(call.services.settings(), {.switchedOff = all})}})
                       : call.params.error();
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
    if (!advice)
        return advice.error();
    return QJsonObject{{"items", toJsonArray(*advice, [](const Advice &each) {
                            return QJsonObject{{"kind", adviceKindNames[each.kind]},
                                               {"source", sourceName(each.source)},
                                               {"id", each.recordId},
                                               {"timestamp", each.time},
                                               {"text", each.text}};
                        })}};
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
    } else if (params.requiredText("source") == sourceName(Source::Facts)) {
        request.factId = params.integer("id", 1).value_or(0);
    } else if (params.text("source") == sourceName(Source::Fabric)) {
        request.entry = params.identifier("id").trimmed();
        if (request.entry.isEmpty())
            params.fail(QObject::tr("%1 is empty.").arg("id"));
    } else if (params.text("source") == sourceName(Source::Wiki)) {
        request.pageId = params.integer("id", 1).value_or(0);
    } else if (params.text("source") != sourceName(Source::Sessions)) {
        params.fail(QObject::tr("source must be facts, fabric, wiki or sessions."));
    } else if (const QString id = params.identifier("id"); id.toLongLong() > 0) {
        request.messageId = id.toLongLong();
    } else {
        request.session = params.requiredText("id");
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
        {"removed", report->messages + report->titles + report->facts + report->entries +
                        static_cast<qint64>(report->pages.size())},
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
        QJsonArray preview = toJsonArray(report->sample, [](const Message &message) {
            return QJsonObject{{"source", sourceName(Source::Sessions)},
                               {"id", message.id},
                               {"role", roleName(message.role)},
                               {"timestamp", message.time},
                               {"text", abridged(message.text, maxPreviewLength)}};
        });
        for (const Fact &fact : report->factSample)
            preview.append(QJsonObject{{"source", sourceName(Source::Facts)},
                                       {"id", fact.id},
                                       {"role", "fact"},
                                       {"timestamp", fact.time},
                                       {"text", abridged(fact.content, maxPreviewLength)}});
        for (const FabricEntry &entry : report->entrySample)
            preview.append(QJsonObject{{"source", sourceName(Source::Fabric)},
                                       {"id", entry.id},
                                       {"role", "entry"},
                                       {"timestamp", entry.time},
                                       {"text", abridged(entry.summary(), maxPreviewLength)}});
        for (const PageHead &page : std::span(report->pages).first(std::min<size_t>(report->pages.size(), 20)))
            preview.append(QJsonObject{{"source", sourceName(Source::Wiki)},
                                       {"id", page.id},
                                       {"role", "page"},
                                       {"timestamp", page.time},
                                       {"text", page.file}});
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
