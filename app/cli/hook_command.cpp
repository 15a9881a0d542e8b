#include "agents/coding/hook_run.h"
#include "cli/command.h"

#include <QFile>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QThread>

#include <cstdio>

namespace mos::cli {
namespace {

constexpr int startWaitMs = 3000;
constexpr int replyMarginMs = 150;
constexpr int hookDeadlineMs = 8000; // the agents are told to wait ten seconds
constexpr qint64 maxEventSize = 64 << 20;
constexpr qsizetype maxInterpretedSize = 8 << 10;

// Starts a host if none listens, once. After a call has gone unanswered, the others are not tried.
class PatientCaller
{
public:
    PatientCaller(Home home, bool isEnding) : m_home(std::move(home)), m_isEnding(isEnding) {}

    Result<QJsonObject> operator()(const QString &method, QJsonObject params, int waitMs)
    {
        QDeadlineTimer deadline(waitMs);
        // Polls, since a host that is starting gives no notice. One that is handing over closes without having begun.
        for (; !m_hasGivenUp && !deadline.hasExpired(); QThread::msleep(10)) {
            auto client = Client::connect(m_home);
            if (!client && !std::exchange(m_hasStarted, true) && startServe(m_home, Environment::WithoutKeys) &&
                !m_isEnding)
                deadline = QDeadlineTimer(std::max(waitMs, startWaitMs));
            if (!client)
                continue;
            // So that the host does not count as given what came too late.
            params["deadline_ms"] = std::max<qint64>(deadline.remainingTime() - replyMarginMs, 1);
            if (auto reply = client->call(method, params, deadline);
                reply || reply.error().code != ErrorCode::Interrupted)
                return reply;
        }
        m_hasGivenUp = m_hasGivenUp || m_hasStarted || method != u"spool.replay"; // a backlog may just be long
        return Error{ErrorCode::Unavailable, QObject::tr("It did not answer. %1 may say why.").arg(m_home.logPath())};
    }

private:
    Home m_home;
    bool m_isEnding; // the agent then waits only a moment
    bool m_hasStarted = false;
    bool m_hasGivenUp = false;
};

// For one short text, compiling the patterns to machine code takes longer than all the rest. Qt reads the variable at
// its first pattern. It is then removed, so that a host which is started from here does compile them.
void interpretPatterns()
{
    constexpr const char *variable = "QT_ENABLE_REGEXP_JIT";
    qputenv(variable, "0");
    QRegularExpression(".").optimize();
    qunsetenv(variable);
}

Result<QJsonObject> readEvent()
{
    QFile input;
    QByteArray bytes;
    for (bool goesOn = input.open(stdin, QIODevice::ReadOnly); goesOn && bytes.size() <= maxEventSize;) {
        const QByteArray block = input.read(1 << 16);
        bytes += block;
        goesOn = !block.isEmpty();
    }
    if (bytes.size() > maxEventSize)
        return invalidInput(QObject::tr("It is larger than %1 MiB.").arg(maxEventSize >> 20));
    if (bytes.size() <= maxInterpretedSize)
        interpretPatterns();
    // Through QString, so that a broken character costs only itself.
    const QJsonDocument event = QJsonDocument::fromJson(QString::fromUtf8(bytes).toUtf8());
    return event.isObject() ? Result(event.object()) : invalidInput(QObject::tr("It is not a JSON object."));
}

QJsonObject serveEvent(const Invocation &invocation, const CodingAgent &agent)
{
    const auto event = readEvent();
    const Result<> made = event ? invocation.home.create() : event.error();
    const QString profile = invocation.options.isSet("profile") ? invocation.options.value("profile") : defaultProfile;
    const PatientCaller call(invocation.home, event && event->value(u"hook_event_name") == "SessionEnd");
    const auto output = made ? HookRun(agent, invocation.home, profile, call).handle(*event) : made.error();
    if (output)
        return *output;
    const QString message = QObject::tr("Memory OS could not use this event. %1").arg(output.error().message);
    say(message);
    return {{"systemMessage", message}};
}

} // namespace

ExitCode hook(const Invocation &invocation)
{
    const CodingAgent *agent = CodingAgent::named(invocation.arguments[0]);
    if (agent == nullptr)
        return wrongUsage(QObject::tr("Usage: memoryctl hook claude-code|codex|gemini-cli"));
    // On a thread, so that neither a pipe that stays open nor a disk that hangs can hold up the user's prompt.
    QJsonObject output;
    const std::unique_ptr<QThread> work(QThread::create([&] { output = serveEvent(invocation, *agent); }));
    work->start();
    const bool isInTime = work->wait(hookDeadlineMs);
    const QJsonObject late{{"systemMessage", QObject::tr("Memory OS took too long, and may not keep this turn.")}};
    std::puts(QJsonDocument(isInTime ? output : late).toJson(QJsonDocument::Compact).constData());
    std::fflush(stdout);
    if (!isInTime)
        std::_Exit(Success);
    return Success;
}

} // namespace mos::cli
