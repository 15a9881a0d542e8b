#include "rpc/tools.h"

#include "base/clock.h"
#include "text/unicode.h"

#include <QDateTime>

namespace mos {
namespace {

constexpr int mostResults = 100;
constexpr qsizetype longestShownMessage = 2000;
constexpr qsizetype longestOpening = 200;

struct Tool
{
    QString name;
    QString group;
    QString description;
    QJsonObject properties;
    Reply (*run)(Services &, const Scope &, Params &);
};

QJsonObject property(const QString &type, const QString &description)
{
    return {{"type", type}, {"description", description}};
}

QJsonObject resultFor(Source source, qint64 id, double time, const QString &text, const std::optional<Session> &session)
{
    QJsonObject result{{"source", sourceName(source)},
                       {"id", id},
                       {"date", localTime(time).toString("yyyy-MM-dd HH:mm")},
                       {"text", text}};
    if (session) {
        result["session_id"] = session->header.name;
        if (!session->header.platform.isEmpty())
            result["platform"] = session->header.platform;
        if (!session->header.title.isEmpty())
            result["title"] = session->header.title;
    }
    return result;
}

QJsonObject withSpeaker(QJsonObject result, const QString &role, const QString &author)
{
    result["role"] = role;
    if (!author.isEmpty())
        result["author"] = author;
    return result;
}

QJsonObject hitJson(const SearchResult &hit)
{
    static const QStringList roles = {"", "user", "assistant", "tool"};
    const Passage &passage = hit.passage;
    QJsonObject result = resultFor(passage.source, passage.recordId, passage.time, passage.text, hit.session);
    result["score"] = std::round(hit.score * 1000) / 1000;
    return withSpeaker(result, roles[static_cast<int>(passage.speaker)], passage.author);
}

QJsonObject outlineJson(const SessionOutline &outline)
{
    QJsonObject result = resultFor(Source::Sessions, outline.opening.id, outline.session.lastAt,
                                   abridged(outline.opening.text, longestOpening), outline.session);
    result["messages"] = outline.session.messageCount;
    return result;
}

QJsonObject messageJson(const Message &message, const Session &session, qsizetype offset, qsizetype limit)
{
    const QStringView rest = safeRight(message.text, message.text.size() - offset);
    const QStringView shown = safeLeft(rest, limit);
    QJsonObject result = resultFor(Source::Sessions, message.id, message.time, shown.toString(), session);
    if (shown.size() < rest.size())
        result["next_offset"] = message.text.size() - rest.size() + shown.size();
    return withSpeaker(result, roleName(message.role), message.author);
}

Reply listed(const QJsonArray &results)
{
    return QJsonObject{{"results", results}, {"count", results.size()}};
}

Reply memorySearch(Services &services, const Scope &scope, Params &arguments)
{
    // Models fill in every argument, with "" or 0 for the ones that they do not mean.
    const QString sourceText = arguments.text("source");
    const auto source = sourceNamed(sourceText);
    if (!sourceText.isEmpty() && !source)
        arguments.fail(QObject::tr("source must be facts, fabric, wiki or sessions."));
    const QString query = arguments.text("query").trimmed();
    const QString platform = arguments.identifier("platform").toLower();
    const qint64 around = arguments.raw("around") == "" ? 0 : arguments.integer("around", 0).value_or(0);
    const qint64 asked = arguments.integer("limit", 0).value_or(0);
    const auto limit = static_cast<int>(asked == 0 ? 10 : std::min<qint64>(asked, mostResults));
    const qint64 offset = arguments.integer("offset", 0).value_or(0);
    if (!arguments)
        return arguments.error();

    if (around != 0) {
        const auto excerpt = services.sessions().around(scope, around, limit / 2);
        if (!excerpt)
            return excerpt.error();
        return listed(toJsonArray(excerpt->messages, [&](const Message &message) {
            return message.id == around ? messageJson(message, excerpt->session, offset, 4 * longestShownMessage)
                                        : messageJson(message, excerpt->session, 0, longestShownMessage);
        }));
    }
    if (query.isEmpty()) {
        const auto outlines = services.sessions().recent(scope, platform, limit);
        return outlines ? listed(toJsonArray(*outlines, outlineJson)) : outlines.error();
    }
    const auto hits = services.sessions().search({scope, query, source, platform, limit});
    return hits ? listed(toJsonArray(*hits, hitJson)) : hits.error();
}

const std::vector<Tool> &toolTable()
{
    static const std::vector<Tool> tools = {
        {"memory_search",
         "memory",
         "Search long-term memory by words or meaning. With `around`, read the messages beside a result. With neither, "
         "list "
         "recent sessions.",
         {{"query", property("string", "Words to look for.")},
          {"source", QJsonObject{{"type", "string"}, {"enum", QJsonArray{"facts", "fabric", "wiki", "sessions"}}}},
          {"platform", property("string", "Only sessions from here, such as cli, telegram, cron or subagent.")},
          {"limit", property("integer", "Default 10.")},
          {"offset", property("integer", "With `around`: a long message's next_offset, to read on.")},
          {"around", property("integer", "The id of a result from sessions.")}},
         memorySearch},
    };
    return tools;
}

} // namespace

QJsonArray toolSchemas(bool withGroups)
{
    return toJsonArray(toolTable(), [&](const Tool &tool) {
        QJsonObject schema{{"name", tool.name},
                           {"description", tool.description},
                           {"parameters", QJsonObject{{"type", "object"}, {"properties", tool.properties}}}};
        if (withGroups)
            schema["group"] = tool.group;
        return schema;
    });
}

QJsonObject callTool(Services &services, const Scope &scope, const QString &name, const QJsonObject &arguments)
{
    const auto tool = std::ranges::find(toolTable(), name, &Tool::name);
    Params params(arguments);
    const Reply reply = tool == toolTable().end() ? notFound(QObject::tr("There is no tool named \"%1\".").arg(name))
                                                  : tool->run(services, scope, params);
    return reply ? *reply : QJsonObject{{"error", reply.error().message}};
}

} // namespace mos
