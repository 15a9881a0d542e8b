#include "automation/backup/backup.h"

#include "base/copying.h"
#include "base/files.h"
#include "base/version.h"

#include <QCryptographicHash>
#include <QDir>
#include <QDirIterator>
#include <QJsonDocument>
#include <QScopeGuard>

namespace mos {

namespace {

QString digestOf(const QString &path)
{
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    return file.open(QIODevice::ReadOnly) && hash.addData(&file) ? hash.result().toHex() : QString();
}

Result<> copyDatabase(const Home &home, Database &db, const QString &path, const CancellationToken &cancellation)
{
    Result<> done = guardSql([&]() -> Result<> {
        if (auto copied = db.copyTo(path, cancellation.shouldStop); !copied)
            return copied;
        const QString finding = Database(path, Database::Access::ReadOnly).findDamage(true);
        return finding.isEmpty() ? Result<>() : damageIn(path, finding);
    });
    if (done || done.error().code != ErrorCode::Damaged)
        return done;
    // The fault may be the other disk's.
    const QString finding = db.findDamage(true);
    return finding.isEmpty() ? Error{ErrorCode::Storage, done.error().message} : damageIn(home.databasePath(), finding);
}

} // namespace

Result<Backup> Backup::read(const QString &path)
{
    const QJsonObject manifest = readJsonObject(path + '/' + manifestFile).valueOr({});
    const auto reason = backupReasonNames.find(manifest["reason"].toString());
    if (!reason)
        return notFound(QObject::tr("%1 is not a backup: it has no readable %2.").arg(path, manifestFile));
    return Backup{path,
                  *reason,
                  manifest["time"].toDouble(),
                  manifest["bytes"].toInteger(),
                  manifest["sha256"].toObject(),
                  manifest["scrubbed"].toString()};
}

QString Backup::nameFor(Reason reason, double time)
{
    return QDateTime::fromMSecsSinceEpoch(static_cast<qint64>(time * 1000)).toUTC().toString("yyyyMMdd-HHmmss-zzz-") +
           backupReasonNames[reason];
}

QJsonObject Backup::toJson() const
{
    return {
        {"name", name()}, {"path", path}, {"reason", backupReasonNames[reason]}, {"timestamp", time}, {"bytes", bytes}};
}

Result<> Backup::writeManifest() const
{
    const QJsonObject manifest{{"version", productVersion()},
                               {"reason", backupReasonNames[reason]},
                               {"time", time},
                               {"bytes", bytes},
                               {"sha256", digests},
                               {"scrubbed", scrubbed}};
    return writeFileAtomically(path + '/' + manifestFile, QJsonDocument(manifest).toJson());
}

Result<> Backup::seal()
{
    digests = {};
    bytes = 0;
    for (QDirIterator files(path, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); files.hasNext();) {
        const QFileInfo file = files.nextFileInfo();
        digests[file.filePath().sliced(path.size() + 1)] = digestOf(file.filePath());
        bytes += file.size();
    }
    const Result<> written = writeManifest();
    return written ? flushToDisk(path) : written;
}

Result<> Backup::verifyFiles() const
{
    for (auto each = digests.begin(); each != digests.end(); ++each) {
        if (digestOf(path + '/' + each.key()) != each.value().toString())
            return invalidInput(
                QObject::tr("The backup is damaged: its %1 is missing or has changed.").arg(each.key()));
    }
    return {};
}

Result<Backup> makeBackup(const Home &home, Database &db, const QString &folder, Backup::Reason reason, double now,
                          const CancellationToken &cancellation)
{
    if (folder == home.backupsPath()) { // what a crash has left
        for (const QFileInfo &left : QDir(folder).entryInfoList({'*' + Backup::unfinishedSuffix}, QDir::Dirs))
            QDir(left.filePath()).removeRecursively();
    }
    Backup backup{.path = freePath(folder + '/' + Backup::nameFor(reason, now)), .reason = reason, .time = now};
    const QString finished = std::exchange(backup.path, backup.path + Backup::unfinishedSuffix);
    const auto cleanUp = qScopeGuard([path = backup.path] { QDir(path).removeRecursively(); });
    Result<> done = makeFolder(backup.path, Access::OwnerOnly);
    if (done)
        done = copyDatabase(home, db, backup.path + '/' + Backup::databaseFile, cancellation);
    for (const QString &name : Backup::homeFiles) {
        if (done)
            done = copyTree(home.path() + '/' + name, backup.path + '/' + name);
    }
    if (done)
        done = backup.seal();
    if (done)
        done = moveTree(backup.path, finished);
    backup.path = finished;
    return done ? Result(backup) : done.error();
}

std::vector<Backup> listBackups(const Home &home)
{
    std::vector<Backup> backups;
    for (const QFileInfo &folder :
         QDir(home.backupsPath()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name | QDir::Reversed)) {
        if (auto backup = Backup::read(folder.filePath());
            backup && !folder.fileName().endsWith(Backup::unfinishedSuffix))
            backups.push_back(std::move(*backup));
    }
    return backups;
}

std::optional<Backup> lastGoodBackup(const Home &home)
{
    for (const Backup &backup : listBackups(home)) {
        if (backup.reason != Backup::Reason::Replaced && backup.verifyFiles())
            return backup;
    }
    return std::nullopt;
}

Result<Backup> findBackup(const Home &home, const QString &nameOrPath)
{
    const QString inHome = home.backupsPath() + '/' + nameOrPath;
    return Backup::read(!nameOrPath.contains('/') && QFileInfo::exists(inHome) ? inHome : canonicalPath(nameOrPath));
}

void rotateBackups(const Home &home, const Backup &newest, int kept)
{
    for (const Backup &backup : listBackups(home)) {
        // By its path, since a clock that was wrong may have made others look newer.
        if (backup.reason == newest.reason && backup.path != newest.path && --kept <= 0)
            QDir(backup.path).removeRecursively();
    }
}

} // namespace mos
