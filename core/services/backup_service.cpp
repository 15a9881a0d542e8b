#include "services/backup_service.h"

#include "base/files.h"
#include "services/backup_scrubber.h"
#include "services/core.h"
#include "store/outside_copies.h"

#include <QDir>

namespace mos {

BackupService::BackupService(Core &core) : m_core(core)
{
    core.jobs.setHandler(Backup::job, [this](RunningJob &running) {
        const auto made = make({}, Backup::Reason::Scheduled, {.shouldStop = [&] { return running.shouldStop(); }});
        return made ? Result<>() : made.error();
    });
    core.jobs.setHandler(Backup::scrubJob, [this](RunningJob &running) {
        return scrub({.shouldStop = [&] { return running.shouldStop(); }});
    });
}

Result<Backup> BackupService::backUp(const QString &folder)
{
    const QString chosen = folder.isEmpty() || canonicalPath(folder) == m_core.options.plugin.home.backupsPath()
                               ? QString()
                               : canonicalPath(folder);
    const auto allowed = chosen.isEmpty() ? Result<>() : checkOutside(chosen);
    return allowed ? make(chosen, Backup::Reason::Manual, m_core.cancellation()) : allowed.error();
}

Result<Backup> BackupService::make(const QString &folder, Backup::Reason reason, const CancellationToken &cancellation)
{
    const Home &home = m_core.options.plugin.home;
    const std::scoped_lock lock(m_copying);
    const auto announce = qScopeGuard([this] { emit m_core.events.healthChanged(); });
    auto forgetting = m_core.forgetter.pause();
    auto backup = m_core.readFacts([&](Database &db) {
        db.run("SELECT 1 FROM meta"); // which fixes the snapshot
        forgetting.unlock();
        return makeBackup(home, db, folder.isEmpty() ? home.backupsPath() : folder, reason, m_core.now(), cancellation);
    });
    if (!backup)
        return backup;
    if (folder.isEmpty())
        rotateBackups(home, *backup, m_core.settings.integer(setting::backupsKept));
    if (!folder.isEmpty()) { // on a full disk, the backup is worth more than the note of it
        std::ignore = rememberCopy(backup->path);
    } else if (reason == Backup::Reason::Scheduled) {
        const auto noted =
            m_core.store.write(Priority::Bulk, [&](Database &db) { noteRun(db, Backup::job, backup->time); });
        return noted ? backup : noted.error();
    }
    return backup;
}

std::vector<Backup> BackupService::list() const
{
    return listBackups(m_core.options.plugin.home);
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
    const auto announce = qScopeGuard([this] { emit m_core.events.healthChanged(); });
    QSet<QString> tried;
    // Again after each, for what has been forgotten meanwhile.
    for (Result<> outcome;;) {
        const auto scrubber = BackupScrubber::of(m_core);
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
    const auto scrubber = backups.empty() ? notFound({}) : BackupScrubber::of(m_core);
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
    m_core.awaitFabric();
    m_core.awaitWiki();
    auto report = m_core.readFacts([&](Database &db) {
        return exportMemory(db, m_core.workspace, m_core.wiki.vault().root(), target, m_core.now(),
                            m_core.cancellation());
    });
    // On a damaged or full disk, the export is worth more than the note of it.
    if (report)
        std::ignore = rememberCopy(target);
    return report;
}

// In there it would be taken for pages or entries, and be copied into itself.
Result<> BackupService::checkOutside(const QString &path) const
{
    QStringList folders = m_core.scanner.folders().all() << m_core.wiki.vault().root();
    for (const QString &name : Backup::homeFiles)
        folders << m_core.options.plugin.home.path() + '/' + name;
    for (const QString &folder : std::as_const(folders)) {
        if (QString(path + '/').startsWith(canonicalPath(folder) + '/'))
            return invalidInput(QObject::tr("%1 is part of the memory itself. Choose a place outside it.").arg(folder));
    }
    return {};
}

// So that `forget` can name it.
Result<> BackupService::rememberCopy(const QString &path)
{
    return m_core.store.write(Priority::Bulk, [&](Database &db) { noteOutsideCopy(db, path); });
}

} // namespace mos
