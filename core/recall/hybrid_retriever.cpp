#include "recall/hybrid_retriever.h"

namespace mos {
namespace {

constexpr size_t sentencesInMemory = 24;
constexpr size_t sentencesInSqlite = 4; // each costs a hundred times as much there
constexpr size_t sentencesByMeaning = 6;
constexpr size_t neighboursPerSentence = 100;
constexpr size_t statementsPerSentence = 40;
constexpr float lowestFloor = 0.35F; // chance reaches this far in a small store
constexpr float gainPerSimilarity = 0.8F;

// The gain falls to nothing at the end of the list, so that it does not matter just where the list was cut.
std::vector<LexicalQuery::Boost> boostsOf(const QueryEmbedding &embedding)
{
    const std::vector<Neighbour> &nearest = embedding.nearest();
    const float floor = std::max(embedding.similarityAt(neighboursPerSentence), lowestFloor);
    std::vector<LexicalQuery::Boost> boosts;
    boosts.reserve(nearest.size());
    for (const Neighbour &neighbour : nearest) {
        const float margin = embedding.calibration().similarity(neighbour.cosine) - floor;
        boosts.push_back({neighbour.passageId, gainPerSimilarity * std::max(margin, 0.0F)});
    }
    return boosts;
}

} // namespace

QString searchLevelName(SearchLevel level)
{
    static const QStringList names = {"hybrid", "dense", "lexical", "sqlite"};
    return names[static_cast<int>(level)];
}

LevelInUse LevelInUse::of(const PassageIndex::State &keywords, const Result<> &embedding)
{
    if (keywords.inMemory)
        return embedding ? LevelInUse{SearchLevel::Hybrid, {}}
                         : LevelInUse{SearchLevel::Lexical, embedding.error().message};
    QString reason = keywords.reason;
    if (!keywords.tableIsWhole)
        reason += ' ' + QObject::tr("The keyword table on disk is being rebuilt.");
    if (embedding)
        return {keywords.tableIsWhole ? SearchLevel::Hybrid : SearchLevel::Dense, reason};
    return {SearchLevel::Sqlite, reason + ' ' + embedding.error().message};
}

HybridRetriever::HybridRetriever(Database &db, const Indexes &indexes, const std::vector<qint64> &scopeIds)
    : m_db(db), m_indexes(indexes), m_partitions(partitionsOf(scopeIds, Visibility::Recallable)),
      m_statementPartitions(statementPartitionsOf(scopeIds)), m_keywords(indexes.keywords.state()),
      m_searcher(indexes.keywords.searcher(db, m_partitions)),
      m_statementSearcher(indexes.keywords.searcher(db, m_statementPartitions))
{}

size_t HybridRetriever::maxSentences() const
{
    return m_keywords.inMemory ? sentencesInMemory : sentencesInSqlite;
}

void HybridRetriever::addEmbeddings(std::span<Query> queries, bool withStatements, QDeadlineTimer deadline,
                                    const EmbeddingIndex::Meanwhile &meanwhile)
{
    std::vector<EmbeddingIndex::Sentence> sentences;
    for (const Query &query : queries.first(std::min(queries.size(), sentencesByMeaning)))
        sentences.push_back({query.subject, [this, &query] { return termsByRarity(query); }});
    if (sentences.empty() || m_partitions.empty())
        return;
    auto embeddings = m_indexes.embedding.search(
        m_db, sentences, {m_partitions, neighboursPerSentence},
        {withStatements ? m_statementPartitions : std::vector<Partition>(), statementsPerSentence}, deadline,
        meanwhile);
    m_embedding = embeddings ? Result<>() : embeddings.error();
    for (size_t next = 0; embeddings && next < embeddings->size(); ++next) {
        Query &query = queries[next];
        query.lexical.boosts = boostsOf(query.embedding.emplace(std::move((*embeddings)[next])).passages);
    }
}

std::vector<LexicalQuery::Term> HybridRetriever::termsByRarity(const Query &query) const
{
    const qint64 passages = countPassages(m_db, m_partitions);
    std::vector<LexicalQuery::Term> terms = query.lexical.terms;
    for (LexicalQuery::Term &term : terms)
        term.weight *= static_cast<float>(inverseFrequency(m_searcher->frequency(term.text), passages));
    return terms;
}

LevelInUse HybridRetriever::level() const
{
    return LevelInUse::of(m_keywords.inMemory ? m_keywords : m_indexes.keywords.state(),
                          m_embedding ? *m_embedding : m_indexes.embedding.check());
}

} // namespace mos
