#include "api/host.h"

#include "api/client.h"
#include "api/connection_keeper.h"
#include "api/json_rpc.h"
#include "automation/backup/restore.h"
#include "base/files.h"
#include "base/version.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QProcess>
#include <QThread>

namespace mos {

namespace {

// Until `take` has succeeded or failed.
Result<> askToStandBy(const Home &home, const std::function<Result<bool>()> &take)
{
    constexpr int timeoutMs = 60'000; // a long `forget` finishes first
    // Polls, since another process gives no notice when it lets go of a lock.
    for (const QDeadlineTimer deadline(timeoutMs); !deadline.hasExpired(); QThread::msleep(20)) {
        if (const auto taken = take(); taken.valueOr(true))
            return taken ? Result<>() : taken.error();
        if (auto client = Client::connect(home, 2))
            std::ignore = client->call("host.stand_by", {{"version", productVersion()}});
    }
    return Error{ErrorCode::Unavailable,
                 QObject::tr("Another program holds %1 and does not hand it over.").arg(home.lockPath(lock::host))};
}

// As the Hermes plugin passes it on.
QProcessEnvironment environmentWithoutKeys()
{
    static const QRegularExpression passed(
        "^(?:PATH|HOME|USER|LOGNAME|LANG|LANGUAGE|TZ|TMPDIR|LD_LIBRARY_PATH|HERMES_HOME|CODEX_HOME|CLAUDE_CONFIG_DIR|"
        "GEMINI_CLI_HOME|SSL_CERT_FILE|SSL_CERT_DIR|(?i:HTTPS?_PROXY|NO_PROXY)|SSH_AUTH_SOCK|HF_ENDPOINT|HF_HUB_"
        "OFFLINE|"
        "OLLAMA_HOST|(?:LC|XDG|MEMORY_OS)_.*)$");
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString &name : environment.keys()) {
        if (!name.contains(passed))
            environment.remove(name);
    }
    return environment;
}

} // namespace

bool startServe(const Home &home, Environment environment)
{
    QProcess serve;
    if (environment == Environment::WithoutKeys)
        serve.setProcessEnvironment(environmentWithoutKeys());
    serve.setProgram(memoryctlPath());
    serve.setArguments({"--home", home.path(), "serve"});
    serve.setWorkingDirectory("/");
    serve.setStandardInputFile(QProcess::nullDevice());
    serve.setStandardOutputFile(QProcess::nullDevice());
    serve.setStandardErrorFile(QProcess::nullDevice());
    return serve.startDetached();
}

Host::Host(const Home &home, HostControls controls) : m_lock(home.lockPath(lock::host)), m_controls(std::move(controls))
{}

Host::~Host()
{
    if (m_services)
        m_services->interrupt();
}

Result<std::unique_ptr<Host>> Host::tryStart(const Home &home, HostControls controls, bool loadIndex)
{
    if (const auto made = home.create(); !made)
        return made.error();
    if (controls.kind != HostKind::Window && FileLock::isHeld(home.lockPath(lock::window)))
        return std::unique_ptr<Host>();
    std::unique_ptr<Host> host(new Host(home, std::move(controls)));
    const auto locked = host->m_lock.tryLock();
    if (!locked)
        return locked.error();
    if (!*locked)
        return std::unique_ptr<Host>();

    auto services = Services::open({home, systemTime, loadIndex, host->m_controls.kind != HostKind::Command});
    if (!services)
        return services.error();
    host->m_services = std::move(*services);
    auto server = Server::listen(home.socketPath(), jsonRpcProtocol(*host->m_services, host->m_controls));
    if (!server)
        return server.error();
    host->m_server = std::move(*server);
    if (host->m_controls.kind != HostKind::Command)
        host->m_keeper = std::make_unique<ConnectionKeeper>(*host->m_services, host->m_controls);
    return host;
}

Result<std::unique_ptr<Host>> Host::takeOver(const Home &home, const HostControls &controls)
{
    Result<std::unique_ptr<Host>> host = std::unique_ptr<Host>();
    const auto taken = askToStandBy(home, [&] {
        host = tryStart(home, controls);
        return host ? Result(*host != nullptr) : host.error();
    });
    if (!taken)
        return taken.error();
    return host;
}

Result<QString> restoreHome(const Home &home, const Backup &backup)
{
    FileLock hostLock(home.lockPath(lock::host));
    const auto taken = askToStandBy(home, [&] { return hostLock.tryLock(); });
    auto aside = taken ? restoreBackup(home, backup, systemTime()) : taken.error();
    if (const auto swept = aside ? Services::sweep(home) : Result<>(); !swept)
        qWarning("What was forgotten is taken out of it at the next start: %s", qPrintable(swept.error().message));
    return aside;
}

} // namespace mos
