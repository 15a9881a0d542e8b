#include "layers/fabric/records/entry_table.h"

#include "base/hash.h"
#include "layers/fabric/records/hand_offs.h"
#include "store/history.h"

#include <QJsonDocument>

namespace mos {
namespace {

const std::string headColumns = "SELECT e.id, e.scope_id, e.place, e.file, e.time, e.fields, e.problem, ";
const std::string selectOwnerships =
    "SELECT ref, entry_id, time, session_id, topic_id, digest, scope_id, session, folder, copy FROM own_entries ";

Ownership readOwnership(const Rows &row)
{
    return {row.text(0),    row.integer(1), row.real(2), row.integer(3), row.integer(4),
            row.integer(5), row.integer(6), row.text(7), row.text(8),    row.text(9)};
}

void publish(Database &db, PassageBatch &passages, const FabricEntry &entry, AnalyzedText text)
{
    const Passage record{.source = fabricSource,
                         .recordId = entry.id,
                         .conversationId = entry.id,
                         .partition = partitionOf(entry.scopeId, isArchived(db, entry.id) ? Visibility::SearchOnly
                                                                                          : Visibility::Recallable),
                         .time = entry.time};
    const auto isSame = [&](const Passage &passage, const AnalyzedText::Piece &piece) {
        return passage.text == piece.text && passage.partition == record.partition && passage.time == record.time;
    };
    const std::vector<Passage> published = passagesOf(db, fabricSource, entry.id);
    if (std::ranges::equal(published, text.pieces, isSame))
        return;
    if (!published.empty())
        passages.withdraw(db, fabricSource, entry.id);
    passages.publish(db, record, std::move(text));
}

} // namespace

const std::string selectEntries = headColumns + "e.body FROM entries e ";
const std::string selectEntryHeads = headColumns + "'' FROM entries e ";

FabricEntry readEntry(const Rows &row)
{
    return {row.integer(0),
            row.integer(1),
            {static_cast<Place>(row.integer(2)), row.text(3)},
            row.real(4),
            QJsonDocument::fromJson(row.bytes(5)).object(),
            row.text(7),
            row.text(6)};
}

std::optional<FabricEntry> findEntry(Database &db, qint64 id)
{
    return readFirst(db.query(selectEntries + "WHERE id = ?", id), readEntry);
}

std::optional<FabricEntry> findEntryHead(Database &db, qint64 id)
{
    return readFirst(db.query(selectEntryHeads + "WHERE id = ?", id), readEntry);
}

std::optional<FabricEntry> findEntry(Database &db, const EntryFile &file)
{
    return readFirst(db.query(selectEntries + "WHERE place = ? AND file = ?", static_cast<int>(file.place), file.name),
                     readEntry);
}

std::vector<FabricEntry> entriesNamed(Database &db, const std::vector<qint64> &scopeIds, const QString &name)
{
    const QString ref = tidyRef(name);
    std::vector<FabricEntry> entries =
        readAll(db.query(selectEntries + "WHERE key = ? ORDER BY id", ref.section(':', -1)), readEntry);
    std::erase_if(entries, [&](const FabricEntry &entry) {
        return std::ranges::count(scopeIds, entry.scopeId) == 0 || (ref.contains(':') && entry.ref() != ref);
    });
    return entries;
}

std::map<EntryFile, qint64> entryStamps(Database &db)
{
    std::map<EntryFile, qint64> stamps;
    for (Rows rows = db.query("SELECT place, file, stamp FROM entries"); rows.next();)
        stamps.emplace(EntryFile{static_cast<Place>(rows.integer(0)), rows.text(1)}, rows.integer(2));
    return stamps;
}

qint64 countEntries(Database &db)
{
    return db.integer("SELECT count(*) FROM entries").value_or(0);
}

qint64 storeEntry(Database &db, PassageBatch &passages, const FabricEntry &entry, qint64 stamp, AnalyzedText text)
{
    const auto before = findEntryHead(db, entry.id);
    const bool rewritten = isArchived(db, entry.id) && findEntry(db, entry.id).value_or(entry).prose() != entry.prose();
    FabricEntry stored = entry;
    stored.id = db.insert(
        "INSERT OR REPLACE INTO entries VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        entry.id, entry.scopeId, static_cast<int>(entry.file.place), entry.file.name, stamp, entry.time, entry.key(),
        entry.agent(), entry.value(field::type), entry.value(field::status), entry.value(field::project),
        entry.value(field::session), entry.isCold(), nullIfEmpty(entry.value(field::reviewOf)),
        nullIfEmpty(entry.value(field::revises)), nullIfEmpty(entry.problem), jsonText(entry.fields), entry.body);
    db.run("UPDATE own_entries SET entry_id = ? WHERE ref = ?", stored.id, entry.ref());
    if (rewritten)
        db.run("UPDATE entry_uses SET archived = 0 WHERE entry_id = ?", stored.id);
    updateHandOffs(db, stored.id, before);
    publish(db, passages, stored, std::move(text));
    return stored.id;
}

void removeEntry(Database &db, PassageBatch &passages, qint64 id)
{
    passages.withdraw(db, fabricSource, id);
    const auto before = findEntryHead(db, id);
    db.run("DELETE FROM entries WHERE id = ?", id);
    db.run("DELETE FROM entry_uses WHERE entry_id = ?", id);
    eraseHistoryOf(db, RecordKind::Entry, id);
    updateHandOffs(db, id, before);
}

void noteEntryUse(Database &db, qint64 id, double time)
{
    db.run("INSERT INTO entry_uses (entry_id, used_at) SELECT id, ?2 FROM entries WHERE id = ?1 ON CONFLICT DO UPDATE "
           "SET used_at = max(used_at, ?2)",
           id, time);
}

double lastEntryUse(Database &db, qint64 id)
{
    Rows row = db.query("SELECT used_at FROM entry_uses WHERE entry_id = ?", id);
    return row.next() ? row.real(0) : 0;
}

bool isArchived(Database &db, qint64 entryId)
{
    return db.integer("SELECT 1 FROM entry_uses WHERE entry_id = ? AND archived", entryId).has_value();
}

bool setArchived(Database &db, PassageBatch &passages, qint64 entryId, bool archived, double now)
{
    const auto entry = findEntry(db, entryId);
    if (!entry)
        return false;
    noteEntryUse(db, entryId, archived ? 0 : now); // or the next run would archive it again
    db.run("UPDATE entry_uses SET archived = ? WHERE entry_id = ?", archived, entryId);
    publish(db, passages, *entry, {entry->recallText(), {}, Speaker::Nobody});
    return true;
}

std::optional<Ownership> ownershipOf(Database &db, const QString &ref)
{
    return readFirst(db.query(selectOwnerships + "WHERE ref = ?", ref), readOwnership);
}

std::vector<Ownership> extractedFrom(Database &db, qint64 sessionId)
{
    return readAll(db.query(selectOwnerships + "WHERE session_id = ? AND session_id != 0", sessionId), readOwnership);
}

std::vector<Ownership> writtenIn(Database &db, const std::vector<qint64> &scopeIds, const QString &session)
{
    return readAll(db.query(selectOwnerships +
                                "WHERE session = ? AND session != '' AND scope_id IN (SELECT value FROM json_each(?))",
                            session, idList(scopeIds)),
                   readOwnership);
}

qint64 digestOfCopy(const FabricEntry &entry)
{
    return stableHash(QByteArray(QJsonDocument(entry.fields).toJson(QJsonDocument::Compact) + entry.prose().toUtf8()));
}

void saveOwnership(Database &db, const Ownership &ownership)
{
    db.run("INSERT OR REPLACE INTO own_entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", ownership.ref, ownership.entryId,
           ownership.time, ownership.sessionId, ownership.topicId, ownership.digest, ownership.scopeId,
           ownership.session, ownership.folder, ownership.copy);
}

void dropOwnership(Database &db, const QString &ref)
{
    db.run("DELETE FROM own_entries WHERE ref = ?", ref);
    db.run("DELETE FROM entry_sources WHERE ref = ?", ref);
}

void setQuotedMessages(Database &db, const QString &ref, const std::vector<qint64> &messageIds)
{
    db.run("UPDATE entry_sources SET quoted = 0 WHERE ref = ?", ref);
    db.run("INSERT OR REPLACE INTO entry_sources SELECT ?, value, 1 FROM json_each(?)", ref, idList(messageIds));
}

std::vector<qint64> quotedMessageIds(Database &db, const QString &ref)
{
    return db.integers("SELECT message_id FROM entry_sources WHERE ref = ? AND quoted", ref);
}

QStringList refsDrawnFrom(Database &db, qint64 messageId)
{
    return db.texts("SELECT ref FROM entry_sources WHERE message_id = ?", messageId);
}

QStringList tombstoneOfEntry(const QString &ref)
{
    return {"entry", ref};
}

QStringList tombstoneOfText(const FabricEntry &entry)
{
    return {"entry text", entry.saidText()};
}

bool wasForgotten(Tombstones &tombstones, const FabricEntry &entry, double modified)
{
    if (tombstones.isEmpty())
        return false;
    double written = modified >= entry.time && modified < entry.time + 2 ? modified : entry.time;
    if (entry.value(field::timestamp).isEmpty()) // the time of its last edit says nothing of when a line was written
        written = 0;
    return tombstones.forgottenAt(tombstoneOfEntry(entry.ref())) || tombstones.forgottenAt(tombstoneOfText(entry)) ||
           tombstones.holdsPhrase(entry.scopeId, entry.saidText(), written);
}

} // namespace mos
