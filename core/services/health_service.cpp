#include "services/health_service.h"

#include "services/core.h"
#include "services/hook_service.h"

#include <QDir>

namespace mos {

Result<Status> HealthService::status()
{
    return m_core.store.read([&](Database &db) {
        Status status{countSessions(db), countPassages(db), m_core.jobs.counts(db), m_core.index.state(),
                      lastActivity(db)};
        status.jobs.pending += status.index.loading ? 1 : 0;
        const auto report = [&](Problem::Kind kind, const QString &what, const QString &remedy) {
            if (!what.isEmpty())
                status.problems.push_back({kind, what, remedy});
        };
        report(Problem::Kind::Capture, m_hooks.captureError(),
               QObject::tr("Check the free space and permissions of %1. Hermes keeps its turns and sends them again.")
                   .arg(m_core.options.plugin.home.path()));
        report(Problem::Kind::Settings, m_core.settings.problem(),
               QObject::tr("Until it is mended, the default or the last good value is used."));
        if (m_core.options.loadIndex && !status.index.loading) {
            report(Problem::Kind::Index, status.index.reason,
                   QObject::tr("Search still works, more slowly. Restart Memory OS to load the index again."));
        }
        if (status.jobs.failed > 0)
            report(Problem::Kind::FailedJobs, status.jobs.lastError,
                   QObject::tr("A background job gave up. Mend the cause, then retry it."));
        else
            report(Problem::Kind::RetryingJobs, status.jobs.lastError,
                   QObject::tr("The job will be tried again shortly."));
        for (const KnownHome &home : knownHomes(db)) {
            if (home.connected)
                checkAgent(home, status);
        }
        return status;
    });
}

void HealthService::checkAgent(const KnownHome &home, Status &status) const
{
    const PluginInstall install(home.path, m_core.options.plugin);
    if (install.isActive()) {
        status.agents.push_back(home);
    } else if (QFileInfo::exists(home.path)) {
        status.problems.push_back(
            {Problem::Kind::Connection,
             QObject::tr("The Hermes in %1 no longer uses this memory: its plugin or its memory.provider was changed.")
                 .arg(home.path),
             QObject::tr("Connect it again, or disconnect it if that was meant.")});
    }
    const auto countEntries = [](const QString &folder) {
        return QDir(folder).entryList({"*.json"}, QDir::Files).size();
    };
    status.spooledTurns += countEntries(install.spoolFolder());
    const QString setAside = install.spoolFolder() + "/set-aside";
    if (const auto count = static_cast<int>(countEntries(setAside)); count > 0) {
        status.problems.push_back(
            {Problem::Kind::Spool, QObject::tr("%Ln spooled turn(s) could not be stored.", nullptr, count),
             QObject::tr("Import %1 to get them from Hermes's history, then delete %2.").arg(home.path, setAside)});
    }
}

Result<std::map<QDate, DayActivity>> HealthService::activity(double since)
{
    return m_core.store.read([&](Database &db) {
        const auto dayOf = [](qint64 quarter) {
            return QDateTime::fromSecsSinceEpoch(quarter * secondsPerQuarter).date();
        };
        std::map<QDate, DayActivity> days;
        for (const auto &[quarter, count] : turnsByQuarter(db, since))
            days[dayOf(quarter)].turns += count;
        for (const auto &[quarter, count] : injectionsByQuarter(db, since))
            days[dayOf(quarter)].injections += count;
        return days;
    });
}

Result<> HealthService::retryFailedJobs()
{
    auto queued = m_core.jobs.retryFailed();
    emit m_core.events.importQueued();
    emit m_core.events.healthChanged();
    return queued;
}

Result<> HealthService::dismissFailedJobs()
{
    auto dismissed = m_core.jobs.dismissFailed();
    emit m_core.events.healthChanged();
    return dismissed;
}

} // namespace mos
