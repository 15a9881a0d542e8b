#include "agents/hermes/remote_home.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/shell.h"

#include <QProcess>
#include <QTemporaryDir>

namespace mos {
namespace {

constexpr int remoteTimeoutMs = 60'000;
constexpr int tunnelCheckMs = 250;
// A login script may print before ours does.
const QByteArray outputMark = "\nmemory-os:";

void startSsh(QProcess &ssh, const QString &destination, const QStringList &options, const QString &script)
{
    // A shared connection would keep the forwarding after we have gone.
    const QStringList always = {"-T",
                                "-oBatchMode=yes",
                                "-oConnectTimeout=15",
                                "-oServerAliveInterval=15",
                                "-oControlPath=none",
                                "-oRemoteCommand=none"};
    ssh.start("ssh",
              always + options +
                  QStringList{"--", destination, "sh -c " + shellWord("set -e; echo; printf memory-os:; " + script)});
}

Error sshFailure(QProcess &ssh, const QString &destination)
{
    constexpr int ownFailure = 255;
    if (ssh.error() == QProcess::FailedToStart)
        return invalidInput(QObject::tr("Cannot start ssh. Install the OpenSSH client."));
    const QString said = QString::fromUtf8(ssh.readAllStandardError()).right(300).simplified();
    const QString advice = ssh.exitCode() == ownFailure
                               ? ' ' + QObject::tr("`ssh %1` must work without asking for anything.").arg(destination)
                               : QString();
    return {ErrorCode::Refused,
            QString("%1: %2%3").arg(destination, said.isEmpty() ? QObject::tr("The connection ended.") : said, advice)};
}

QString forwardedPath(QString path)
{
    return '[' + path.replace('%', "%%") + ']';
}

} // namespace

// What we change of the home, in a private folder here, where PluginInstall can work on it.
class RemoteHome::Copy
{
public:
    explicit Copy(const PluginSetup &setup) : install(folder.path(), setup) {}

    Result<> fetch(const RemoteHome &home) const
    {
        for (const QString name : {"config.yaml", "plugins/memoryos/restore.json"}) {
            const auto content = home.run(QString("if [ -e %1 ]; then printf +; cat %1; fi").arg(name));
            if (!content)
                return content.error();
            const QString path = folder.filePath(name);
            Result<> kept = content->isEmpty() ? Result<>() : makeFolder(QFileInfo(path).path());
            if (kept && !content->isEmpty())
                kept = writeFileAtomically(path, content->mid(1));
            if (!kept)
                return kept;
        }
        return {};
    }

    // Our messages must name the real file.
    [[nodiscard]] Error onServer(Error error, const RemoteHome &home) const
    {
        error.message.replace(folder.path(), home.address());
        return error;
    }

    QTemporaryDir folder;
    PluginInstall install;
};

Result<RemoteHome> RemoteHome::find(const QString &destination, const QString &folder)
{
    static const QRegularExpression plain(R"(\A(?:ssh://)?\w[\w.@:%+\[\]-]*+\z)");
    if (!destination.contains(plain) || destination.endsWith(':'))
        return invalidInput(
            QObject::tr("\"%1\" is not a server as ssh takes it, such as me@example.org.").arg(destination));
    const QString chosen = folder.isEmpty()           ? "\"${HERMES_HOME:-$HOME/.hermes}\""
                           : folder.startsWith(u"~/") ? "\"$HOME\"" + shellWord(folder.mid(1))
                                                      : shellWord(folder);
    const auto found = RemoteHome(destination, ".").run(QString("if [ -d %1 ]; then cd %1; pwd -P; fi").arg(chosen));
    if (!found)
        return found.error();
    if (!found->startsWith('/')) {
        return notFound(QObject::tr("There is no Hermes home at %1. Run Hermes once, or name it with --hermes-home.")
                            .arg(destination + ':' + (folder.isEmpty() ? "~/.hermes" : folder)));
    }
    return RemoteHome(destination, QString::fromUtf8(found->chopped(1)));
}

std::optional<RemoteHome> RemoteHome::at(const QString &address)
{
    const qsizetype colon = address.indexOf(u":/", address.startsWith(u"ssh://") ? 6 : 0);
    if (address.startsWith('/') || colon < 0)
        return std::nullopt;
    return RemoteHome(address.left(colon), address.mid(colon + 1));
}

Result<QByteArray> RemoteHome::run(const QString &script, const QByteArray &input,
                                   const CancellationToken &cancellation) const
{
    QProcess ssh;
    startSsh(ssh, m_destination, {}, "cd " + shellWord(m_folder) + "; " + script);
    ssh.write(input);
    ssh.closeWriteChannel();
    for (const QDeadlineTimer deadline(remoteTimeoutMs);
         !ssh.waitForFinished(tunnelCheckMs) && ssh.state() != QProcess::NotRunning;) {
        if (deadline.hasExpired() || cancellation.isCancelled()) {
            ssh.kill();
            ssh.waitForFinished();
        }
    }
    const QByteArray output = ssh.readAllStandardOutput();
    const qsizetype mark = output.indexOf(outputMark);
    if (mark < 0 || ssh.exitStatus() != QProcess::NormalExit || ssh.exitCode() != 0)
        return sshFailure(ssh, m_destination);
    return output.mid(mark + outputMark.size());
}

Result<> RemoteHome::sendPlugin(const Copy &copy, const CancellationToken &cancellation) const
{
    QProcess tar;
    tar.start("tar", {"-C", copy.install.folder(), "-cf", "-", "."});
    if (!tar.waitForFinished() || tar.exitCode() != 0)
        return invalidInput(QObject::tr("Cannot pack the plugin with tar."));
    // Each file is moved into place whole, since Hermes may be reading. It runs every module, an older version's too.
    const auto sent = run("umask 077; mkdir -p memoryos/.cache plugins/memoryos; rm -f memoryos/.cache/host.sock; "
                          "cd plugins/memoryos; rm -rf .new; mkdir .new; tar -C .new -xmof -; "
                          "for old in *.py; do [ -e \".new/$old\" ] || rm -f \"$old\"; done; mv .new/* .; rmdir .new",
                          tar.readAllStandardOutput(), cancellation);
    return sent ? Result<>() : sent.error();
}

Result<> RemoteHome::sendConfig(const Copy &copy) const
{
    const auto content = readFile(copy.install.configPath());
    // Through a copy, which keeps its mode; and counted, in case the link fails half way.
    const auto sent = !QFileInfo::exists(copy.install.configPath()) ? run("rm -f config.yaml")
                      : !content
                          ? content
                          : run(QString("umask 077; file=$(readlink -f config.yaml); "
                                        "[ ! -e \"$file\" ] || cp -p \"$file\" \"$file.new\"; cat >\"$file.new\"; "
                                        "[ $(wc -c <\"$file.new\") -eq %1 ]; mv \"$file.new\" \"$file\"")
                                    .arg(content->size()),
                                *content);
    return sent ? Result<>() : sent.error();
}

Result<QString> RemoteHome::activeProvider(const PluginSetup &setup) const
{
    const Copy copy(setup);
    const auto fetched = copy.fetch(*this);
    const auto provider = fetched ? copy.install.activeProvider() : fetched.error();
    return provider ? provider : copy.onServer(provider.error(), *this);
}

Result<> RemoteHome::install(const PluginSetup &setup, const QString &profile) const
{
    const Copy copy(setup);
    Result<> done = copy.fetch(*this);
    if (done)
        done = copy.install.install(profile);
    if (done)
        done = sendPlugin(copy);
    return done ? sendConfig(copy) : copy.onServer(done.error(), *this);
}

Result<QString> RemoteHome::uninstall(const PluginSetup &setup) const
{
    const Copy copy(setup);
    const auto fetched = copy.fetch(*this);
    const auto provider = fetched ? copy.install.uninstall() : fetched.error();
    const auto restored = provider ? sendConfig(copy) : copy.onServer(provider.error(), *this);
    // A spool that still holds turns stays.
    const auto removed = restored ? run("rm -rf plugins/memoryos memoryos/.cache memoryos/unreachable.txt; "
                                        "rmdir plugins memoryos/spool memoryos 2>/dev/null || true")
                                  : restored.error();
    return removed ? provider : removed.error();
}

Result<> RemoteHome::forward(const PluginSetup &setup, const QString &profile, const QString &socket,
                             const CancellationToken &cancellation, const std::function<void()> &opened) const
{
    const Copy copy(setup);
    Result<> ready = copy.install.writeFiles(profile);
    if (ready)
        ready = sendPlugin(copy, cancellation);
    if (!ready)
        return ready;
    QProcess ssh;
    // `cat` ends with its input, so the tunnel ends with this process however that dies.
    startSsh(ssh, m_destination,
             {"-oExitOnForwardFailure=yes", "-R",
              forwardedPath(PluginInstall(m_folder, setup).guestSocket()) + ':' + forwardedPath(socket)},
             "cat >/dev/null");
    while (ssh.state() != QProcess::NotRunning && !cancellation.isCancelled()) {
        if (ssh.waitForReadyRead(tunnelCheckMs) && !ssh.readAllStandardOutput().isEmpty())
            opened();
    }
    ssh.kill();
    ssh.waitForFinished();
    return sshFailure(ssh, m_destination);
}

Tunnel::Tunnel(RemoteHome home, PluginSetup setup, QString profile, std::function<void()> changed)
    : m_home(std::move(home)), m_setup(std::move(setup)), m_profile(std::move(profile)), m_changed(std::move(changed))
{
    m_task.start();
}

QString Tunnel::socketFor(const Home &ours, const QString &address)
{
    // Beside our own, and short: ssh must be able to name it.
    const auto hash = static_cast<quint32>(stableHash(ours.path() + address));
    return QFileInfo(ours.socketPath()).path() + "/ssh-" + QString::number(hash, 16) + ".sock";
}

QString Tunnel::error() const
{
    const std::scoped_lock lock(m_mutex);
    return m_error;
}

void Tunnel::setError(const QString &error)
{
    if (const std::scoped_lock lock(m_mutex); std::exchange(m_error, error) == error)
        return;
    m_changed();
}

Result<bool> Tunnel::keepOpen(const CancellationToken &cancellation)
{
    const Result<> ended = m_home.forward(m_setup, m_profile, socketFor(m_setup.home, m_home.address()), cancellation,
                                          [this] { setError({}); });
    if (ended || cancellation.isCancelled())
        return false;
    setError(ended.error().message);
    return ended.error();
}

} // namespace mos
