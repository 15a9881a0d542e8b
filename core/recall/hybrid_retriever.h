#pragma once

#include "memory/forward.h"
#include "recall/query.h"

namespace mos {

enum class SearchLevel { Hybrid, Dense, Lexical, Sqlite };
QString searchLevelName(SearchLevel level);

struct LevelInUse
{
    // `meaning` says whether vectors can be searched, or why not.
    static LevelInUse of(const PassageIndex::State &keywords, const Result<> &embedding);

    SearchLevel level = SearchLevel::Sqlite;
    QString reason; // why it is not the best one, or not at its best
};

// One search of some scopes' recallable passages, by the best means that work just now.
class HybridRetriever
{
public:
    HybridRetriever(Database &db, const Indexes &indexes, const std::vector<qint64> &scopeIds);

    [[nodiscard]] Searcher &searcher() const { return *m_searcher; }
    [[nodiscard]] Searcher &statementSearcher() const { return *m_statementSearcher; }

    // How many sentences of a prompt are worth searching for.
    [[nodiscard]] size_t maxSentences() const;

    // Gives the first few queries their meaning, and their ranking the passages near it. If that fails they stay
    // keyword queries, and level() says why.
    void addEmbeddings(std::span<Query> queries, bool withStatements, QDeadlineTimer deadline = QDeadlineTimer::Forever,
                       const EmbeddingIndex::Meanwhile &meanwhile = {});

    // Ask after searching, which is when a failure shows.
    [[nodiscard]] LevelInUse level() const;

private:
    [[nodiscard]] std::vector<LexicalQuery::Term> termsByRarity(const Query &query) const;

    Database &m_db;
    Indexes m_indexes;
    std::vector<Partition> m_partitions;
    std::vector<Partition> m_statementPartitions;
    PassageIndex::State m_keywords;
    std::unique_ptr<Searcher> m_searcher;
    std::unique_ptr<Searcher> m_statementSearcher;
    std::optional<Result<>> m_embedding;
};

} // namespace mos
