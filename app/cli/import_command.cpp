#include "base/files.h"
#include "cli/command.h"
#include "memory/import_progress.h"
#include "platform/process.h"

#include <QElapsedTimer>

#include <cstdio>

namespace mos::cli {
namespace {

// One line that rewrites itself on a terminal; elsewhere a line now and then.
class ProgressLine
{
public:
    ProgressLine() { m_sinceShown.start(); }
    ~ProgressLine() { clear(); }
    Q_DISABLE_COPY_MOVE(ProgressLine)

    void show(const ImportProgress &progress)
    {
        if (!m_sinceShown.hasExpired(m_onTerminal ? 200 : 1000))
            return;
        m_sinceShown.restart();
        clear();
        const QString line =
            QString("%1%  %2").arg(static_cast<int>(progress.fraction * 100), 3).arg(progress.summary());
        std::fprintf(stderr, "%s%s", qUtf8Printable(printable(line)), m_onTerminal ? "" : "\n");
    }

    void clear() const { std::fputs(m_onTerminal ? "\r\033[K" : "", stderr); }

private:
    bool m_onTerminal = platform::errorsGoToTerminal();
    QElapsedTimer m_sinceShown;
};

Result<ImportProgress> follow(HostLink &link, const QJsonObject &import)
{
    ProgressLine line;
    qsizetype problemsShown = 0;
    // Polls, since the protocol has no notifications.
    for (int pauseMs = 5;; pauseMs = std::min(pauseMs + 5, 100)) {
        const auto cancelled = platform::stopWasSignalled() ? link.call("import.cancel", import) : QJsonObject();
        const auto reply = cancelled ? link.call("import.get", import) : cancelled;
        if (!reply)
            return reply.error();
        ImportProgress progress = ImportProgress::fromJson(*reply);
        for (; problemsShown < progress.problems.size(); ++problemsShown) {
            line.clear();
            say(oneLine(progress.problems[problemsShown]));
        }
        if (progress.state != Job::State::Pending || !progress.error.isEmpty())
            return progress;
        line.show(progress);
        QThread::msleep(static_cast<unsigned long>(pauseMs));
    }
}

} // namespace

Result<QJsonObject> runImport(HostLink &link, const QString &path, const QString &profile)
{
    platform::catchStopSignals();
    const auto release = qScopeGuard(platform::releaseStopSignals);
    const auto started = link.call("import.start", {{"path", canonicalPath(path)}, {"profile", profile}});
    if (!started)
        return started.error();
    const QString file = started->value(u"file").toString();
    const QString chosen = started->value(u"profile").toString();
    say(chosen.isEmpty() ? QObject::tr("Importing %1").arg(file)
                         : QObject::tr("Importing %1 into the profile %2").arg(file, chosen));

    const auto progress = follow(link, *started);
    if (!progress)
        return progress.error();
    if (progress->problemCount > progress->problems.size())
        say(QObject::tr("Only the first %1 problems are listed.").arg(progress->problems.size()));
    say(progress->summary());
    if (progress->state == Job::State::Done)
        return progress->toJson();
    const QString why =
        progress->state == Job::State::Cancelled ? QObject::tr("The import was cancelled.") : progress->error;
    return Error{ErrorCode::Interrupted, QObject::tr("%1 What was read is kept; import again to go on.").arg(why)};
}

ExitCode importHistory(const Invocation &invocation)
{
    if (invocation.arguments[0].isEmpty())
        return wrongUsage(QObject::tr("The path is empty."));
    HostLink link(invocation.home);
    const auto report = runImport(link, invocation.arguments[0], invocation.options.value("profile"));
    if (!report)
        return fail(report.error());
    if (invocation.wantsJson())
        printJson(*report);
    return Success;
}

} // namespace mos::cli
