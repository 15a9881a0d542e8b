#include "api/json_rpc.h"
#include "api/mcp_server.h"
#include "api/tools.h"
#include "base/settings.h"
#include "cli/command.h"
#include "memory/projects.h"

#include <QCoreApplication>
#include <QDir>
#include <QThread>
#include <QUuid>

#include <iostream>

namespace mos::cli {

namespace {

constexpr int hostTimeoutMs = 20'000;
constexpr int listTimeoutMs = 5000;
constexpr int startIntervalMs = 5000;

// Not a host in this process: a client may kill its server at any time, and several may share the home.
void startHost(const Home &home, Environment environment)
{
    static std::atomic<qint64> nextStart = 0;
    const qint64 now = QDeadlineTimer::current().deadline();
    if (qint64 due = nextStart; now < due || !nextStart.compare_exchange_strong(due, now + startIntervalMs))
        return; // one is on its way
    startServe(home, environment);
}

// A host that is handing over closes without having begun, so the call goes to the next one.
Result<QJsonObject> callHost(const Home &home, Environment environment, const QString &method,
                             const QJsonObject &params, int timeoutMs = hostTimeoutMs)
{
    // Polls, since a host that is starting gives no notice.
    for (const QDeadlineTimer deadline(timeoutMs); !deadline.hasExpired(); QThread::msleep(20)) {
        if (auto client = Client::connect(home, callTimeoutSeconds)) {
            if (auto reply = client->call(method, params); reply || reply.error().code != ErrorCode::Interrupted)
                return reply;
        } else {
            startHost(home, environment);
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
    const bool isHooked = invocation.options.isSet("hooked");
    const Environment environment = isHooked ? Environment::WithoutKeys : Environment::Whole;
    QJsonObject scope = invocation.scope();
    if (isHooked && !scope.contains(u"project"))
        scope["project"] = projectFolderOf(QDir::currentPath());
    const QJsonObject caller{{"scope", scope},
                             {"client", isHooked ? scope.value(u"agent").toString("mcp") : "mcp"},
                             {"platform", "mcp"},
                             {"session_id", "mcp-" + QUuid::createUuid().toString(QUuid::Id128).left(12)}};
    const auto callTool = [&](const QString &name, const QJsonObject &arguments) {
        QJsonObject params = caller;
        params["name"] = name;
        params["arguments"] = arguments;
        const auto reply = callHost(home, environment, "tools.call", params);
        return reply ? *reply : QJsonObject{{"error", reply.error().message}};
    };
    std::mutex sending;
    const auto send = [&](const QByteArray &line) {
        const std::scoped_lock lock(sending);
        std::cout << line.constData() << '\n' << std::flush;
    };

    // So that the model is loaded by the first call.
    if (!Client::connect(home))
        startHost(home, environment);
    const auto list = [&] {
        const auto reply =
            callHost(home, environment, "tools.list", {{"mcp", true}, {"hooked", isHooked}}, listTimeoutMs);
        // A client that got no list would never call one, and so never show why the host is down.
        return reply ? reply->value(u"tools").toArray()
                     : listTools(Settings(home), {.overMcp = true, .hookless = !isHooked});
    };
    McpServer server(isHooked, list, callTool, send);
    for (QByteArray line; readLine(line);) {
        if (line.size() > Server::maxRequestLength)
            send(tooLongLine());
        else if (!line.trimmed().isEmpty())
            server.receive(line);
    }
    return Success;
}

} // namespace mos::cli
