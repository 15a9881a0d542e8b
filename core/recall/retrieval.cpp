#include "recall/retrieval.h"

#include <algorithm>
#include <bit>

namespace mos {
namespace {

constexpr size_t maxExcerptsPerPassage = 3;
constexpr size_t maxStatementsByKeyword = 6;

double rarityOf(TermMask matched, const Ranking &ranking)
{
    double sum = 0;
    for (; matched != 0; matched &= matched - 1) {
        const auto term = static_cast<size_t>(std::countr_zero(matched));
        sum += ranking.query->lexical.terms[term].weight *
               inverseFrequency(ranking.statistics.frequencies[term], ranking.statistics.passages);
    }
    return sum;
}

// Those that have most of the query; of a passage that was found for its meaning or its neighbours, the first.
void addExcerpts(Ranking &ranking, const LoadedPassage &passage, LexicalHit hit, const RecallContext &context)
{
    std::vector<TermMask> matched(passage.excerpts.size());
    std::vector<bool> inBody(matched.size());
    const std::vector<Token> &tokens = passage.reading->tokens;
    for (size_t at = 0; at < tokens.size(); ++at) {
        const auto word = wordMatching(*ranking.query, passage, at);
        for (size_t next = 0; word && next < matched.size(); ++next) {
            const TextExcerpt &place = passage.excerpts[next].place;
            matched[next] |= TermMask(place.holds(tokens[at])) << *word;
            inBody[next] = inBody[next] || place.body.contains({tokens[at].begin, tokens[at].end});
        }
    }
    std::vector<std::pair<double, size_t>> order;
    for (size_t next = 0; next < matched.size(); ++next) {
        order.emplace_back(-rarityOf(matched[next], ranking), next);
        hit.matched |= matched[next];
    }
    hit.matchedNearby |= hit.matched;
    std::ranges::sort(order);
    order.resize(std::min(order.size(), maxExcerptsPerPassage));
    const bool isOwn = context.hasInView(passage);
    for (const auto &[rarity, place] : order) {
        ranking.candidates.push_back({.excerpt = &passage.excerpts[place],
                                      .route = ranking.route,
                                      .query = ranking.query,
                                      .hit = hit,
                                      .matched = matched[place],
                                      .matchesInBody = inBody[place],
                                      .verdict = isOwn ? Verdict::OwnSession : Verdict::BelowGate,
                                      .isBarred = isOwn});
    }
}

template <typename Hit>
void prefetch(PassageCache &cache, const std::vector<Hit> &hits)
{
    std::vector<qint64> ids(hits.size());
    std::ranges::transform(hits, ids.begin(), &Hit::passageId);
    cache.prefetch(ids);
}

void addUnlessThere(Ranking &ranking, qint64 passageId, PassageCache &cache, const RecallContext &context)
{
    const auto isIt = [&](const ScoredCandidate &each) { return each.passage().id == passageId; };
    const LoadedPassage *passage = std::ranges::none_of(ranking.candidates, isIt) ? cache.load(passageId) : nullptr;
    if (passage && (passage->partition < 0) == (ranking.route == Route::Statement))
        addExcerpts(ranking, *passage, {passageId, passage->source, passage->speaker}, context);
}

} // namespace

std::optional<size_t> wordMatching(const Query &query, const LoadedPassage &passage, size_t token)
{
    const std::string &term = passage.reading->tokens[token].term;
    const std::string_view stem = passage.stems.empty() ? std::string_view() : passage.stems[token];
    const auto isIt = [&](const std::string &each) { return each == term || each == stem; };
    std::optional<size_t> byAlternative;
    for (size_t place = 0; !term.empty() && place < query.words.size(); ++place) {
        const LexicalQuery::Term &wanted = query.lexical.terms[place];
        if (isIt(wanted.text))
            return place;
        if (!byAlternative && std::ranges::any_of(wanted.alternatives, isIt))
            byAlternative = place;
    }
    return byAlternative;
}

Ranking retrieveExcerpts(const Query &query, Searcher &searcher, PassageCache &cache, const RecallContext &context,
                         const RetrievalDepth &depth)
{
    LexicalQuery lexical = query.lexical;
    lexical.setAside = context.turns;
    lexical.limit = depth.hits;
    LexicalResult result = searcher.search(lexical);
    Ranking ranking{&query, Route::Excerpt, std::move(result.statistics)};
    ranking.candidates.reserve(2 * result.hits.size());

    std::array<qsizetype, 3> characters{};
    prefetch(cache, result.hits);
    for (const LexicalHit &hit : result.hits) {
        qsizetype &read = characters[policyOf(hit.source).isReference ? 2 : size_t(hit.speaker == Speaker::Assistant)];
        const bool hasRoom = read < depth.characters || policyOf(hit.source).isAtomic;
        if (const LoadedPassage *passage = hasRoom ? cache.load(hit.passageId) : nullptr) {
            read += passage->text.size();
            // "Noted." follows anything. A bare "yes" comes with its question, at a later stage.
            if (hit.matched != 0 || passage->reading->topicalWordCount() > 0)
                addExcerpts(ranking, *passage, hit, context);
        }
    }
    for (const LexicalHit &hit : result.setAside) {
        if (const LoadedPassage *passage = cache.load(hit.passageId))
            addExcerpts(ranking, *passage, hit, context);
    }
    for (const qint64 id : depth.watched)
        addUnlessThere(ranking, id, cache, context);
    return ranking;
}

Ranking retrieveStatements(const Query &query, Searcher &searcher, PassageCache &cache, const RecallContext &context,
                           const RetrievalDepth &depth, const TermStatistics &statistics)
{
    Ranking ranking{&query, Route::Statement, statistics};
    const LexicalQuery lexical{.terms = query.lexical.terms,
                               .favouredConversations = query.lexical.favouredConversations,
                               .setAside = context.turns,
                               .limit = maxStatementsByKeyword};
    const LexicalResult result = searcher.search(lexical);
    prefetch(cache, result.hits);
    for (const LexicalHit &hit : result.hits) {
        if (hit.matched != 0)
            addUnlessThere(ranking, hit.passageId, cache, context);
    }
    if (query.embedding) {
        prefetch(cache, query.embedding->statements.nearest());
        for (const Neighbour &neighbour : query.embedding->statements.nearest())
            addUnlessThere(ranking, neighbour.passageId, cache, context);
    }
    for (const qint64 id : depth.watched)
        addUnlessThere(ranking, id, cache, context);
    return ranking;
}

} // namespace mos
