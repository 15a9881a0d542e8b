#include "recall/finder.h"

namespace mos {
namespace {

constexpr size_t sentencesInMemory = 24;
constexpr size_t sentencesInSqlite = 4; // each costs a hundred times as much there
constexpr size_t sentencesByMeaning = 6;
constexpr size_t neighboursPerSentence = 100;
constexpr size_t statementsPerSentence = 40;
constexpr float lowestFloor = 0.35F; // chance reaches this far in a small store
constexpr float gainPerCloseness = 0.8F;

// The gain falls to nothing at the end of the list, so that it does not matter just where the list was cut.
std::vector<LexicalQuery::Boost> boostsOf(const Meaning &meaning)
{
    const std::vector<Neighbour> &nearest = meaning.nearest();
    const float floor = std::max(meaning.closenessAt(neighboursPerSentence), lowestFloor);
    std::vector<LexicalQuery::Boost> boosts;
    boosts.reserve(nearest.size());
    for (const Neighbour &neighbour : nearest) {
        const float lead = meaning.calibration().closeness(neighbour.cosine) - floor;
        boosts.push_back({neighbour.passageId, gainPerCloseness * std::max(lead, 0.0F)});
    }
    return boosts;
}

} // namespace

QString searchLevelName(SearchLevel level)
{
    static const QStringList names = {"hybrid", "dense", "lexical", "sqlite"};
    return names[static_cast<int>(level)];
}

LevelInUse LevelInUse::of(const PassageIndex::State &keywords, const Result<> &meaning)
{
    if (keywords.inMemory)
        return meaning ? LevelInUse{SearchLevel::Hybrid, {}}
                       : LevelInUse{SearchLevel::Lexical, meaning.error().message};
    QString reason = keywords.reason;
    if (!keywords.tableIsWhole)
        reason += ' ' + QObject::tr("The keyword table on disk is being rebuilt.");
    if (meaning)
        return {keywords.tableIsWhole ? SearchLevel::Hybrid : SearchLevel::Dense, reason};
    return {SearchLevel::Sqlite, reason + ' ' + meaning.error().message};
}

Finder::Finder(Database &db, const Indexes &indexes, const std::vector<qint64> &scopeIds)
    : m_db(db), m_indexes(indexes), m_shelves(shelvesOf(scopeIds, Reach::Recallable)),
      m_statementShelves(statementShelvesOf(scopeIds)), m_keywords(indexes.keywords.state()),
      m_searcher(indexes.keywords.searcher(db, m_shelves)),
      m_statementSearcher(indexes.keywords.searcher(db, m_statementShelves))
{}

size_t Finder::mostSentences() const
{
    return m_keywords.inMemory ? sentencesInMemory : sentencesInSqlite;
}

void Finder::addMeaning(std::span<Query> queries, bool withStatements, QDeadlineTimer deadline,
                        const std::function<void()> &meanwhile)
{
    std::vector<MeaningIndex::Sentence> sentences;
    for (const Query &query : queries.first(std::min(queries.size(), sentencesByMeaning)))
        sentences.push_back({query.subject, [this, &query] { return termsByRarity(query); }});
    if (sentences.empty() || m_shelves.empty())
        return;
    auto meanings = m_indexes.meaning.search(
        m_db, sentences, {m_shelves, neighboursPerSentence},
        {withStatements ? m_statementShelves : std::vector<Shelf>(), statementsPerSentence}, deadline, meanwhile);
    m_meaning = meanings ? Result<>() : meanings.error();
    for (size_t next = 0; meanings && next < meanings->size(); ++next) {
        Query &query = queries[next];
        query.lexical.boosts = boostsOf(query.meaning.emplace(std::move((*meanings)[next])).passages);
    }
}

std::vector<LexicalQuery::Term> Finder::termsByRarity(const Query &query) const
{
    const qint64 passages = countPassages(m_db, m_shelves);
    std::vector<LexicalQuery::Term> terms = query.lexical.terms;
    for (LexicalQuery::Term &term : terms)
        term.weight *= static_cast<float>(inverseFrequency(m_searcher->frequency(term.text), passages));
    return terms;
}

LevelInUse Finder::level() const
{
    return LevelInUse::of(m_keywords.inMemory ? m_keywords : m_indexes.keywords.state(),
                          m_meaning ? *m_meaning : m_indexes.meaning.check());
}

} // namespace mos
