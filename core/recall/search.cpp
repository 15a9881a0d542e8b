#include "recall/search.h"

#include "layers/sessions/records/session_reader.h"
#include "recall/pipeline.h"
#include "store/scopes.h"
#include "text/secrets.h"
#include "text/unicode.h"

#include <bit>
#include <set>

namespace mos {
namespace {

constexpr size_t hitsPerResult = 4; // some are neighbours, repeats or parts of one message
constexpr size_t hitsWhenFiltered = 400;
constexpr double logOddsPerLogScore = 4;
constexpr float minSimilarity = 0.8F; // for a hit that has none of the words

constexpr qsizetype maxMaskedQueryLength = 20'000;

struct Found
{
    SearchResult result;
    int wordsMatched;
};

std::optional<Session> sessionOf(Database &db, const Passage &passage)
{
    return messageIdOf(passage.source, passage.recordId) != 0 ? findSession(db, passage.conversationId) : std::nullopt;
}

void addCompletions(Query &query, Searcher &searcher, const QString &text)
{
    constexpr size_t maxCompletions = 4;
    constexpr float completionWeight = 0.6F; // below the word as it stands
    const TypedWords typed(text);
    if (typed.isEmpty() || typed.words().back().prefix.empty())
        return;
    for (const std::string &term : searcher.completions(typed.words().back().prefix, maxCompletions)) {
        if (query.words.size() < maxQueryTerms && std::ranges::count(query.words, term, &Query::Word::term) == 0) {
            query.words.push_back({term, {}});
            query.lexical.terms.push_back({term, completionWeight});
        }
    }
}

Query queryOf(const SearchRequest &request, Searcher &searcher, double now)
{
    Query query = parseSearch(maskSecrets(safeLeft(request.text, maxMaskedQueryLength).toString()), searcher, now);
    if (request.asTyped)
        addCompletions(query, searcher, request.text);
    return query;
}

PassageFilter filterOf(Database &db, const LayerRegistry &layers, const std::vector<qint64> &scopeIds,
                       const SearchRequest &request)
{
    PassageFilter filter{request.source, request.since, request.until};
    if (!request.project.isEmpty())
        filter.conversations = std::make_shared<const std::unordered_set<qint64>>(
            conversationsOfProject(db, layers, scopeIds, request.project));
    return filter;
}

std::vector<Found> searchPartitions(Database &db, Pipeline &pipeline, Searcher &searcher, const SearchRequest &request,
                                    const Query &query)
{
    const auto limit = static_cast<size_t>(request.limit);
    TermMask main = 0;
    for (size_t term = 0; term < query.words.size(); ++term)
        main |= TermMask(!query.words[term].minor) << term;

    std::set<std::pair<Source, qint64>> records;
    std::set<std::pair<Source, qint64>> texts;
    const auto isResult = [&](const ScoredCandidate &candidate) {
        const LexicalHit &hit = candidate.hit;
        const Passage &passage = candidate.passage();
        const bool matches = main != 0 ? (hit.matched & main) != 0 : hit.matched != 0 || hit.dayFit != DayFit::None;
        const bool isClose = hit.boost > 0 && candidate.trustsEmbedding && candidate.similarity >= minSimilarity;
        if (records.size() >= limit || !(matches || isClose))
            return false;
        if (!request.platform.isEmpty() &&
            sessionOf(db, passage).value_or(Session()).header.platform != request.platform)
            return false;
        // Two files with the same words are still two.
        return (policyOf(passage.source).isFile || texts.emplace(passage.source, passage.hash).second) &&
               records.emplace(passage.source, passage.recordId).second;
    };
    const size_t hits = request.platform.isEmpty() ? (limit * hitsPerResult) + 20 : hitsWhenFiltered;
    const Ranking ranking = pipeline.search(query, searcher, hits, isResult);

    std::vector<Found> found;
    for (const ScoredCandidate &candidate : ranking.candidates) {
        const Passage &passage = candidate.passage();
        const Validity &validity = candidate.validity;
        const int words = std::popcount(candidate.hit.matched & main);
        const double share = std::exp((candidate.rank - ranking.candidates.front().rank) / logOddsPerLogScore);
        found.push_back({{passage, share * std::max(words, 1) / std::max(std::popcount(main), 1),
                          sessionOf(db, passage), validity.fact, validity.flaw,
                          validity.entry ? std::optional(validity.entry->head) : std::nullopt, validity.page},
                         words});
    }
    return found;
}

} // namespace

std::vector<SearchResult> searchPassages(Database &db, const Indexes &indexes, const SearchRequest &request, double now)
{
    const std::vector<qint64> scopeIds = request.everywhere ? allScopeIds(db) : visibleScopeIds(db, request.scope);
    indexes.keywords.awaitKeywords(db);
    Pipeline pipeline(db, indexes, {.scopeIds = scopeIds, .now = now});
    Query query = queryOf(request, pipeline.retriever().searcher(), now);
    query.lexical.filter = filterOf(db, indexes.layers, scopeIds, request);
    // Half-typed words are not for a server's eyes, nor worth its delay.
    if (!query.words.empty() && !(request.asTyped && indexes.embedding.usesServer()))
        pipeline.retriever().addEmbeddings({&query, 1}, false);
    std::vector<Found> spoken = searchPartitions(db, pipeline, pipeline.retriever().searcher(), request, query);

    const auto others = indexes.keywords.searcher(db, partitionsOf(scopeIds, Visibility::SearchOnly));
    Query inOthers = queryOf(request, *others, now);
    inOthers.lexical.filter = query.lexical.filter;
    std::vector<Found> background = searchPartitions(db, pipeline, *others, request, inOthers);

    std::vector<SearchResult> results;
    auto nextSpoken = spoken.begin();
    auto nextBackground = background.begin();
    while (std::ssize(results) < request.limit && (nextSpoken != spoken.end() || nextBackground != background.end())) {
        const bool hasRoom = nextBackground - background.begin() < request.limit / 2;
        const bool takeBackground =
            nextSpoken == spoken.end() ||
            (nextBackground != background.end() && hasRoom && nextBackground->wordsMatched > nextSpoken->wordsMatched);
        SearchResult result = std::move((takeBackground ? nextBackground++ : nextSpoken++)->result);
        if (!results.empty())
            result.score = std::min(result.score, results.back().score);
        results.push_back(std::move(result));
    }
    return results;
}

} // namespace mos
