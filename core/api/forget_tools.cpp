#include "api/services/forget_service.h"
#include "api/services/hook_service.h"
#include "api/tools.h"

#include <QFileInfo>

namespace mos {
namespace {

Reply memoryForget(ToolCall &call)
{
    Params &arguments = call.arguments;
    // Models fill in every argument, with "" or 0 for the ones that they do not mean.
    ForgetRequest request{.scope = call.caller.scope,
                          .text = arguments.text("text").trimmed(),
                          .messageId = arguments.integer("message_id", 0).value_or(0),
                          .factId = arguments.integer("fact_id", 0).value_or(0)};
    if (int(!request.text.isEmpty()) + int(request.messageId != 0) + int(request.factId != 0) != 1)
        arguments.fail(QObject::tr("Give one of: text, fact_id, message_id."));
    if (!arguments)
        return arguments.error();
    const auto hiding = servicesOf(call).forgetting().hide(call.caller, request);
    if (!hiding)
        return hiding.error();
    servicesOf(call).hooks().withhold(call.caller, hiding->isIn);

    const ForgetReport &report = hiding->report;
    const qint64 count = report.total();
    QString note = count == 0
                       ? "Nothing had those words. Find it with memory_search, and give its id or its own words."
                       : "It is hidden now, and is destroyed in a week unless the owner takes it back in Review.";
    for (const QString &path : call.caller.scope.isOwner() ? report.remainingCopies : QStringList()) {
        if (const QString name = QFileInfo(path).fileName(); name == u"MEMORY.md" || name == u"USER.md")
            note += " It is also in " + name + ": remove it there with your memory tool.";
    }
    return QJsonObject{{"forgotten", count},
                       {"messages", report.messages},
                       {"facts", report.facts},
                       {"entries", report.entries},
                       {"pages", static_cast<qint64>(report.pages.size())},
                       {"note", note}};
}

} // namespace

std::vector<Tool> forgetTools()
{
    constexpr int timeoutSeconds = 120;
    return {{"memory_forget",
             "memory",
             "Only when the user asks you to forget something. Give one argument.",
             {{"text", property("string", "Every sentence with these exact words goes.")},
              {"fact_id", QJsonObject{{"type", "integer"}}},
              {"message_id", property("integer", "Its whole turn goes.")}},
             {},
             memoryForget,
             Tool::Effect::Destroying,
             timeoutSeconds}};
}

} // namespace mos
