#include "agents/agent_registry.h"
#include "api/method.h"
#include "api/services/hook_service.h"
#include "layers/fabric/fabric_service.h"
#include "layers/workspace/workspace_service.h"
#include "memory/projects.h"

namespace mos {
namespace {

constexpr qint64 maxBudget = 1'000'000;

SessionHeader sessionOf(Call &call)
{
    call.params.requiredText("session_id");
    return callerOf(call);
}

std::optional<int> budgetOf(Call &call)
{
    const auto budget = call.params.integer("budget_chars", 0);
    return budget ? std::optional(static_cast<int>(std::min(*budget, maxBudget))) : std::nullopt;
}

Reply onSessionStart(Call &call)
{
    const SessionHeader session = sessionOf(call);
    const QString parent = call.params.identifier("parent_session_id");
    const AgentHost *agent = call.services.agents().named(session.client);
    const bool hasAgentFiles = agent != nullptr && agent->keepsWorkspaceFiles();
    if (!call.params)
        return call.params.error();
    const auto started = call.services.hooks().startSession(session, parent);
    const auto standing = started ? call.services.workspace().standingText(session, hasAgentFiles) : started.error();
    const auto handOffs = standing ? call.services.fabric().opening(session) : standing;
    if (!handOffs)
        return handOffs.error();
    return QJsonObject{{"context", *standing + (standing->isEmpty() || handOffs->isEmpty() ? "" : "\n\n") + *handOffs}};
}

Reply preLlmCall(Call &call)
{
    const SessionHeader session = sessionOf(call);
    RecallRequest request{call.scope, session.name, call.params.content("user_message"), session.platform,
                          budgetOf(call)};
    request.project = session.project;
    request.client = session.client;
    request.callsToolsOverMcp = call.params.flag("mcp");
    request.isOffRecord = call.params.flag("off_record");
    if (const auto milliseconds = call.params.integer("deadline_ms", 0))
        request.deadline = call.received + *milliseconds;
    if (!call.params)
        return call.params.error();
    const auto trace = call.services.hooks().recall(request);
    if (!trace)
        return trace.error();
    QJsonObject reply = recallReply(*trace);
    reply["trace_id"] = trace->id;
    return reply;
}

Reply previewRecall(Call &call)
{
    RecallRequest request{call.scope, {}, call.params.content("text"), {}, budgetOf(call)};
    request.project = callerOf(call).project;
    if (!call.params)
        return call.params.error();
    const auto trace = call.services.hooks().recall(request);
    if (!trace)
        return trace.error();
    QJsonObject reply = traceDetail(*trace);
    reply["items"] = recallReply(*trace).value(u"items");
    reply["project"] = trace->project;
    reply["outcome"] = outcomeName(trace->outcome);
    return reply;
}

Reply postLlmCall(Call &call)
{
    Params &params = call.params;
    const TurnReport report{sessionOf(call),
                            params.content("user_message"),
                            params.content("assistant_response"),
                            params.identifier("turn_id"),
                            params.identifier("author"),
                            params.time("timestamp"),
                            params.flag("bot"),
                            params.flag("spooled"),
                            params.time("asked_at"),
                            params.flag("off_record"),
                            params.flag("goes_on")};
    if (!params)
        return params.error();
    const auto stored = call.services.hooks().storeTurn(report);
    return stored ? Reply({{"stored", *stored}}) : stored.error();
}

Reply onSessionEnd(Call &call)
{
    Params &params = call.params;
    const SessionEnd end{sessionOf(call), params.flag("compacted"), params.flag("rewound"),
                         params.identifier("turn_id")};
    return params ? emptyReply(call.services.hooks().endSession(end)) : params.error();
}

} // namespace

SessionHeader callerOf(Call &call)
{
    Params scope(call.params.object("scope"));
    const QString agent = scope.identifier("agent").simplified();
    SessionHeader caller{.scope = call.scope,
                         .name = call.params.identifier("session_id"),
                         .platform = call.params.identifier("platform").toLower(),
                         .agent = agent.isEmpty() ? call.scope.profile : agent,
                         .project = projectNameOf(scope.text("project")),
                         .client = call.params.identifier("client").simplified().toLower()};
    if (!scope)
        call.params.fail("scope." + scope.error().message);
    return caller;
}

QJsonObject recallReply(const Trace &trace)
{
    QJsonArray items;
    for (const Candidate &candidate : trace.candidates) {
        if (candidate.injected()) {
            items.append(QJsonObject{{"source", sourceName(candidate.source)},
                                     {"id", candidate.recordId},
                                     {"text", candidate.text},
                                     {"score", candidate.score}});
        }
    }
    return {{"context", trace.context}, {"items", items}};
}

MethodTable hookMethods()
{
    return {{"on_session_start", scoped(onSessionStart)},
            {"pre_llm_call", scoped(preLlmCall)},
            {"post_llm_call", scoped(postLlmCall)},
            {"on_session_end", scoped(onSessionEnd)},
            {"recall", scoped(previewRecall)}};
}

} // namespace mos
