#pragma once

#include "search/searcher.h"
#include "search/term_table.h"

#include <functional>

namespace mos {

// The sqlite search level, which needs nothing loaded. FTS5 gives a shortlist and the term statistics; the shortlist
// and its neighbours are then ranked just as the lexical level ranks everything.
class SqliteSearcher : public Searcher
{
public:
    // A damaged table finds nothing and is reported. A search then ranks the query's boosted passages alone.
    SqliteSearcher(Database &db, std::vector<Partition> partitions, std::function<void()> reportDamage)
        : m_db(db), m_terms(db), m_partitions(std::move(partitions)), m_reportDamage(std::move(reportDamage))
    {}

    qint64 frequency(const std::string &term) override;
    LexicalResult search(const LexicalQuery &query) override;
    std::vector<std::string> completions(const std::string & /*prefix*/, size_t /*limit*/) override { return {}; }
    void matchAll(const TypedWords &typed, ConversationMatches &matches) override;

private:
    std::vector<qint64> orNone(const Result<std::vector<qint64>> &ids);
    std::vector<qint64> passagesWith(const std::string &term);
    std::vector<qint64> shortlist(const LexicalQuery &query, TermStatistics &statistics);

    Database &m_db;
    TermTable m_terms;
    std::vector<Partition> m_partitions;
    std::function<void()> m_reportDamage;
};

} // namespace mos
