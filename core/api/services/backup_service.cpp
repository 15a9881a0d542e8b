#include "api/services/backup_service.h"

#include "api/services/backup_scrubber.h"
#include "automation/upkeep/forgetting.h"
#include "base/files.h"
#include "base/home.h"
#include "base/settings.h"
#include "layers/fabric/records/scanner.h"
#include "layers/facts/fact_store.h"
#include "layers/wiki/records/vault_scanner.h"
#include "memory/core_events.h"
#include "memory/layer_registry.h"
#include "runtime/cancellation_token.h"
#include "store/job_queue.h"
#include "store/outside_copies.h"
#include "store/schedule.h"
#include "store/store.h"

#include <QDir>

namespace mos {

BackupService::BackupService(const Parts &parts) : m_parts(parts)
{
    parts.jobs.setHandler(Backup::job, [this](RunningJob &running) {
        const auto made = make({}, Backup::Reason::Scheduled, {.shouldStop = [&] { return running.shouldStop(); }});
        return made ? Result<>() : made.error();
    });
    parts.jobs.setHandler(Backup::scrubJob, [this](RunningJob &running) {
        return scrub({.shouldStop = [&] { return running.shouldStop(); }});
    });
}

Result<Backup> BackupService::backUp(const QString &folder, Backup::Reason reason)
{
    const QString chosen =
        folder.isEmpty() || canonicalPath(folder) == m_parts.home.backupsPath() ? QString() : canonicalPath(folder);
    const auto allowed = chosen.isEmpty() ? Result<>() : checkOutside(chosen);
    return allowed ? make(chosen, reason, m_parts.shutdown) : allowed.error();
}

Result<Backup> BackupService::make(const QString &folder, Backup::Reason reason, const CancellationToken &cancellation)
{
    const Home &home = m_parts.home;
    const std::scoped_lock lock(m_copying);
    const auto announce = qScopeGuard([this] { emit m_parts.events.healthChanged(); });
    auto forgetting = m_parts.forgetter.pause();
    auto backup = m_parts.facts.read([&](Database &db) {
        db.run("SELECT 1 FROM meta"); // which fixes the snapshot
        forgetting.unlock();
        return makeBackup(home, db, folder.isEmpty() ? home.backupsPath() : folder, reason, m_parts.clock(),
                          cancellation);
    });
    if (!backup)
        return backup;
    if (folder.isEmpty())
        rotateBackups(home, *backup, m_parts.settings.integer(setting::backupsKept));
    if (!folder.isEmpty()) { // on a full disk, the backup is worth more than the note of it
        std::ignore = rememberCopy(backup->path);
    } else if (reason == Backup::Reason::Scheduled) {
        const auto noted =
            m_parts.store.write(Priority::Bulk, [&](Database &db) { noteRun(db, Backup::job, backup->time); });
        return noted ? backup : noted.error();
    }
    return backup;
}

std::vector<Backup> BackupService::list() const
{
    return listBackups(m_parts.home);
}

Result<> BackupService::remove(const QString &name)
{
    const std::scoped_lock lock(m_copying);
    for (const Backup &backup : list()) {
        if (backup.name() == name)
            return QDir(backup.path).removeRecursively()
                       ? Result<>()
                       : Error{ErrorCode::Storage, QObject::tr("Cannot remove %1.").arg(backup.path)};
    }
    return notFound(QObject::tr("There is no backup named \"%1\".").arg(name));
}

Result<> BackupService::scrub(const CancellationToken &cancellation)
{
    const std::scoped_lock lock(m_copying);
    const auto announce = qScopeGuard([this] { emit m_parts.events.healthChanged(); });
    QSet<QString> tried;
    // Again after each, for what has been forgotten meanwhile.
    for (Result<> outcome;;) {
        std::unique_lock planning(m_planning);
        const auto scrubber = BackupScrubber::of(m_parts.store, m_parts.home, m_parts.clock);
        planning.unlock();
        if (!scrubber || cancellation.isCancelled())
            return scrubber ? interrupted() : scrubber.error();
        const std::vector<Backup> backups = list();
        const auto next = std::ranges::find_if(
            backups, [&](const Backup &backup) { return !scrubber->isClean(backup) && !tried.contains(backup.path); });
        if (next == backups.end())
            return outcome;
        if (const auto done = scrubber->scrub(*next, cancellation); !done) {
            qWarning("%s was not scrubbed: %s", qPrintable(next->path), qPrintable(done.error().message));
            tried << next->path;
            outcome = done.error().isTransient() && done.error().code != ErrorCode::Damaged ? done : outcome;
        }
    }
}

QStringList BackupService::unscrubbed()
{
    const std::vector<Backup> backups = list();
    const auto scrubber =
        backups.empty() ? notFound({}) : BackupScrubber::of(m_parts.store, m_parts.home, m_parts.clock);
    QStringList paths;
    for (const Backup &backup : backups) {
        if (!scrubber || !scrubber->isClean(backup))
            paths << backup.path;
    }
    return paths;
}

Result<ExportReport> BackupService::exportTo(const QString &path)
{
    const QString target = canonicalPath(path);
    if (const auto allowed = checkOutside(target); !allowed)
        return allowed.error();
    m_parts.scanner.waitUntilCurrent();
    m_parts.wiki.waitUntilCurrent();
    auto report = m_parts.facts.read([&](Database &db) {
        return exportMemory(db, m_parts.layers, m_parts.wiki.vault().root(), target, m_parts.clock(), m_parts.shutdown);
    });
    // On a damaged or full disk, the export is worth more than the note of it.
    if (report)
        std::ignore = rememberCopy(target);
    return report;
}

// In there it would be taken for pages or entries, and be copied into itself.
Result<> BackupService::checkOutside(const QString &path) const
{
    QStringList folders = m_parts.scanner.folders().all() << m_parts.wiki.vault().root();
    for (const QString &name : Backup::homeFiles)
        folders << m_parts.home.path() + '/' + name;
    for (const QString &folder : std::as_const(folders)) {
        if (QString(path + '/').startsWith(canonicalPath(folder) + '/'))
            return invalidInput(QObject::tr("%1 is part of the memory itself. Choose a place outside it.").arg(folder));
    }
    return {};
}

// So that `forget` can name it.
Result<> BackupService::rememberCopy(const QString &path)
{
    return m_parts.store.write(Priority::Bulk, [&](Database &db) { noteOutsideCopy(db, path); });
}

} // namespace mos
