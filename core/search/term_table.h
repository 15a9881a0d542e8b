#pragma once

#include "search/passage.h"
#include "store/database.h"
#include "text/typed_words.h"

namespace mos {

// The FTS5 table. It keeps no text, so a passage is removed by naming its terms again, which is why it must be
// rebuilt when the analyzer changes.
class TermTable
{
public:
    explicit TermTable(Database &db);

    void add(const Passage &passage, const PassageTerms &terms);
    void remove(const Passage &passage, const PassageTerms &terms);

    // The passages that hold the term, oldest first.
    std::vector<qint64> find(Partition partition, const std::string &term);

    // The newest passages that hold every word.
    std::vector<qint64> findAll(Partition partition, const TypedWords &typed, int limit);

    [[nodiscard]] bool matchesAnalyzer() const;
    void clear();
    [[nodiscard]] bool needsRefill() const { return m_missingThrough > 0; }
    void refillSome(); // newest first

    // FTS5 keeps a removed term until every segment is merged. Returns whether there is more to merge.
    bool mergeSome(bool firstStep);

private:
    void setMissingThrough(qint64 passageId);

    Database &m_db;
    qint64 m_missingThrough; // passages up to this id are not in the table
};

} // namespace mos
