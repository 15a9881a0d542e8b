#include "automation/backup/ledger.h"

#include "automation/backup/ledger_records.h"
#include "base/files.h"
#include "store/scopes.h"
#include "store/tombstones.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QSaveFile>
#include <QUuid>

namespace mos {
namespace {

constexpr const char *stampKey = "ledger_stamp";
constexpr const char *changesKey = "ledger_changes"; // counted by triggers
constexpr const char *savedKey = "ledger_saved";

QJsonObject nextRecord(QFile &file)
{
    return QJsonDocument::fromJson(file.readLine()).object();
}

void merge(Database &db, const QJsonObject &header, QFile &file)
{
    const QJsonObject keys = header["keys"].toObject();
    // Another memory's backup brings its own owners and pauses.
    if (hasSaltOf(db, keys)) {
        db.run("DELETE FROM pauses");
        db.run("DELETE FROM owner_aliases");
        for (const auto &user : header["owners"].toArray())
            std::ignore = addOwnerAlias(db, user.toString());
    }
    if (header["has_tombstones"].toBool())
        adoptLedgerKeys(db, keys);
    while (!file.atEnd())
        importLedgerRecord(db, {}, nextRecord(file), true);
    Tombstones tombstones(db);
    for (const QString &user : ownerAliases(db)) {
        if (tombstones.forgottenAt(tombstoneOfOwner(user)))
            db.run("DELETE FROM owner_aliases WHERE user = ?", user);
    }
    setMetaText(db, stampKey, header["stamp"].toString());
    setMetaValue(db, savedKey, -1);
}

Result<> write(Database &db, const QString &path, const QString &stamp)
{
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || !file.setPermissions(QFile::ReadOwner | QFile::WriteOwner))
        return Error{ErrorCode::Storage, QObject::tr("Cannot write %1: %2.").arg(path, file.errorString())};
    const RecordSink sink = [&](const QJsonObject &record) {
        file.write(QJsonDocument(record).toJson(QJsonDocument::Compact) + '\n');
    };
    sink({{"stamp", stamp},
          {"keys", ledgerKeys(db)},
          {"has_tombstones", !Tombstones(db).isEmpty()},
          {"owners", QJsonArray::fromStringList(ownerAliases(db))}});
    exportTombstones(db, sink);
    exportPauses(db, std::nullopt, sink);
    return commitFile(file);
}

} // namespace

Result<> followLedger(Store &store, const Home &home)
{
    QFile file(home.ledgerPath());
    if (!file.exists())
        return {};
    if (!file.open(QIODevice::ReadOnly))
        return Error{ErrorCode::Storage, QObject::tr("Cannot read %1: %2.").arg(file.fileName(), file.errorString())};
    const QJsonObject header = nextRecord(file);
    const auto stamp = store.read([](Database &db) { return metaText(db, stampKey); });
    if (!stamp || (!stamp->isEmpty() && *stamp == header["stamp"].toString()))
        return stamp ? Result<>() : stamp.error();
    return store.write(Priority::Hook, [&](Database &db) { merge(db, header, file); });
}

Result<> saveLedger(Store &store, const Home &home)
{
    static std::mutex saving;
    const std::scoped_lock lock(saving);
    const QString stamp = QUuid::createUuid().toString(QUuid::Id128);
    const auto saved = store.read([&](Database &db) -> Result<std::optional<qint64>> {
        const qint64 changes = metaValue(db, changesKey).value_or(0);
        if (changes == metaValue(db, savedKey).value_or(0) && (changes == 0 || QFile::exists(home.ledgerPath())))
            return std::optional<qint64>();
        const Result<> written = write(db, home.ledgerPath(), stamp);
        return written ? Result(std::optional(changes)) : written.error();
    });
    if (!saved || !*saved)
        return saved ? Result<>() : saved.error();
    return store.write(Priority::Hook, [&](Database &db) {
        setMetaText(db, stampKey, stamp);
        setMetaValue(db, savedKey, saved->value_or(0));
    });
}

} // namespace mos
