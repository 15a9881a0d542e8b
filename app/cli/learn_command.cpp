#include "cli/command.h"

#include <QCoreApplication>
#include <QThread>

namespace mos::cli {
namespace {

ExitCode learnHistory(const Invocation &invocation, HostLink &link)
{
    const auto estimate = link.call("learning.history", {{"dry_run", true}});
    if (!estimate || estimate->value(u"messages").toInteger() == 0)
        return finish(invocation, estimate, QObject::tr("There is no history that the chat model has not been given."));
    if (invocation.options.isSet("dry-run"))
        return finish(invocation, estimate, estimate->value(u"summary").toString());
    const QString model = estimate->value(u"model").toString();
    if (model.isEmpty())
        return fail(invalidInput(
            QObject::tr("No chat model is chosen: set llm.provider first. The rules have read the history already.")));
    say(estimate->value(u"summary").toString());
    link.release();
    if (!invocation.confirm((estimate->value(u"paid").toBool()
                                 ? QObject::tr("Send them to %1, which may charge for it?")
                                 : QObject::tr("Send them to %1?"))
                                .arg(model),
                            false))
        return Failure;
    return finish(
        invocation, link.call("learning.history"),
        QObject::tr("Queued. The window or `memoryctl serve` works through it; `memoryctl status` shows how far."));
}

// With no other host, the work goes on only for as long as this command does.
ExitCode learnNow(const Invocation &invocation, HostLink &link)
{
    auto reply = invocation.options.isSet("notes") ? link.call("fabric.note_history") : QJsonObject();
    if (reply)
        reply = link.call("jobs.run", {{"name", "extract"}});
    // Polls, since the protocol has no notifications.
    for (bool busy = true; reply && busy; QThread::msleep(busy ? 50 : 0)) {
        reply = link.call("status");
        busy = reply && reply->value(u"pid").toInteger() == QCoreApplication::applicationPid() &&
               reply->value(u"jobs")["pending"].toInt() > 0;
    }
    return finish(invocation, reply ? Result(reply->value(u"learning").toObject()) : reply,
                  QObject::tr("What was unread is being learned from; `memoryctl status` shows how far."));
}

} // namespace

ExitCode learn(const Invocation &invocation)
{
    const QCommandLineParser &options = invocation.options;
    if (options.isSet("dry-run") && (!options.isSet("history") || options.isSet("cancel")))
        return wrongUsage(QObject::tr("--dry-run goes with --history."));
    if (options.isSet("notes") && (options.isSet("history") || options.isSet("cancel")))
        return wrongUsage(QObject::tr("--notes goes alone."));
    HostLink link(invocation.home);
    if (options.isSet("cancel"))
        return finish(invocation, link.call("learning.history", {{"cancel", true}}),
                      QObject::tr("No more history goes to the chat model."));
    return options.isSet("history") ? learnHistory(invocation, link) : learnNow(invocation, link);
}

} // namespace mos::cli
