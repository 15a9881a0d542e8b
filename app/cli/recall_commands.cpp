#include "cli/command.h"

namespace mos::cli {
namespace {

// False if the option is set to anything but a whole number.
bool copyNumber(const Invocation &invocation, const char *option, QJsonObject &params, const char *name)
{
    bool isNumber = true;
    if (invocation.options.isSet(option))
        params[name] = invocation.options.value(option).toInt(&isNumber);
    return isNumber;
}

} // namespace

ExitCode recall(const Invocation &invocation)
{
    QJsonObject params{{"text", invocation.arguments.join(' ')}, {"scope", invocation.scope()}};
    if (!copyNumber(invocation, "budget", params, "budget_chars"))
        return wrongUsage(QObject::tr("--budget must be a whole number."));
    const auto reply = HostLink(invocation.home, true).call("recall", params);
    if (!reply)
        return fail(reply.error());
    const QJsonObject &trace = *reply;
    if (invocation.wantsJson()) {
        printJson(trace);
        return Success;
    }
    if (const QString block = trace["context"].toString(); !block.isEmpty())
        print(printable(block));
    else
        say(describe(outcomeNamed(trace["outcome"].toString())) + '.');
    for (const auto &entry : invocation.options.isSet("explain") ? trace["candidates"].toArray() : QJsonArray()) {
        const QJsonObject candidate = entry.toObject();
        print(QString("\n%1  %2\n      %3")
                  .arg(QString::number(candidate["score"].toDouble(), 'f', 2),
                       oneLine(candidate["text"].toString()).left(110), oneLine(candidate["reason"].toString())));
    }
    return Success;
}

ExitCode search(const Invocation &invocation)
{
    QJsonObject arguments{{"query", invocation.arguments.join(' ')}};
    for (const QString name : {"platform", "since", "until", "project"})
        arguments[name] = invocation.options.value(name);
    if (!copyNumber(invocation, "limit", arguments, "limit"))
        return wrongUsage(QObject::tr("--limit must be a whole number."));
    const auto reply =
        HostLink(invocation.home, true)
            .call("tools.call", {{"name", "memory_search"}, {"arguments", arguments}, {"scope", invocation.scope()}});
    if (!reply || reply->contains(u"error"))
        return fail(reply ? invalidInput(reply->value(u"error").toString()) : reply.error());
    if (invocation.wantsJson()) {
        printJson(*reply);
        return Success;
    }
    const QJsonArray results = reply->value(u"results").toArray();
    for (const auto &entry : results) {
        const QJsonObject result = entry.toObject();
        const QString who = result["author"].toString(result["role"].toString(result["title"].toString()));
        if (result.contains(u"fact_id"))
            print(QObject::tr("%1  fact %2  trust %3")
                      .arg(result["date"].toString())
                      .arg(result["fact_id"].toInteger())
                      .arg(result["trust_score"].toDouble(), 0, 'f', 2));
        else if (result.contains(u"page"))
            print(QObject::tr("%1  page %2  id %3")
                      .arg(result["date"].toString(), oneLine(result["page"].toString()),
                           QString::number(result["id"].toInteger())));
        else if (result.contains(u"ref"))
            print(QObject::tr("%1  entry %2  %3")
                      .arg(result["date"].toString(), oneLine(result["ref"].toString()),
                           oneLine(result["type"].toString())));
        else
            print(QObject::tr("%1  id %2  session %3  %4")
                      .arg(result["date"].toString(), QString::number(result["id"].toInteger()),
                           oneLine(result["session_id"].toString()), oneLine(who))
                      .trimmed());
        print("    " + (result["archived"].toBool() ? QObject::tr("(archived)") + ' ' : QString()) +
              oneLine(result["text"].toString()));
    }
    if (results.isEmpty())
        say(QObject::tr("Nothing found."));
    return Success;
}

} // namespace mos::cli
