#include "automation/upkeep/upkeep.h"
#include "base/clock.h"
#include "cli/command.h"
#include "cli/host_link.h"

#include <QJsonArray>

namespace mos::cli {

namespace {

QString dayOf(const QJsonValue &time)
{
    return localTime(time.toDouble()).date().toString(Qt::ISODate);
}

QString itemOf(const QJsonValue &item)
{
    return item["source"].toString() + ' ' + QString::number(item["id"].toInteger());
}

void showRun(const QJsonObject &report)
{
    const QJsonArray items = report["items"].toArray();
    for (const QJsonValue item : items) {
        print(item["action"].toString().leftJustified(11) + itemOf(item) + "  " + oneLine(item["text"].toString()));
        if (item["other_id"].toInteger() != 0)
            print(QString(11, ' ') + "facts " + QString::number(item["other_id"].toInteger()) + "  " +
                  oneLine(item["other_text"].toString()));
    }
    QString summary = QObject::tr("%1: %L2 examined, %L3 found.")
                          .arg(report["name"].toString())
                          .arg(report["examined"].toInteger())
                          .arg(items.size());
    if (const qint64 id = report["change_id"].toInteger(); id != 0)
        summary += ' ' + QObject::tr("To take it back: memoryctl upkeep undo %1").arg(id);
    say(summary);
}

ExitCode setPaused(const Invocation &invocation, bool paused)
{
    const QString session = invocation.options.value("session");
    HostLink link(invocation.home);
    const auto done = link.call(paused ? "capture.pause" : "capture.resume",
                                session.isEmpty() ? QJsonObject() : QJsonObject{{"session_id", session}});
    const auto status = done ? link.call("status") : done;
    if (!status)
        return fail(status.error());
    const QJsonObject capture = status->value(u"capture").toObject();
    return finish(invocation, capture, describeCapture(capture));
}

} // namespace

QString describeCapture(const QJsonObject &capture)
{
    const QStringList sessions = capture["paused_sessions"].toVariant().toStringList();
    if (capture["paused"].toBool())
        return QObject::tr("Capture is paused: nothing that is said is stored, now or by a later import.");
    return sessions.isEmpty() ? QObject::tr("Capture is on.")
                              : QObject::tr("Capture is on, but paused for: %1").arg(oneLine(sessions.join(", ")));
}

ExitCode pauseCapture(const Invocation &invocation)
{
    return setPaused(invocation, true);
}

ExitCode resumeCapture(const Invocation &invocation)
{
    return setPaused(invocation, false);
}

ExitCode upkeep(const Invocation &invocation)
{
    const QStringList &words = invocation.arguments;
    const bool dryRun = invocation.options.isSet("dry-run");
    HostLink link(invocation.home);
    if (words.value(0) == u"undo" && words.value(1).toLongLong() > 0 && !dryRun)
        return finish(invocation, link.call("changes.undo", {{"change_id", words[1].toLongLong()}}),
                      QObject::tr("It is undone."));
    if (words.size() > 1 || (words.size() == 1 && !upkeepTaskNames.find(words[0])))
        return wrongUsage(
            QObject::tr("Name one of decay, dedup and reflect, none for all of them, or undo with a change's id."));
    QJsonArray runs;
    for (const QString &name : words.isEmpty() ? upkeepTaskNames.all() : words) {
        const auto report = link.call("upkeep.run", {{"name", name}, {"dry_run", dryRun}});
        if (!report)
            return fail(report.error());
        runs.append(*report);
        if (!invocation.wantsJson())
            showRun(*report);
    }
    if (invocation.wantsJson())
        printJson({{"runs", runs}});
    if (dryRun)
        say(QObject::tr("Nothing was changed."));
    return Success;
}

ExitCode archive(const Invocation &invocation)
{
    const QStringList &words = invocation.arguments;
    HostLink link(invocation.home);
    if (words.size() == 3 && (words[0] == u"add" || words[0] == u"restore") && words[2].toLongLong() > 0)
        return finish(invocation,
                      link.call("archive." + words[0], {{"source", words[1]}, {"id", words[2].toLongLong()}}),
                      words[0] == u"add" ? QObject::tr("It is archived.") : QObject::tr("It is restored."));
    if (!words.isEmpty() && words != QStringList{"list"})
        return wrongUsage(QObject::tr("Give list, or add or restore with facts or fabric and an id."));
    const auto reply = link.call("archive.list", {{"limit", 100'000}});
    if (!reply)
        return fail(reply.error());
    const QJsonArray items = reply->value(u"items").toArray();
    for (const QJsonValue item : invocation.wantsJson() ? QJsonArray() : items)
        print(dayOf(item["timestamp"]) + "  " + itemOf(item) + "  " + oneLine(item["text"].toString()));
    return finish(invocation, reply,
                  QObject::tr("%Ln item(s) in the archive.", nullptr, static_cast<int>(items.size())));
}

ExitCode check(const Invocation &invocation)
{
    const auto reply = HostLink(invocation.home, true)
                           .call("check", {{"text", invocation.arguments.join(' ')}, {"scope", invocation.scope()}});
    if (!reply)
        return fail(reply.error());
    if (invocation.wantsJson()) {
        printJson(*reply);
        return Success;
    }
    const QJsonArray items = reply->value(u"items").toArray();
    for (const auto &[kind, heading] :
         {std::pair("pitfall", QObject::tr("Pitfalls:")), {"decision", QObject::tr("Decisions:")}}) {
        QStringList lines;
        for (const QJsonValue item : items) {
            if (item["kind"] == kind)
                lines << "- " + oneLine(item["text"].toString()) + " (" + dayOf(item["timestamp"]) + ", " +
                             itemOf(item) + ')';
        }
        if (!lines.isEmpty())
            print(heading + '\n' + lines.join('\n'));
    }
    if (items.isEmpty())
        say(QObject::tr("No recorded decision or pitfall bears on that."));
    return Success;
}

ExitCode doctor(const Invocation &invocation)
{
    auto reply = HostLink(invocation.home, true).call("doctor");
    if (!reply) { // its message has the remedy, where there is one to give
        const QJsonObject start{
            {"name", "start"},
            {"title", QObject::tr("Start")},
            {"result", "failed"},
            {"detail", reply.error().message},
            {"remedy", reply.error().code == ErrorCode::Storage
                           ? QObject::tr("Free some space, or make %1 writable.").arg(invocation.home.path())
                           : QString()}};
        reply = QJsonObject{{"ok", false}, {"checks", QJsonArray{start}}};
    }
    if (invocation.wantsJson())
        printJson(*reply);
    for (const QJsonValue each : invocation.wantsJson() ? QJsonArray() : reply->value(u"checks").toArray()) {
        print(each["result"].toString().leftJustified(9) + each["title"].toString() + ": " +
              oneLine(each["detail"].toString()));
        if (const QString remedy = each["remedy"].toString(); !remedy.isEmpty())
            print(QString(9, ' ') + remedy);
    }
    return reply->value(u"ok").toBool() ? Success : Failure;
}

} // namespace mos::cli
