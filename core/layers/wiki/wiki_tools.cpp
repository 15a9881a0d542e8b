#include "automation/curation/page_text.h"
#include "layers/wiki/wiki_layer.h"
#include "text/secrets.h"
#include "text/unicode.h"

#include <QJsonArray>

namespace mos {

namespace {

constexpr qsizetype maxPartLength = 12'000;
constexpr qsizetype maxBacklinksShown = 20;
constexpr int writeSeconds = 60; // it waits for a run of the curator

Reply read(ToolCall &call)
{
    const QString name = call.arguments.requiredText("page");
    const qint64 offset = call.arguments.integer("offset", 0).value_or(0);
    const auto page =
        call.arguments ? WikiLayer::of(call).service.read(call.caller.scope, name) : call.arguments.error();
    if (!page)
        return page.error();
    const QStringView rest = safeRight(page->text, std::max<qsizetype>(page->text.size() - offset, 0));
    const QStringView shown = safeLeft(rest, maxPartLength);
    QJsonArray backlinks;
    for (const Backlink &backlink : page->backlinks) {
        if (backlinks.size() < maxBacklinksShown)
            backlinks.append(maskSecrets(backlink.page.file));
    }
    QJsonObject reply{{"page", maskSecrets(page->head.file)},
                      {"title", page->head.title},
                      {"tags", QJsonArray::fromStringList(page->head.tags)},
                      {"text", shown.toString()},
                      {"backlinks", backlinks}};
    if (shown.size() < rest.size())
        reply["next_offset"] = page->text.size() - rest.size() + shown.size();
    return reply;
}

Reply writePage(ToolCall &call)
{
    Params &given = call.arguments;
    const PageWrite asked{given.requiredText("page"), given.requiredText("text"), given.text("heading"),
                          given.text("replaces"), given.choice("type", pageTypes)};
    const auto change =
        given ? WikiLayer::of(call).curation.write(call.caller.scope, call.caller.name, asked) : given.error();
    if (!change)
        return change.error();
    const char *status = change->state == ChangeState::Applied ? "written" : "proposed";
    QJsonObject reply{{"page", maskSecrets(change->file)}, {"status", change->patch.isEmpty() ? "unchanged" : status}};
    if (reply["status"] == "proposed")
        reply["note"] = "The page changes once the user accepts this in Review.";
    return reply;
}

} // namespace

std::vector<Tool> WikiLayer::tools()
{
    return {
        {"wiki_read",
         "wiki",
         "Read a page of the user's wiki. memory_search finds pages.",
         {{"page", property("string", "Its name, path or alias, with #Heading for one section.")},
          {"offset", property("integer", "A long page's next_offset, to read on.")}},
         {"page"},
         read,
         Tool::Effect::Reading},
        {"wiki_write",
         "wiki",
         "Add lasting knowledge to a wiki page, new or not. A change to the user's own text waits for their review.",
         {{"page", property("string", "Its title or path.")},
          {"text", property("string", "Markdown.")},
          {"heading", property("string", "Of the section. Replaces what an agent wrote under it.")},
          {"replaces", property("string", "To correct a page: the exact words that text replaces.")},
          {"type", choiceOf(pageTypes)}},
         {"page", "text"},
         storingTool<writePage>,
         Tool::Effect::Adding,
         writeSeconds}};
}

} // namespace mos
