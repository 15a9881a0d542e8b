#include "search/term_table.h"

#include "search/passage_table.h"
#include "store/store.h"
#include "text/analyzer.h"

namespace mos {
namespace {

constexpr qint64 passagesPerRefill = 1500;
constexpr int pagesPerMerge = 300;
constexpr const char *analyzerKey = "terms_analyzer";
constexpr const char *missingKey = "terms_missing_through";

std::string prefixOf(Partition partition)
{
    return std::to_string(partition) + ':';
}

// Folding can leave punctuation in a term, which FTS5 would read as a phrase. This table cannot match those, so such a
// term is spelled as one that no passage has.
std::string quoted(Partition partition, const std::string &term)
{
    const auto splits = [](unsigned char c) { return c < 0x80 && !std::isalnum(c) && !std::strchr("._-+#@", c); };
    return '"' + prefixOf(partition) + (std::ranges::any_of(term, splits) ? ":" : term) + '"';
}

std::string rowOf(const Passage &passage, const PassageTerms &terms)
{
    const std::string prefix = prefixOf(passage.partition);
    std::string row;
    for (const auto &[term, count] : terms.counts)
        row.append(prefix).append(term).push_back(' ');
    return row;
}

} // namespace

TermTable::TermTable(Database &db) : m_db(db), m_missingThrough(metaValue(db, missingKey).value_or(0)) {}

void TermTable::add(const Passage &passage, const PassageTerms &terms)
{
    m_db.run("INSERT INTO passage_terms (rowid, terms) VALUES (?, ?)", passage.id, rowOf(passage, terms));
}

void TermTable::remove(const Passage &passage, const PassageTerms &terms)
{
    if (passage.id > m_missingThrough) {
        m_db.run("INSERT INTO passage_terms (passage_terms, rowid, terms) VALUES ('delete', ?, ?)", passage.id,
                 rowOf(passage, terms));
    }
}

std::vector<qint64> TermTable::find(Partition partition, const std::string &term)
{
    return m_db.integers("SELECT rowid FROM passage_terms WHERE passage_terms MATCH ?", quoted(partition, term));
}

std::vector<qint64> TermTable::findAll(Partition partition, const TypedWords &typed, int limit)
{
    constexpr size_t minPrefixLength = 3; // FTS5 reads every term with that start
    std::string match;
    for (const TypedWords::Word &word : typed.words()) {
        std::string any = word.prefix.size() < minPrefixLength ? "" : quoted(partition, word.prefix) + '*';
        for (const std::string &term : word.terms)
            any += (any.empty() ? "" : " OR ") + quoted(partition, term);
        match += (match.empty() ? "(" : " AND (") + any + ')';
    }
    return m_db.integers("SELECT rowid FROM passage_terms WHERE passage_terms MATCH ? ORDER BY rowid DESC LIMIT ?",
                         match, limit);
}

bool TermTable::matchesAnalyzer() const
{
    return metaValue(m_db, analyzerKey) == analyzerFingerprint();
}

void TermTable::clear()
{
    m_db.run("INSERT INTO passage_terms (passage_terms) VALUES ('delete-all')");
    setMetaValue(m_db, analyzerKey, analyzerFingerprint());
    setMissingThrough(lastPassageId(m_db));
}

void TermTable::refillSome()
{
    const qint64 through = m_missingThrough;
    setMissingThrough(std::max<qint64>(0, through - passagesPerRefill));
    for (Rows rows = m_db.query(selectPassages + "WHERE id > ? AND id <= ?", m_missingThrough, through); rows.next();) {
        const Passage passage = readPassage(rows);
        add(passage, PassageTerms(passage));
    }
}

bool TermTable::mergeSome(bool firstStep)
{
    // A negative count starts a merge of all segments; FTS5 shows that it did some work by changing two rows or more.
    const qint64 before = m_db.totalChanges();
    m_db.run("INSERT INTO passage_terms (passage_terms, rank) VALUES ('merge', ?)",
             firstStep ? -pagesPerMerge : pagesPerMerge);
    return m_db.totalChanges() - before >= 2;
}

void TermTable::setMissingThrough(qint64 passageId)
{
    m_missingThrough = passageId;
    setMetaValue(m_db, missingKey, passageId);
}

} // namespace mos
