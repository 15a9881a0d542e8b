#include "automation/backup/home_store.h"

#include "automation/backup/ledger.h"
#include "automation/backup/restore.h"
#include "base/clock.h"

#include <QFileInfo>

namespace mos {

namespace {

constexpr const char *homeKey = "home_path";

} // namespace

void followHome(Database &db, const Home &home)
{
    const QString &to = home.path();
    const QString from = metaText(db, homeKey).isEmpty() ? to : metaText(db, homeKey);
    for (const auto &[table, column] : {std::pair<std::string, std::string>("own_entries", "folder"),
                                        {"wiki_changes", "vault"},
                                        {"wiki_sections", "vault"},
                                        {"wiki_readings", "vault"}}) {
        for (const QString folder : {"/fabric", "/fabric-private", "/wiki"})
            db.run(std::string("UPDATE OR REPLACE ")
                       .append(table)
                       .append(" SET ")
                       .append(column)
                       .append(" = ? WHERE ")
                       .append(column)
                       .append(" = ?"),
                   QString(to + folder), QString(from + folder));
    }
    setMetaText(db, homeKey, to);
}

Result<std::unique_ptr<Store>> openHomeStore(const Home &home, int backupsKept, double now)
{
    if (const auto finished = finishRestore(home); !finished)
        return finished.error();
    const auto backUp = [&](Database &db) -> Result<> {
        const auto backup = makeBackup(home, db, home.backupsPath(), Backup::Reason::Upgrade, now, {});
        if (!backup)
            return Error{backup.error().code,
                         QObject::tr("The memory was not upgraded, since it could not be backed up first.") + ' ' +
                             backup.error().message};
        rotateBackups(home, *backup, backupsKept);
        return {};
    };
    // SQLite would take an empty or a missing file for a new memory.
    const QFileInfo file(home.databasePath());
    if (!file.exists() && lastGoodBackup(home))
        return Error{ErrorCode::Damaged, QObject::tr("The database %1 is missing. `memoryctl restore` brings back the "
                                                     "last good backup. To start with an empty memory, move %2 away.")
                                             .arg(file.filePath(), home.backupsPath())};
    auto store = file.exists() && file.size() == 0 && !listBackups(home).empty()
                     ? damageIn(file.filePath(), QObject::tr("it is empty"))
                     : Store::open(file.filePath(), backUp);
    if (!store && store.error().code == ErrorCode::Damaged)
        return Error{ErrorCode::Damaged, store.error().message + ' ' + remedyForDamage(home)};
    const auto last = store ? (*store)->read([](Database &db) { return metaText(db, homeKey); }) : store.error();
    if (!last)
        return last.error();
    const auto follow = [&](Database &db) { followHome(db, home); };
    if (const auto moved = *last == home.path() ? Result<>() : (*store)->write(Priority::Hook, follow); !moved)
        return moved.error();
    if (const auto followed = followLedger(**store, home); !followed)
        return followed.error();
    return store;
}

QString remedyForDamage(const Home &home)
{
    const QString kept =
        QObject::tr("Nothing more is written to it, and the agent keeps its new turns until this is mended.");
    if (const auto backup = lastGoodBackup(home))
        return kept + ' ' +
               QObject::tr("`memoryctl restore` sets it aside and brings back the last good backup, of %1.")
                   .arg(localMinute(backup->time));
    return kept + ' ' +
           QObject::tr("There is no good backup here. Give `memoryctl restore` one from elsewhere, or move the "
                       "memory.db files away and import the agent's history again.");
}

} // namespace mos
