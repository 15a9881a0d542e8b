#include "api/services/backup_scrubber.h"

#include "api/services.h"
#include "api/services/forget_undo.h"
#include "automation/backup/home_store.h"
#include "automation/backup/ledger_records.h"
#include "automation/upkeep/forgetting.h"
#include "automation/upkeep/hidden_things.h"
#include "automation/upkeep/remask.h"
#include "base/copying.h"
#include "base/files.h"
#include "base/hash.h"

#include <QDir>
#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>

namespace mos {
namespace {

// The copy must touch no folder outside it. To it they are away, as a drive that is not mounted is, so it keeps what it
// knows of them.
Result<> isolate(const Home &copy, const Home &home)
{
    const auto own = readJsonObject(copy.settingsPath());
    const QJsonObject theirs = own ? *own : readJsonObject(home.settingsPath()).valueOr({});
    QJsonObject settings{{setting::embeddingProvider, "none"}};
    for (const QString &key : {setting::wikiPath, setting::fabricPath}) {
        if (!theirs[key].toString().isEmpty())
            settings[key] = QString(copy.path() + "/away/" + key);
    }
    for (const QString &key : {setting::wikiProfiles, setting::traceCount, setting::traceDays}) {
        if (theirs.contains(key))
            settings[key] = theirs[key];
    }
    return writeFileAtomically(copy.settingsPath(), QJsonDocument(settings).toJson());
}

// Leaves it as a backup is: with the settings that it had, and none of a host's own files.
Result<> tidy(const Home &copy, const Backup &backup)
{
    const QStringList wanted = Backup::homeFiles + QStringList{Backup::databaseFile};
    for (const QFileInfo &file :
         QDir(copy.path()).entryInfoList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot)) {
        if (!wanted.contains(file.fileName()) || file.filePath() == copy.settingsPath())
            file.isDir() ? QDir(file.filePath()).removeRecursively() : QFile::remove(file.filePath());
    }
    return copyTree(Home(backup.path).settingsPath(), copy.settingsPath());
}

} // namespace

Result<BackupScrubber> BackupScrubber::of(Store &store, const Home &home, const Clock &clock)
{
    QSet<QString> undoable;
    const auto nameOf = [](const QJsonObject &record) {
        return record["digest"].toString() + QString::number(record["timestamp"].toDouble(), 'f', 4);
    };
    for (const HiddenThing &thing : HiddenThing::allIn(home)) {
        for (const auto &record : ForgetUndo::tombstonesIn(thing.records))
            undoable << nameOf(record.toObject());
    }
    return store.read([&](Database &db) {
        BackupScrubber scrubber(home, clock);
        scrubber.m_keys = ledgerKeys(db);
        auto sum = static_cast<quint64>(Remask::version());
        exportTombstones(db, [&](const QJsonObject &record) {
            if (!undoable.contains(nameOf(record)))
                sum += static_cast<quint64>(stableHash(nameOf(scrubber.m_tombstones.emplace_back(record))));
        });
        for (Rows rows = db.query("SELECT session, length, digest FROM session_secrets WHERE late > 0"); rows.next();) {
            scrubber.m_lateSecrets.push_back({rows.text(0), rows.integer(1), rows.integer(2)});
            sum += static_cast<quint64>(stableHash(rows.text(0) + ' ' + rows.text(2)));
        }
        scrubber.m_fingerprint = QString::number(sum, 16);
        return scrubber;
    });
}

Result<> BackupScrubber::scrub(const Backup &backup, const CancellationToken &cancellation) const
{
    const Home copy(backup.path + Backup::unfinishedSuffix);
    QDir(copy.path()).removeRecursively();
    const auto cleanUp = qScopeGuard([&] { QDir(copy.path()).removeRecursively(); });
    Result<> done = copyTree(backup.path, copy.path());
    if (done)
        done = makeFolder(copy.path(), Access::OwnerOnly);
    if (done)
        done = Backup{.path = copy.path(), .digests = backup.digests}.verifyFiles();
    if (done)
        done = isolate(copy, m_home);
    const auto hadAny = done ? clean(copy, cancellation) : done.error();
    if (!hadAny)
        return hadAny.error();
    Backup scrubbed = backup;
    scrubbed.scrubbed = m_fingerprint;
    if (!*hadAny) // so it stays in the format that an older version can read
        return scrubbed.writeManifest();
    scrubbed.path = copy.path();
    done = tidy(copy, backup);
    if (done)
        done = scrubbed.seal();
    return done ? exchangeTrees(copy.path(), backup.path) : done;
}

Result<bool> BackupScrubber::clean(const Home &copy, const CancellationToken &cancellation) const
{
    if (QFileInfo(copy.databasePath()).size() == 0) { // as when a new home was set aside by a restore
        const auto holdsText = [&](const QString &name) {
            const QFileInfo file(copy.path() + '/' + name);
            return file.isDir()
                       ? QDirIterator(file.filePath(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories)
                             .hasNext()
                       : file.exists() && file.filePath() != copy.settingsPath();
        };
        return std::ranges::any_of(Backup::homeFiles, holdsText)
                   ? invalidInput(QObject::tr("The backup has no database."))
                   : Result(false);
    }
    auto store = Store::open(copy.databasePath());
    if (!store)
        return store.error();
    const auto opened = Services::openIdle({copy, m_clock, false, false}, std::move(*store));
    if (!opened)
        return opened.error();
    Services &memory = **opened;
    QString fabricIdentity;
    Result<> done = memory.store().write(Priority::Bulk, [&](Database &db) {
        followHome(db, copy);
        fabricIdentity =
            FabricScanner::exchangeKnownFolder(db, pathIdentity(memory.settings().text(setting::fabricPath)));
        if (!m_tombstones.empty())
            adoptLedgerKeys(db, m_keys);
        for (const QJsonObject &record : m_tombstones)
            importLedgerRecord(db, {}, record, true);
        for (const auto &[session, length, digest] : m_lateSecrets)
            db.run("INSERT OR IGNORE INTO session_secrets SELECT scope_id, name, ?, ?, 1 FROM sessions WHERE name = ?",
                   length, digest, session);
    });
    auto forgot = done ? memory.forgetter().sweep() : done.error();
    auto masked = forgot ? memory.remask().isDue() : forgot;
    if (masked && *masked)
        masked = memory.remask().run(cancellation);
    if (!masked || !(*forgot || *masked))
        return masked;
    done = memory.store().write(Priority::Bulk,
                                [&](Database &db) { FabricScanner::exchangeKnownFolder(db, fabricIdentity); });
    if (done)
        done = memory.forgetter().scrub([&] { return cancellation.isCancelled(); });
    if (done)
        done = memory.store().verify();
    return done ? Result(true) : done.error();
}

} // namespace mos
