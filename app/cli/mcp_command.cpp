#include "api/json_rpc.h"
#include "api/mcp_server.h"
#include "cli/command.h"

#include <QCoreApplication>
#include <QThread>
#include <QUuid>

#include <iostream>

namespace mos::cli {

namespace {

constexpr int hostTimeoutMs = 20'000;
constexpr int startIntervalMs = 5000;

// Not a host in this process: a client may kill its server at any time, and several may share the home.
void startHost(const Home &home)
{
    static std::atomic<qint64> nextStart = 0;
    const qint64 now = QDeadlineTimer::current().deadline();
    if (qint64 due = nextStart; now < due || !nextStart.compare_exchange_strong(due, now + startIntervalMs))
        return; // one is on its way
    startServe(home);
}

// A host that is handing over closes without having begun, so the call goes to the next one.
Result<QJsonObject> callHost(const Home &home, const QString &method, const QJsonObject &params)
{
    // Polls, since a host that is starting gives no notice.
    for (const QDeadlineTimer deadline(hostTimeoutMs); !deadline.hasExpired(); QThread::msleep(20)) {
        if (auto client = Client::connect(home, callTimeoutSeconds)) {
            if (auto reply = client->call(method, params); reply || reply.error().code != ErrorCode::Interrupted)
                return reply;
        } else {
            startHost(home);
        }
    }
    return Error{ErrorCode::Unavailable, QObject::tr("Memory OS did not answer. %1 may say why.").arg(home.logPath())};
}

// Of a line that is too long, only enough is kept to tell that.
bool readLine(QByteArray &line)
{
    line.clear();
    for (int c = ::getchar_unlocked(); c != '\n'; c = ::getchar_unlocked()) {
        if (c == EOF)
            return !line.isEmpty();
        if (line.size() <= Server::maxRequestLength)
            line += static_cast<char>(c);
    }
    return true;
}

} // namespace

ExitCode mcp(const Invocation &invocation)
{
    const Home &home = invocation.home;
    if (const auto made = home.create(); !made)
        return fail(made.error());
    const QJsonObject caller{{"scope", invocation.scope()},
                             {"platform", "mcp"},
                             {"session_id", "mcp-" + QUuid::createUuid().toString(QUuid::Id128).left(12)}};
    const auto callTool = [&](const QString &name, const QJsonObject &arguments) {
        QJsonObject params = caller;
        params["name"] = name;
        params["arguments"] = arguments;
        const auto reply = callHost(home, "tools.call", params);
        return reply ? *reply : QJsonObject{{"error", reply.error().message}};
    };
    std::mutex sending;
    const auto send = [&](const QByteArray &line) {
        const std::scoped_lock lock(sending);
        std::cout << line.constData() << '\n' << std::flush;
    };

    // So that the model is loaded by the first call.
    if (!Client::connect(home))
        startHost(home);
    const Settings settings(home);
    McpServer server(settings, callTool, send);
    for (QByteArray line; readLine(line);) {
        if (line.size() > Server::maxRequestLength)
            send(tooLongLine());
        else if (!line.trimmed().isEmpty())
            server.receive(line);
    }
    return Success;
}

} // namespace mos::cli
