#include "base/log.h"
#include "base/version.h"
#include "cli/command.h"
#include "platform/process.h"

#include <QEventLoop>
#include <QLocalSocket>
#include <QSocketNotifier>
#include <QTimer>

namespace mos::cli {
namespace {

constexpr int pollMs = 100;

// False if another `serve` runs and is to stay. One of an older version is asked to leave.
Result<bool> becomeTheOnlyServe(const Home &home, FileLock &serveLock)
{
    auto locked = serveLock.tryLock();
    if (!locked || *locked)
        return locked;
    auto client = Client::connect(home, 5);
    const QJsonObject status = client ? client->call("status").valueOr({}) : QJsonObject();
    const bool isOlder =
        client && status["host"] == "serve" && isNewerVersion(productVersion(), status["version"].toString());
    // One that does not answer may be on its way out.
    const bool leaves = isOlder && client->call("host.stand_by", {{"version", productVersion()}});
    return serveLock.tryLock(leaves ? 60'000 : (status.isEmpty() ? 1000 : 0));
}

// Until the program that hosts has gone, which closes its connections, or `waiting` is told to quit.
void standBy(const Home &home, QEventLoop &waiting)
{
    QLocalSocket host;
    QObject::connect(&host, &QLocalSocket::disconnected, &waiting, &QEventLoop::quit);
    host.connectToServer(home.socketPath());
    if (!host.waitForConnected()) // one that is starting or leaving gives no notice
        QTimer::singleShot(pollMs, &host, [&] { waiting.quit(); });
    waiting.exec();
}

} // namespace

ExitCode serve(const Invocation &invocation)
{
    const Home &home = invocation.home;
    if (const auto made = home.create(); !made)
        return fail(made.error());
    const QSocketNotifier stopSignals(platform::catchStopSignals(), QSocketNotifier::Read);
    QEventLoop waiting;
    QObject::connect(&stopSignals, &QSocketNotifier::activated, &waiting, &QEventLoop::quit);
    FileLock serveLock(home.lockPath(lock::serve));
    auto alone = becomeTheOnlyServe(home, serveLock);
    if (alone && !*alone && invocation.options.isSet("wait")) {
        say(QObject::tr("Standing by while another program hosts %1.").arg(home.path()));
        for (; alone && !*alone && !platform::stopWasSignalled(); alone = serveLock.tryLock())
            standBy(home, waiting);
    }
    if (!alone)
        return fail(alone.error());
    if (!*alone) {
        say(QObject::tr("Another memoryctl serve is already running for %1.").arg(home.path()));
        return Success;
    }
    logToFile(home.logPath());

    std::atomic<bool> askedToStandBy = false;
    std::atomic<bool> outdated = false;
    const HostControls controls{HostKind::Serve, [&](const QString &version) {
                                    outdated = outdated || isNewerVersion(version, productVersion());
                                    askedToStandBy = true;
                                    QMetaObject::invokeMethod(&waiting, &QEventLoop::quit, Qt::QueuedConnection);
                                }};
    std::unique_ptr<Host> host;
    const auto awaitChange = [&] {
        if (host)
            waiting.exec();
        else
            standBy(home, waiting);
    };
    for (bool saidWaiting = false; !platform::stopWasSignalled(); awaitChange()) {
        if (askedToStandBy.exchange(false))
            host.reset();
        if (outdated)
            break;
        if (host)
            continue;
        auto started = Host::tryStart(home, controls);
        if (!started) {
            qWarning("%s", qPrintable(started.error().message)); // also in the log, for a serve with no terminal
            return Failure;
        }
        host = std::move(*started);
        if (host)
            say(QObject::tr("Serving on %1").arg(home.socketPath()));
        else if (!saidWaiting)
            say(QObject::tr("Standing by while another program hosts %1.").arg(home.path()));
        saidWaiting = !host;
    }
    if (outdated)
        say(QObject::tr("A newer version takes over."));
    return Success;
}

} // namespace mos::cli
