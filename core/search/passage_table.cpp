#include "search/passage_table.h"

#include "base/hash.h"
#include "search/term_table.h"

#include <map>

#include <QHash>

namespace mos {

// The text as bytes: Qt SQL would have SQLite make UTF-16 of it, which Qt does several times as fast.
const std::string selectPassages = "SELECT id, source, record_id, ordinal, thread_id, shelf, speaker, author, time, "
                                   "hash, CAST(text AS BLOB) AS bytes FROM passages ";

Passage readPassage(const Rows &row)
{
    return {.id = row.integer(0),
            .source = static_cast<Source>(row.integer(1)),
            .recordId = row.integer(2),
            .ordinal = static_cast<int>(row.integer(3)),
            .conversationId = row.integer(4),
            .partition = row.integer(5),
            .speaker = static_cast<Speaker>(row.integer(6)),
            .author = row.text(7),
            .time = row.real(8),
            .hash = row.integer(9),
            .text = row.text(10)};
}

std::optional<Passage> findPassage(Database &db, qint64 id)
{
    static const std::string sql = selectPassages + "WHERE id = ?";
    return readFirst(db.query(sql, id), readPassage);
}

std::vector<Passage> passagesOf(Database &db, Source source, qint64 recordId)
{
    std::vector<Passage> passages = passagesAndStatementsOf(db, source, recordId);
    std::erase_if(passages, [](const Passage &passage) { return passage.partition < 0; });
    return passages;
}

std::vector<Passage> passagesAndStatementsOf(Database &db, Source source, qint64 recordId)
{
    static const std::string sql = selectPassages + "WHERE source = ? AND record_id = ?";
    return readAll(db.query(sql, static_cast<int>(source), recordId), readPassage);
}

std::optional<Passage> passageHolding(Database &db, const Passage &statement)
{
    static const std::string sql =
        selectPassages + "WHERE source = ? AND record_id = ? AND shelf > 0 AND instr(text, ?) > 0";
    return readFirst(db.query(sql, static_cast<int>(statement.source), statement.recordId, statement.text),
                     readPassage);
}

qint64 lastPassageId(Database &db)
{
    return db.integer("SELECT max(id) FROM passages").value_or(0);
}

qint64 countPassages(Database &db)
{
    return db.integer("SELECT sum(passages) FROM shelves").value_or(0);
}

qint64 countPassages(Database &db, const std::vector<Partition> &partitions)
{
    return db
        .integer("SELECT sum(passages) FROM shelves WHERE shelf IN (SELECT value FROM json_each(?))",
                 idList(partitions))
        .value_or(0);
}

void PassageBatch::publish(Database &db, Passage record, AnalyzedText text)
{
    record.speaker = text.speaker;
    record.author = text.author;
    insert(db, record, std::move(text.pieces));
    if (visibilityOf(record.partition) == Visibility::Recallable) {
        record.partition = statementPartitionOf(record.partition);
        insert(db, record, std::move(text.statements));
    }
}

void PassageBatch::insert(Database &db, const Passage &record, std::vector<AnalyzedText::Piece> pieces)
{
    int ordinal = record.ordinal;
    for (AnalyzedText::Piece &piece : pieces) {
        Passage passage = record;
        passage.ordinal = ordinal++;
        passage.text = piece.text;
        passage.hash = stableHash(piece.text);
        passage.id = db.insert(
            "INSERT INTO passages (source, record_id, ordinal, thread_id, shelf, speaker, author, time, hash, text) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            static_cast<int>(passage.source), passage.recordId, passage.ordinal, passage.conversationId,
            passage.partition, static_cast<int>(passage.speaker), nullIfEmpty(passage.author), passage.time,
            passage.hash, passage.text);
        m_changes.push_back({std::move(passage), std::move(piece.terms), true});
    }
}

void PassageBatch::withdraw(Database &db, Source source, qint64 recordId)
{
    for (const Passage &passage : passagesAndStatementsOf(db, source, recordId))
        m_changes.push_back({passage, PassageTerms(passage), false});
    db.run("DELETE FROM passages WHERE source = ? AND record_id = ?", static_cast<int>(source), recordId);
}

void PassageBatch::revise(Database &db, const Passage &record, AnalyzedText text)
{
    QMultiHash<std::pair<Partition, QString>, Passage> unused;
    int ordinal = 0;
    for (const Passage &passage : passagesAndStatementsOf(db, record.source, record.recordId)) {
        unused.insert({passage.partition, passage.text}, passage);
        ordinal = std::max(ordinal, passage.ordinal + 1);
    }
    const auto isKeptOn = [&](Partition partition) {
        return [&unused, partition](const AnalyzedText::Piece &piece) {
            return unused.take({partition, piece.text}).id != 0;
        };
    };
    std::erase_if(text.pieces, isKeptOn(record.partition));
    std::erase_if(text.statements, isKeptOn(statementPartitionOf(record.partition)));
    for (const Passage &passage : std::as_const(unused)) {
        db.run("DELETE FROM passages WHERE id = ?", passage.id);
        m_changes.push_back({passage, PassageTerms(passage), false});
    }
    Passage added = record;
    added.ordinal = ordinal;
    publish(db, added, std::move(text));
}

void PassageBatch::finish(Database &db) const
{
    if (m_changes.empty())
        return;
    std::map<Partition, qint64> growth;
    for (const Change &change : m_changes)
        growth[change.passage.partition] += change.added ? 1 : -1;
    for (const auto &[partition, count] : growth)
        db.run("INSERT INTO shelves VALUES (?1, ?2) ON CONFLICT DO UPDATE SET passages = passages + ?2", partition,
               count);

    TermTable table(db);
    for (const Change &change : m_changes) {
        if (change.added)
            table.add(change.passage, change.terms);
        else
            table.remove(change.passage, change.terms);
    }
}

} // namespace mos
