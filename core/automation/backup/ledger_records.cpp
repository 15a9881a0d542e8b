#include "automation/backup/ledger_records.h"

#include "memory/export_format.h"
#include "store/scopes.h"
#include "store/tombstones.h"

#include <QJsonArray>

namespace mos {

namespace {

QByteArray saltOf(Database &db)
{
    return db.texts("SELECT hex(value) FROM meta WHERE name = 'tombstone_salt'").value(0).toLatin1();
}

QByteArray fromHex(const QJsonValue &text)
{
    return QByteArray::fromHex(text.toString().toLatin1());
}

} // namespace

QJsonObject ledgerKeys(Database &db)
{
    QJsonArray scopes;
    for (const qint64 id : allScopeIds(db)) {
        QJsonObject scope{{"mark", markOfScope(db, id)}};
        const QStringList others = db.texts("SELECT other FROM other_marks JOIN scopes USING (mark) WHERE id = ?", id);
        if (!others.isEmpty())
            scope["other_marks"] = QJsonArray::fromStringList(others);
        scopes.append(exported::inScope(scope, scopeWithId(db, id)));
    }
    return {{"salt", QString::fromLatin1(saltOf(db))},
            {"other_salts", QJsonArray::fromStringList(db.texts("SELECT hex(salt) FROM other_salts"))},
            {"scopes", scopes}};
}

bool hasSaltOf(Database &db, const QJsonObject &keys)
{
    return fromHex(keys["salt"]) == QByteArray::fromHex(saltOf(db));
}

void adoptLedgerKeys(Database &db, const QJsonObject &keys)
{
    if (fromHex(keys["salt"]).isEmpty())
        return;
    const bool takesOver = Tombstones(db).isEmpty();
    if (takesOver) {
        db.run("UPDATE meta SET value = ? WHERE name = 'tombstone_salt'", fromHex(keys["salt"]));
        db.run("UPDATE scopes SET mark = random()");
    }
    for (const auto &salt : keys["other_salts"].toArray() + keys["salt"])
        db.run("INSERT OR IGNORE INTO other_salts SELECT ?1 FROM meta WHERE name = 'tombstone_salt' AND value != ?1",
               fromHex(salt));
    for (const auto &each : keys["scopes"].toArray()) {
        const QJsonObject scope = each.toObject();
        const qint64 lastId = db.integer("SELECT max(id) FROM scopes").value_or(0);
        const qint64 id = reserveScopeId(db, exported::scopeOf(scope));
        if (takesOver || id > lastId)
            db.run("UPDATE scopes SET mark = ? WHERE id = ?", scope["mark"].toString().toLongLong(), id);
        for (const auto &mark : scope["other_marks"].toArray() + scope["mark"])
            db.run("INSERT OR IGNORE INTO other_marks SELECT mark, ?1 FROM scopes WHERE id = ?2 AND mark != ?1",
                   mark.toString().toLongLong(), id);
    }
}

void exportTombstones(Database &db, const RecordSink &sink)
{
    for (Rows rows = db.query("SELECT hex(digest), forgotten_at FROM tombstones"); rows.next();)
        sink({{"record", "tombstone"}, {"digest", rows.text(0)}, {"timestamp", rows.real(1)}});
    for (Rows rows =
             db.query("SELECT hex(digest), forgotten_at, length, filter, as_name, scope_id FROM phrase_tombstones");
         rows.next();) {
        const QJsonObject record{{"record", "phrase_tombstone"},   {"digest", rows.text(0)},
                                 {"timestamp", rows.real(1)},      {"length", rows.integer(2)},
                                 {"filter", rows.integer(3)},      {"whole_words", true},
                                 {"as_name", rows.integer(4) != 0}};
        sink(rows.integer(5) == Tombstones::everyScope ? record
                                                       : exported::inScope(record, scopeWithId(db, rows.integer(5))));
    }
}

void exportPauses(Database &db, std::optional<double> now, const RecordSink &sink)
{
    for (Rows rows = db.query("SELECT session, since, coalesce(until, ?) FROM pauses", now); rows.next();)
        sink({{"record", "pause"},
              {"session_id", rows.text(0)},
              {"since", rows.real(1)},
              {"until", rows.isNull(2) ? QJsonValue() : rows.real(2)}});
}

void exportCuration(Database &db, const QString &vault, const RecordSink &sink)
{
    for (Rows rows = db.query("SELECT key, kind, origin, file, time, lines FROM wiki_sections WHERE vault = ?", vault);
         rows.next();)
        sink({{"record", "wiki_section"},
              {"key", rows.text(0)},
              {"kind", rows.text(1)},
              {"origin", rows.text(2)},
              {"file", rows.text(3)},
              {"timestamp", rows.real(4)},
              {"lines", rows.text(5)}});
    for (Rows rows = db.query("SELECT origin, hash, pages FROM wiki_readings WHERE vault = ? AND error = ''", vault);
         rows.next();)
        sink({{"record", "wiki_reading"}, {"origin", rows.text(0)}, {"hash", rows.text(1)}, {"pages", rows.text(2)}});
}

bool isLedgerRecord(const QString &kind)
{
    return QStringList{"tombstone", "phrase_tombstone", "pause", "wiki_section", "wiki_reading"}.contains(kind);
}

bool isTombstoneRecord(const QJsonObject &record)
{
    return record["record"].toString().endsWith(u"tombstone");
}

void removeLedgerRecord(Database &db, const QString &vault, const QJsonObject &record)
{
    const QString kind = record["record"].toString();
    if (kind == u"wiki_section")
        db.run("DELETE FROM wiki_sections WHERE vault = ? AND key = ? AND lines = ?", vault, record["key"].toString(),
               record["lines"].toString());
    else if (kind == u"wiki_reading")
        db.run("DELETE FROM wiki_readings WHERE vault = ? AND origin = ? AND hash = ?", vault,
               record["origin"].toString(), record["hash"].toString().toLongLong());
    else if (isTombstoneRecord(record))
        db.run(std::string("DELETE FROM ") + (kind == u"tombstone" ? "" : "phrase_") +
                   "tombstones WHERE digest = ? AND forgotten_at = ?",
               fromHex(record["digest"]), record["timestamp"].toDouble());
}

void importLedgerRecord(Database &db, const QString &vault, const QJsonObject &record, bool unswept)
{
    const QString kind = record["record"].toString();
    const auto text = [&](const char *name) { return record[name].toString(""); };
    const double time = record["timestamp"].toDouble();
    if (kind == u"tombstone") {
        db.run("INSERT OR REPLACE INTO tombstones SELECT ?1, ?2, ?3 WHERE NOT EXISTS (SELECT 1 FROM tombstones WHERE "
               "digest = ?1 AND forgotten_at >= ?2)",
               fromHex(record["digest"]), time, unswept);
    } else if (kind == u"phrase_tombstone" && record["length"].toInt() > 0) {
        const qint64 scopeId =
            record.contains(u"profile") ? reserveScopeId(db, exported::scopeOf(record)) : Tombstones::everyScope;
        db.run("INSERT OR REPLACE INTO phrase_tombstones SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7 WHERE NOT EXISTS (SELECT 1 "
               "FROM phrase_tombstones WHERE digest = ?1 AND scope_id = ?2 AND forgotten_at >= ?5)",
               fromHex(record["digest"]), scopeId, record["length"].toInt(), record["filter"].toInt(), time,
               record["as_name"].toBool(), unswept);
    } else if (kind == u"pause") {
        db.run("INSERT INTO pauses SELECT ?1, ?2, ?3 WHERE NOT EXISTS (SELECT 1 FROM pauses WHERE session = ?1 AND "
               "since = ?2)",
               text("session_id"), record["since"].toDouble(),
               record["until"].isNull() ? std::nullopt : std::optional(record["until"].toDouble()));
    } else if (kind == u"wiki_section") {
        db.run("INSERT OR IGNORE INTO wiki_sections VALUES (?, ?, ?, ?, ?, ?, ?)", vault, text("key"), text("kind"),
               text("origin"), text("file"), time, text("lines"));
    } else if (kind == u"wiki_reading") {
        db.run("INSERT OR IGNORE INTO wiki_readings VALUES (?, ?, ?, ?, '', '')", vault, text("origin"),
               text("hash").toLongLong(), text("pages"));
    }
}

} // namespace mos
