#include "api/services/session_service.h"
#include "api/tools.h"
#include "base/clock.h"
#include "layers/facts/fact_layer.h"
#include "text/secrets.h"
#include "text/unicode.h"

#include <QDateTime>

namespace mos {
namespace {

constexpr int maxResults = 100;
constexpr qsizetype maxShownMessageLength = 2000;
constexpr qsizetype maxOpeningLength = 200;

QJsonObject resultFor(Source source, qint64 id, double time, const QString &text, const std::optional<Session> &session)
{
    QJsonObject result{{"source", sourceName(source)}, {"id", id}, {"date", localMinute(time)}, {"text", text}};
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
    result["score"] = roundedScore(hit.score);
    if (hit.flaw != Validity::Flaw::None)
        result[hit.flaw == Validity::Flaw::Outdated ? "outdated" : "distrusted"] = true;
    if ((hit.fact || hit.entry) && visibilityOf(passage.partition) == Visibility::SearchOnly)
        result["archived"] = true;
    if (hit.page) {
        result["page"] = maskSecrets(hit.page->file);
        return result;
    }
    if (hit.entry) {
        result["ref"] = hit.entry->ref();
        result["type"] = hit.entry->value(field::type);
        return result;
    }
    if (hit.fact) {
        const QJsonObject fact = factJson(*hit.fact);
        for (const char *field : {"fact_id", "content", "category", "tags", "trust_score", "said_by"})
            result[field] = fact[field];
        return result;
    }
    return passage.speaker == Speaker::Nobody
               ? result
               : withSpeaker(result, roles[static_cast<int>(passage.speaker)], passage.author);
}

QJsonObject sessionOutlineJson(const SessionOutline &outline)
{
    QJsonObject result = resultFor(sessionSource, outline.opening.id, outline.session.lastAt,
                                   abridged(outline.opening.text, maxOpeningLength), outline.session);
    result["messages"] = outline.session.messageCount;
    return result;
}

QJsonObject messageJson(const Message &message, const Session &session, qsizetype offset, qsizetype limit)
{
    const QStringView rest = safeRight(message.text, message.text.size() - offset);
    const QStringView shown = safeLeft(rest, limit);
    QJsonObject result = resultFor(sessionSource, message.id, message.time, shown.toString(), session);
    if (shown.size() < rest.size())
        result["next_offset"] = message.text.size() - rest.size() + shown.size();
    return withSpeaker(result, roleName(message.role), message.author);
}

// A day or a month counts whole: `until` gives the moment after it.
std::optional<double> momentIn(Params &arguments, const char *name, bool end)
{
    const QJsonValue value = arguments.raw(name);
    if (value.isDouble())
        return value.toDouble() == 0 ? std::nullopt : arguments.time(name);
    const QString text = arguments.text(name).trimmed();
    QDateTime moment = QDateTime::fromString(text, Qt::ISODate);
    if (const QDate day = QDate::fromString(text, "yyyy-MM-dd"); day.isValid())
        moment = day.addDays(end ? 1 : 0).startOfDay();
    else if (const QDate month = QDate::fromString(text, "yyyy-MM"); month.isValid())
        moment = month.addMonths(end ? 1 : 0).startOfDay();
    if (!text.isEmpty() && !moment.isValid())
        arguments.fail(QObject::tr("%1 must be a date such as 2025-03-14, with a time if you like.").arg(name));
    return moment.isValid() ? std::optional(static_cast<double>(moment.toSecsSinceEpoch())) : std::nullopt;
}

Reply memorySearch(ToolCall &call)
{
    Params &arguments = call.arguments;
    SessionService &sessions = servicesOf(call).sessions();
    // Models fill in every argument, with "" or 0 for the ones that they do not mean.
    const QString sourceText = arguments.text("source");
    const auto source = sourceNamed(sourceText);
    if (!sourceText.isEmpty() && !source)
        arguments.fail(unknownSourceMessage());
    const QString query = arguments.text("query").trimmed();
    const QString platform = arguments.identifier("platform").toLower();
    const qint64 around = arguments.integer("around", 0).value_or(0);
    const int limit = arguments.count("limit", 10, maxResults);
    const qint64 offset = arguments.integer("offset", 0).value_or(0);
    SearchRequest request{call.caller.scope, query, source, platform, limit};
    request.since = momentIn(arguments, "since", false).value_or(request.since);
    request.until = momentIn(arguments, "until", true).value_or(request.until);
    request.project = arguments.identifier("project").simplified();
    if (request.until <= request.since)
        arguments.fail(QObject::tr("until must not be before since."));
    if (!arguments)
        return arguments.error();

    if (around != 0) {
        const auto excerpt = sessions.around(call.caller.scope, around, limit / 2);
        if (!excerpt)
            return excerpt.error();
        return listed(call, toJsonArray(excerpt->messages, [&](const Message &message) {
                          return message.id == around
                                     ? messageJson(message, excerpt->session, offset, 4 * maxShownMessageLength)
                                     : messageJson(message, excerpt->session, 0, maxShownMessageLength);
                      }));
    }
    if (query.isEmpty()) {
        const auto outlines = sessions.recent(request);
        return outlines ? listed(call, toJsonArray(*outlines, sessionOutlineJson)) : outlines.error();
    }
    const auto hits = sessions.search(request);
    return hits ? listed(call, toJsonArray(*hits, hitJson)) : hits.error();
}

Reply memoryCheck(ToolCall &call)
{
    const QString action = call.arguments.requiredText("action");
    const auto advice =
        call.arguments ? servicesOf(call).sessions().check(call.caller.scope, action) : call.arguments.error();
    return advice ? listed(call, toJsonArray(*advice, adviceJson)) : advice.error();
}

} // namespace

QJsonObject adviceJson(const Advice &advice)
{
    return {{"kind", adviceKindNames[advice.kind]},
            {"source", sourceName(advice.source)},
            {"id", advice.recordId},
            {"timestamp", advice.time},
            {"text", advice.text}};
}

std::vector<Tool> searchTools()
{
    return {
        {"memory_search",
         "memory",
         "Search long-term memory by words or meaning. With `around`, read the messages beside a result. With neither, "
         "list recent sessions. A result marked already_given is in this conversation.",
         {{"query", QJsonObject{{"type", "string"}}},
          {"source", choiceOf(sourceNames())},
          {"platform", property("string", "Such as cli, telegram, codex or cron.")},
          {"since", property("string", "First day, YYYY-MM-DD.")},
          {"until", property("string", "Last day.")},
          {"project", QJsonObject{{"type", "string"}}},
          {"limit", property("integer", "Default 10.")},
          {"offset", property("integer", "With `around`: a long message's next_offset, to read on.")},
          {"around", property("integer", "The id of a result from sessions.")}},
         {},
         memorySearch,
         Tool::Effect::Reading},
        {"memory_check",
         "memory",
         "Before a risky or lasting step: the recorded decisions and pitfalls that bear on it.",
         {{"action", property("string", "What you plan to do.")}},
         {"action"},
         memoryCheck,
         Tool::Effect::Reading}};
}

} // namespace mos
