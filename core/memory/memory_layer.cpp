#include "memory/memory_layer.h"

#include "memory/export_format.h"
#include "search/passage_table.h"
#include "store/scopes.h"
#include "store/tombstones.h"
#include "text/secrets.h"

namespace mos {

qint64 MemoryLayer::store(Database &db, PassageBatch &passages, TextRecord record) const
{
    record.text = maskSecrets(record.text);
    const qint64 id = insert(db, record);
    passages.publish(db,
                     {.source = m_source,
                      .recordId = id,
                      .conversationId = id,
                      .partition = partitionOf(record.scopeId, Visibility::Recallable),
                      .time = record.time},
                     AnalyzedText(record.text, {}, Speaker::Nobody));
    return id;
}

QStringList MemoryLayer::tombstoneOf(Database &db, const TextRecord &record) const
{
    return {"record", markOfScope(db, record.scopeId), sourceName(m_source), record.text};
}

void MemoryLayer::erase(Database &db, PassageBatch &passages, const TextRecord &record, double now) const
{
    Tombstones(db).add(tombstoneOf(db, record), std::max(now, record.time));
    passages.withdraw(db, m_source, record.id);
    remove(db, record.id);
}

bool MemoryLayer::wasForgotten(Database &db, Tombstones &tombstones, const TextRecord &record) const
{
    return tombstones.forgottenAt(tombstoneOf(db, record)) >= record.time ||
           tombstones.holdsPhrase(record.scopeId, record.text, record.time);
}

QJsonObject MemoryLayer::toJson(Database &db, const TextRecord &record) const
{
    return exported::inScope({{"record", sourceName(m_source)}, {"timestamp", record.time}, {"text", record.text}},
                             scopeWithId(db, record.scopeId));
}

Result<> MemoryLayer::restore(Database &db, PassageBatch &passages, const QJsonObject &json) const
{
    const Scope scope = exported::scopeOf(json);
    const TextRecord record{0, reserveScopeId(db, scope), timeOf(json["timestamp"]).value_or(0),
                            maskSecrets(json["text"].toString())};
    if (record.text.trimmed().isEmpty())
        return invalidInput(QObject::tr("it has no text"));
    Tombstones tombstones(db);
    if (!wasForgotten(db, tombstones, record) &&
        !db.integer("SELECT 1 FROM passages WHERE source = ? AND shelf = ? AND time = ? AND instr(?, text)",
                    static_cast<int>(m_source), partitionOf(record.scopeId, Visibility::Recallable), record.time,
                    record.text))
        store(db, passages, {0, ensureScopeId(db, scope), record.time, record.text});
    return {};
}

void MemoryLayer::exportTo(Exporter &exporter) const
{
    for (const TextRecord &record : records(exporter.db))
        exporter.add(toJson(exporter.db, record));
}

std::vector<RecordReader> MemoryLayer::readers(Importer & /*importer*/)
{
    return {{sourceName(m_source), std::bind_front(&MemoryLayer::restore, this)}};
}

void MemoryLayer::aim(ForgetRequest &request, Params &params) const
{
    request.source = m_source;
    request.recordId = params.integer("id", 1).value_or(0);
}

} // namespace mos
