#include "agents/hermes/hermes_host.h"

#include "agents/hermes/connect_wording.h"
#include "agents/hermes/hermes_config.h"
#include "agents/hook_spool.h"
#include "base/text_file.h"

// The part of HermesHost that says why a connected Hermes is without its memory.
namespace mos {

void HermesHost::checkHealth(Database &db, AgentHealth &health) const
{
    for (const KnownHome &home : knownHomes(db)) {
        if (home.connected && RemoteHome::at(home.path)) {
            checkTunnel(home, health);
        } else if (home.connected) {
            checkHome(home, health);
            checkSpool(home, health);
        }
    }
}

void HermesHost::checkTunnel(const KnownHome &home, AgentHealth &health) const
{
    health.active.push_back(home);
    const std::scoped_lock lock(m_tunnelsMutex);
    const auto tunnel = m_tunnels.find(home.path);
    const QString why = tunnel == m_tunnels.end() ? connect_wording::needsHost() : tunnel->second->error();
    if (!why.isEmpty()) {
        health.problems.push_back({Problem::Kind::Spool,
                                   QObject::tr("The tunnel to the Hermes in %1 is down. %2").arg(home.path, why),
                                   QObject::tr("Until it is up, nothing is recalled there, and its turns wait.")});
    }
}

void HermesHost::checkHome(const KnownHome &home, AgentHealth &health) const
{
    const PluginInstall install = pluginIn(home.path);
    const auto report = [&](const QString &what, const QString &remedy) {
        health.problems.push_back({Problem::Kind::Connection, what, remedy});
    };
    const auto isClosed = [](const QString &folder) {
        return QFileInfo::exists(folder) && !QFileInfo(folder).isWritable();
    };
    if (isClosed(home.path) || isClosed(install.guestFolder())) {
        report(connect_wording::belongsToContainer(isClosed(home.path) ? home.path : install.guestFolder()), {});
    } else if (install.isActive() && isPluginDisabled(home.path, PluginInstall::providerName)) {
        report(connect_wording::pluginIsDisabled(home.path), connect_wording::enablePlugin());
    } else if (install.isActive()) {
        health.active.push_back(home);
    } else if (QFileInfo::exists(home.path)) {
        report(
            QObject::tr("The Hermes in %1 no longer uses this memory: its plugin or its memory.provider was changed.")
                .arg(home.path),
            QObject::tr("Connect it again, or disconnect it if that was meant."));
    }
}

void HermesHost::checkSpool(const KnownHome &home, AgentHealth &health) const
{
    constexpr qsizetype maxReasonLength = 400;
    const PluginInstall install = pluginIn(home.path);
    if (const auto count = static_cast<int>(HookSpool::countIn(install.spoolFolder())); count > 0) {
        health.spooledTurns += count;
        const bool lacksHost = !m_keepsTunnels && QFileInfo::exists(install.guestFolder());
        health.problems.push_back(
            {Problem::Kind::Spool,
             (QObject::tr("%Ln turn(s) of the Hermes in %1 did not reach this memory.", nullptr, count).arg(home.path) +
              ' ' + legibleTextIn(install.outageNotice()).left(maxReasonLength))
                 .simplified(),
             lacksHost ? connect_wording::needsHost()
                       : QObject::tr("They are kept, and Hermes sends them with its next turn.")});
    }
    for (const QString &notice : {install.spoolNearlyFullNotice(), install.spoolFullNotice()}) {
        if (const QString warning = legibleTextIn(notice).simplified(); !warning.isEmpty())
            health.problems.push_back({Problem::Kind::Spool, warning, {}});
    }
    const QString setAside = install.spoolFolder() + "/set-aside";
    if (const auto count = static_cast<int>(HookSpool::countIn(setAside)); count > 0) {
        health.problems.push_back(
            {Problem::Kind::Spool, QObject::tr("%Ln spooled turn(s) could not be stored.", nullptr, count),
             QObject::tr("Import %1 to get them from Hermes's history, then delete %2.").arg(home.path, setAside)});
    }
}

} // namespace mos
