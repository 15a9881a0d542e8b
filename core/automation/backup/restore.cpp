#include "automation/backup/restore.h"

#include "automation/backup/ledger.h"
#include "base/copying.h"
#include "base/files.h"
#include "store/migrations.h"
#include "store/outside_copies.h"
#include "store/schedule.h"
#include "store/store.h"

#include <QDir>
#include <QScopeGuard>

namespace mos {

namespace {

const QString settingsFile = QStringLiteral("settings.json");
const QString asideNote = QStringLiteral(".aside");
const QString emptiedNote = QStringLiteral(".emptied");

// Once this folder exists, the restore is decided.
QString stageOf(const Home &home)
{
    return home.path() + "/restoring";
}

QStringList databaseFiles()
{
    return {Backup::databaseFile + "-shm", Backup::databaseFile + "-wal", Backup::databaseFile};
}

bool hasTable(Database &db, const QString &name)
{
    return db.integer("SELECT 1 FROM sqlite_master WHERE name = ?", name).has_value();
}

// Going back loses sight of no copy.
void carryOver(const QString &present, Database &restored)
{
    Database db(present, Database::Access::ReadOnly);
    db.keepLogOnClose(true);
    for (const QString &path : notedOutsideCopies(db))
        noteOutsideCopy(restored, path);
}

// It is behind only after a crash, or if no host of this version has run yet. A damaged database stays untouched.
Result<> completeLedger(const Home &home)
{
    const auto store = QFileInfo(home.databasePath()).size() > 0 ? Store::open(home.databasePath()) : notFound({});
    if (!store || !(*store)->verify())
        return {};
    const Result<> followed = followLedger(**store, home);
    return followed ? saveLedger(**store, home) : followed;
}

Result<> prepareDatabase(const QString &path, const Home &home, const Backup &backup, double now)
{
    if (QFileInfo(path).size() == 0)
        return invalidInput(QObject::tr("The backup has no database."));
    return guardSql([&]() -> Result<> {
        Database db(path, Database::Access::ReadWrite);
        if (auto usable = checkFormat(db, path, builtInMigrations()); !usable)
            return usable;
        if (const QString finding = db.findDamage(true); !finding.isEmpty())
            return damageIn(path, finding);
        // A server's vectors are those of a later time, whose ids will now be given out again.
        if (hasTable(db, "qdrant_collections"))
            db.run("UPDATE qdrant_collections SET epoch = NULL");
        // Else a backup would be due at once, and rotate out those that the user may try next.
        noteRun(db, Backup::job, now);
        db.run("UPDATE jobs SET state = 'done' WHERE kind = ? AND state = 'pending'",
               Backup::job); // the one that made it
        if (!backup.path.startsWith(home.backupsPath() + '/'))
            noteOutsideCopy(db, backup.path);
        if (QFileInfo(home.databasePath()).size() > 0) // as far as it can still be read
            std::ignore = guardSql([&] { carryOver(home.databasePath(), db); });
        return {};
    });
}

Result<> setAside(const Home &home, const QString &aside)
{
    Result<> done = makeFolder(aside, Access::OwnerOnly);
    for (const QString &name : databaseFiles() + Backup::homeFiles) {
        const QFileInfo file(home.path() + '/' + name);
        if (done && file.exists() && name != settingsFile && (!file.isSymLink() || name == Backup::databaseFile))
            done = moveTree(file.filePath(), aside + '/' + name);
    }
    return done ? flushToDisk(aside) : done;
}

} // namespace

Result<QString> restoreBackup(const Home &home, const Backup &backup, double now)
{
    const QString stage = stageOf(home) + ".partial";
    const auto cleanUp = qScopeGuard([&] { QDir(stage).removeRecursively(); });
    QDir(stage).removeRecursively();
    Result<> done = finishRestore(home);
    if (done)
        done = makeFolder(stage, Access::OwnerOnly);
    for (const QString &name : databaseFiles() + Backup::homeFiles) {
        if (done)
            done = copyTree(backup.path + '/' + name, stage + '/' + name);
    }
    if (done)
        done = Backup{.path = stage, .digests = backup.digests}.verifyFiles();
    if (done)
        done = prepareDatabase(stage + '/' + Backup::databaseFile, home, backup, now);
    if (done)
        done = completeLedger(home);
    if (!done)
        return Error{done.error().code, done.error().message + ' ' + QObject::tr("Nothing was changed.")};

    const Backup aside{freePath(home.backupsPath() + '/' + Backup::nameFor(Backup::Reason::Replaced, now)),
                       Backup::Reason::Replaced, now, QFileInfo(home.databasePath()).size()};
    done = writeFileAtomically(stage + '/' + asideNote, aside.name().toUtf8());
    if (done)
        done = makeFolder(aside.path, Access::OwnerOnly);
    if (done)
        done = aside.writeManifest();
    if (done)
        done = flushToDisk(stage);
    if (done)
        done = moveTree(stage, stageOf(home));
    if (!done)
        QDir(aside.path).removeRecursively();
    else
        done = finishRestore(home);
    return done ? Result(aside.path) : done.error();
}

Result<> finishRestore(const Home &home)
{
    const QString stage = stageOf(home);
    const auto aside = readFile(stage + '/' + asideNote);
    if (!aside && aside.error().code != ErrorCode::NotFound)
        return aside.error();
    if (!aside) {
        QDir(stage).removeRecursively(); // if it is there, all but this was done
        return {};
    }
    Result<> done;
    if (!QFileInfo::exists(stage + '/' + emptiedNote)) {
        done = setAside(home, home.backupsPath() + '/' + *aside);
        if (done)
            done = writeFileAtomically(stage + '/' + emptiedNote, {});
    }
    for (const QString &name : Backup::homeFiles + databaseFiles()) {
        const QFileInfo target(home.path() + '/' + name);
        if (done && QFileInfo::exists(stage + '/' + name) && !target.exists() && !target.isSymLink())
            done = moveTree(stage + '/' + name, target.filePath());
    }
    if (done)
        done = flushToDisk(stage);
    if (!done)
        return Error{done.error().code,
                     done.error().message + ' ' + QObject::tr("The restore goes on at the next start.")};
    // This first: without the other note alone, what is now in place would be set aside in turn.
    if (!QFile::remove(stage + '/' + asideNote))
        return Error{ErrorCode::Storage, QObject::tr("Cannot remove %1.").arg(stage)};
    QDir(stage).removeRecursively();
    return {};
}

} // namespace mos
