#pragma once

#include "search/passage.h"
#include "store/database.h"

namespace mos {

// The columns that readPassage() expects, ready for a WHERE clause.
extern const std::string selectPassages;
Passage readPassage(const Rows &row);

std::optional<Passage> findPassage(Database &db, qint64 id);
std::vector<Passage> passagesOf(Database &db, Source source, qint64 recordId);
std::vector<Passage> passagesAndStatementsOf(Database &db, Source source, qint64 recordId);
// The passage that a lasting statement is a part of.
std::optional<Passage> passageHolding(Database &db, const Passage &statement);
qint64 lastPassageId(Database &db);
qint64 countPassages(Database &db);
qint64 countPassages(Database &db, const std::vector<Partition> &partitions);

// The passages that one transaction adds and removes. This is all that a layer does to be recalled.
class PassageBatch
{
public:
    struct Change
    {
        Passage passage;
        PassageTerms terms;
        bool added;
    };

    // The passages take their other fields from `record`.
    void publish(Database &db, Passage record, AnalyzedText text);
    void withdraw(Database &db, Source source, qint64 recordId);
    // In place of those that it has. One that reads the same on the same partition stays, with its time and its vector.
    void revise(Database &db, const Passage &record, AnalyzedText text);

    // Brings the term table in line. It comes last because FTS5 writes out its buffer whenever another statement of
    // the transaction opens a savepoint, which would make a segment of every message.
    void finish(Database &db) const;

    [[nodiscard]] const std::vector<Change> &changes() const { return m_changes; }

private:
    void insert(Database &db, const Passage &record, std::vector<AnalyzedText::Piece> pieces);

    std::vector<Change> m_changes;
};

} // namespace mos
