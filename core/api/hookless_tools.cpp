#include "api/services/hook_service.h"
#include "api/tools.h"
#include "layers/fabric/fabric_service.h"
#include "layers/facts/fact_layer.h"
#include "text/secrets.h"
#include "text/unicode.h"

namespace mos {

namespace {

constexpr qsizetype maxFactLength = 600;
constexpr qsizetype maxRememberedSummaryLength = 100;

Reply recallForClient(ToolCall &call)
{
    const SessionHeader &caller = call.caller;
    RecallRequest request{.scope = caller.scope,
                          .session = caller.name,
                          .prompt = call.arguments.requiredText("query"),
                          .platform = caller.platform,
                          .project = caller.project,
                          .client = caller.client,
                          .keepsContext = false};
    if (const int budget = call.arguments.count("budget_chars", 0, 100'000); budget > 0)
        request.budget = budget;
    const auto trace = call.arguments ? servicesOf(call).hooks().recall(request) : call.arguments.error();
    return trace ? Reply(recallReply(*trace)) : trace.error();
}

Reply remember(ToolCall &call)
{
    const QString text = call.arguments.requiredText("text").trimmed();
    if (!call.arguments)
        return call.arguments.error();
    if (text.size() <= maxFactLength) {
        const auto id = servicesOf(call).facts().add(call.caller.scope, call.caller.name,
                                                     {.content = text, .project = call.caller.project});
        const auto stored = id ? servicesOf(call).factBrowser().detail(*id) : id.error();
        if (!stored)
            return stored.error();
        QJsonObject reply{{"status", stored->fact.state == FactState::Held ? "held" : "remembered"}, {"fact_id", *id}};
        if (const QString note = noteOnAdding(*stored); !note.isEmpty())
            reply["note"] = note;
        return reply;
    }
    const QString opening = maskSecrets(safeLeft(text, 20 * maxRememberedSummaryLength).toString()).section('\n', 0, 0);
    const auto entry = servicesOf(call).fabric().write(
        call.caller,
        {{field::type, "note"}, {field::summary, safeLeft(opening, maxRememberedSummaryLength).toString()}}, text,
        true);
    return entry ? Reply({{"status", "remembered"}, {"ref", entry->ref()}}) : entry.error();
}

} // namespace

std::vector<Tool> hooklessTools()
{
    return {
        {"memory_recall",
         hooklessGroup,
         "Recall what is known about a request from earlier sessions. Call it with the user's message before you "
         "answer; it gives nothing if nothing is relevant.",
         {{"query", property("string", "The user's message, or a question.")},
          {"budget_chars", property("integer", "The most characters to return.")}},
         {"query"},
         recallForClient,
         Tool::Effect::Reading},
        {"memory_remember",
         hooklessGroup,
         "Keep something for later sessions: a statement that stands alone, or a longer note.",
         {{"text", QJsonObject{{"type", "string"}}}},
         {"text"},
         storingTool<remember>,
         Tool::Effect::Adding},
    };
}

} // namespace mos
