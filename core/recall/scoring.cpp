#include "recall/scoring.h"

#include "recall/relevance_model.h"
#include "text/splitting.h"

#include <algorithm>
#include <bit>
#include <map>

namespace mos {
namespace {

constexpr qint64 assumedPassages = 200; // added to the count, since a small store says little about what is rare
constexpr float vagueWordWeight = 0.35F;
constexpr size_t backgroundRank = 10;
constexpr float assumedBackground = 0.3F; // in a store too small to have one
constexpr float chanceMargin = 0.3F;

void raise(float &feature, float value)
{
    feature = std::max(feature, value);
}

// The query's words, each weighted from 1 for a topical word that one passage has.
class WordWeights
{
public:
    // A vault is often far larger than the rest, and a word is no commoner in the user's life for filling a manual.
    WordWeights(const Query &query, const TermStatistics &statistics, bool countsPages)
    {
        const qint64 passages = statistics.passages - (countsPages ? 0 : statistics.pagePassages) + assumedPassages;
        for (size_t term = 0; term < query.words.size(); ++term) {
            const Query::Word &word = query.words[term];
            const qint64 frequency =
                statistics.frequencies[term] - (countsPages ? 0 : statistics.pageFrequencies[term]);
            const double rarity =
                inverseFrequency(std::max<qint64>(frequency, 1), passages) / inverseFrequency(1, passages);
            // A pair of characters that no passage has probably straddles two words.
            const bool isVague = !word.topical || word.minor || (word.bigram && frequency == 0);
            m_weights.push_back(static_cast<float>(rarity) * (isVague ? vagueWordWeight : 1));
            main |= TermMask(!word.minor) << term;
            topical |= TermMask(word.topical) << term;
            owned |= TermMask(word.owned && word.topical) << term;
        }
    }

    float operator[](size_t term) const { return m_weights[term]; }

    [[nodiscard]] float sum(TermMask terms) const
    {
        float total = 0;
        for (; terms != 0; terms &= terms - 1)
            total += m_weights[static_cast<size_t>(std::countr_zero(terms))];
        return total;
    }

    [[nodiscard]] float coverage(TermMask matched) const
    {
        return matched == 0 ? 0 : sum(matched) / sum(main | matched);
    }

    TermMask main = 0;
    TermMask topical = 0;
    TermMask owned = 0;

private:
    std::vector<float> m_weights;
};

// German capitalises every noun.
bool isName(const Query::Word &word, const TokenizedText &passage, size_t at)
{
    return word.identifier || (passage.isCapitalised(at) && passage.language->code != u"de" &&
                               (word.capitalised || !passage.startsSentence(at)));
}

// Signs that the sentence and the excerpt speak of the same thing, and do not share a word by chance.
void describeReferences(ScoredCandidate &candidate, const WordWeights &weights)
{
    const Query &query = *candidate.query;
    const LoadedPassage &passage = candidate.passage();
    const TokenizedText &reading = *passage.reading;
    const qsizetype endOfHeading = policyOf(passage.source).isReference ? passage.text.indexOf('\n') : 0;
    const WordRole ownersWord = passage.speaker == Speaker::Assistant ? WordRole::Addressee : WordRole::Possessive;
    Features &features = candidate.features;
    TermMask inHeading = 0;
    for (size_t at = 0; (candidate.matched & weights.topical) != 0 && at < reading.tokens.size(); ++at) {
        const auto term =
            candidate.excerpt->place.holds(reading.tokens[at]) ? wordMatching(query, passage, at) : std::nullopt;
        if (!term)
            continue;
        const auto after = reading.after(at);
        if (const auto second = after ? wordMatching(query, passage, *after) : std::nullopt;
            second && std::ranges::count(query.phrases, std::pair(*term, *second)) > 0)
            raise(features[Feature::Phrase], (weights[*term] + weights[*second]) / 2);
        const Query::Word &word = query.words[*term];
        if (!word.topical)
            continue;
        const bool owned = (word.owned || word.definite) && reading.headsPhrase(at, ownersWord);
        const bool definite = owned || ((word.owned || word.definite) && reading.headsPhrase(at, WordRole::Definite));
        raise(features[word.owned ? Feature::Owned : Feature::Definite], definite ? weights[*term] : 0);
        raise(features[Feature::Name], isName(word, reading, at) ? weights[*term] : 0);
        raise(features[Feature::Uncommon], static_cast<float>(word.commonness) / 2 * weights[*term]);
        inHeading |= TermMask(reading.tokens[at].begin < endOfHeading) << *term;
    }
    features[Feature::Heading] = weights.coverage(inHeading);
}

void describeWords(ScoredCandidate &candidate, const WordWeights &weights)
{
    Features &features = candidate.features;
    const TermMask wanted = (weights.main & weights.topical) != 0 ? weights.main & weights.topical : weights.main;
    features[Feature::Coverage] = weights.coverage(candidate.matched);
    features[Feature::NearbyCoverage] =
        candidate.route == Route::Excerpt ? weights.coverage(candidate.hit.matchedNearby) : 0;
    features[Feature::AllWords] = float(wanted != 0 && (candidate.matched & wanted) == wanted);
    features[Feature::Rarity] = std::sqrt(weights.sum(candidate.matched));
    features[Feature::MissesOwned] = float(weights.owned != 0 && (candidate.hit.matchedNearby & weights.owned) == 0);
    describeReferences(candidate, weights);
    features[Feature::OtherDetail] = candidate.query->personal && candidate.passage().text.size() <= maxDetailLength &&
                                             features[Feature::Coverage] > 0
                                         ? 1 - features[Feature::Coverage]
                                         : 0;
}

bool givesInstruction(const LoadedExcerpt &excerpt)
{
    const TokenizedText &reading = *excerpt.passage.reading;
    for (size_t at = 0; at < reading.tokens.size(); ++at) {
        if ((reading.roles[at] & WordRole::Rule) && excerpt.place.holds(reading.tokens[at]) &&
            reading.sentenceStatesRule(at))
            return true;
    }
    return false;
}

// Whether it reads as somebody's own news, and not as a remark on them.
void describeStyle(ScoredCandidate &candidate)
{
    constexpr float step = 1.0F / 3;
    const TokenizedText &reading = *candidate.passage().reading;
    Features &features = candidate.features;
    for (size_t at = 0; at < reading.tokens.size(); ++at) {
        const Token &token = reading.tokens[at];
        if (!token.isInSequence() || !candidate.excerpt->place.body.contains({token.begin, token.end}))
            continue;
        if (reading.roles[at] & (WordRole::Self | WordRole::Possessive))
            features[Feature::FirstPerson] = std::min(features[Feature::FirstPerson] + step, 1.0F);
        else if (reading.isCapitalised(at) && !reading.startsSentence(at))
            features[Feature::Names] = std::min(features[Feature::Names] + step, 1.0F);
        else if (features[Feature::PastTense] == 0)
            features[Feature::PastTense] = float(reading.isPastForm(at));
        if (candidate.query->asksFor == Query::Answer::Time && namesTime(token, *reading.language))
            features[Feature::Asked] = 1;
    }
    if (candidate.query->asksFor == Query::Answer::Amount)
        features[Feature::Asked] = features[Feature::Number];
}

void describeExcerpt(ScoredCandidate &candidate)
{
    constexpr float typicalLength = 150;
    const LoadedExcerpt &excerpt = *candidate.excerpt;
    const LoadedPassage &passage = excerpt.passage;
    const QStringView body = QStringView(passage.text).sliced(excerpt.place.body.begin, excerpt.place.body.size());
    const bool isReply = passage.speaker == Speaker::Assistant;
    const bool isPage = policyOf(passage.source).isReference;
    const bool isRow = body.startsWith('|'); // which says all that it has to say
    Features &features = candidate.features;
    features[Feature::Reply] = float(isReply);
    features[Feature::LongReply] = float(isReply && !isRow && (passage.ordinal > 0 || !excerpt.isWhole()));
    features[Feature::Page] = float(isPage);
    features[Feature::Row] = float(isRow);
    features[Feature::Fact] = float(policyOf(passage.source).isAtomic);
    features[Feature::Favoured] = float(candidate.hit.favoured && !isPage);
    features[Feature::Instruction] = float(!isReply && !isPage && givesInstruction(excerpt));
    features[Feature::Question] = float(endsInQuestion(body));
    features[Feature::Number] = float(std::ranges::any_of(body, [](QChar c) { return c.isDigit(); }));
    // Beyond that length, longer says no more.
    features[Feature::Length] = std::log(std::clamp(static_cast<float>(body.size()) / typicalLength, 0.1F, 2.0F));
    features[Feature::Partial] = float(!excerpt.isWhole() && !isRow);
    features[Feature::InPeriod] = float(candidate.hit.dayFit != DayFit::None);
    features[Feature::OnDay] = float(candidate.hit.dayFit >= DayFit::Near);
    describeStyle(candidate);
}

void describeKind(ScoredCandidate &candidate)
{
    constexpr float sureLogOdds = 4;
    Features &features = candidate.features;
    if (features[Feature::Page] > 0)
        return;
    const SentenceKind &kind = candidate.excerpt->kind();
    features[Feature::Advice] = features[Feature::Reply] * static_cast<float>(probabilityOf(kind.advice));
    features[Feature::Lasting] = std::clamp(kind.lasting / sureLogOdds, -1.0F, 1.0F);
}

void compareWithinRecords(std::vector<ScoredCandidate> &candidates)
{
    const auto recordOf = [](const ScoredCandidate &each) {
        return std::pair(each.passage().source, each.passage().recordId);
    };
    std::map<std::pair<Source, qint64>, float> best;
    for (const ScoredCandidate &candidate : candidates)
        raise(best[recordOf(candidate)], candidate.features[Feature::Coverage]);
    for (ScoredCandidate &candidate : candidates) {
        Features &features = candidate.features;
        features[Feature::Elsewhere] = best[recordOf(candidate)] - features[Feature::Coverage];
        const bool namesCell = features[Feature::Row] > 0 && candidate.matchesInBody &&
                               std::popcount(candidate.matched) > 1 && features[Feature::Elsewhere] == 0;
        features[Feature::Cell] = namesCell ? features[Feature::Coverage] : 0;
    }
}

// Pages are compared with pages, and the rest with the rest.
void describeRanks(std::vector<ScoredCandidate> &candidates, bool pages)
{
    constexpr float minShare = 0.02F;
    float bestScore = std::numeric_limits<float>::min();
    float bestOwn = bestScore;
    float bestButReplies = bestScore;
    const auto isMeant = [&](const ScoredCandidate &each) {
        return (policyOf(each.passage().source).isReference) == pages;
    };
    for (const ScoredCandidate &candidate : candidates) {
        if (isMeant(candidate) && !candidate.isBarred) {
            raise(bestScore, candidate.hit.score);
            raise(bestButReplies, candidate.hit.speaker == Speaker::Assistant ? 0 : candidate.hit.score);
            raise(bestOwn, candidate.hit.keyword + candidate.hit.boost);
        }
    }
    for (ScoredCandidate &candidate : candidates) {
        if (!isMeant(candidate))
            continue;
        const LexicalHit &hit = candidate.hit;
        const auto shareOf = [](float score, float best) { return score >= best ? 1 : score / best; };
        Features &features = candidate.features;
        features[Feature::LogRank] = std::log(std::max(shareOf(hit.score, bestScore), minShare));
        features[Feature::LogRankButReplies] = std::log(
            std::max(shareOf(hit.score, hit.speaker == Speaker::Assistant ? bestScore : bestButReplies), minShare));
        features[Feature::Keyword] = shareOf(hit.keyword, bestOwn);
        features[Feature::Previous] = shareOf(hit.previous, bestOwn);
        features[Feature::Next] = shareOf(hit.next, bestOwn);
        features[Feature::Conversation] = shareOf(hit.conversation, bestOwn);
    }
}

void findSimilarities(Database &db, std::vector<ScoredCandidate> &candidates, const QueryEmbedding &embedding)
{
    std::vector<qint64> ids(candidates.size());
    std::ranges::transform(candidates, ids.begin(), [](const ScoredCandidate &each) { return each.passage().id; });
    const std::unordered_map<qint64, float> similarities = embedding.similaritiesOf(db, std::move(ids));
    for (ScoredCandidate &candidate : candidates) {
        if (const auto found = similarities.find(candidate.passage().id); found != similarities.end())
            candidate.similarity = found->second;
    }
}

void describeEmbedding(ScoredCandidate &candidate, const QueryEmbedding &embedding)
{
    const LoadedPassage &passage = candidate.passage();
    candidate.trustsEmbedding =
        candidate.similarity && embedding.calibration().understands(candidate.query->english && passage.isEnglish);
    if (!candidate.trustsEmbedding)
        return;
    Features &features = candidate.features;
    features[Feature::BackgroundSimilarity] = std::max(embedding.similarityAt(backgroundRank), assumedBackground);
    features[Feature::Nearest] = embedding.similarityAt(1);
    // To a model, "Noted." is a little like everything.
    features[Feature::Similarity] =
        passage.reading->topicalWordCount() == 0 && candidate.matched == 0 ? 0 : *candidate.similarity;
    const float margin = features[Feature::Similarity] - features[Feature::BackgroundSimilarity] - chanceMargin;
    features[Feature::Paraphrase] = std::max(margin, 0.0F) * std::max(1 - (2 * features[Feature::Coverage]), 0.0F);
}

void describeProject(ScoredCandidate &candidate, ProjectView::Bearing bearing)
{
    Features &features = candidate.features;
    features[Feature::SameProject] = float(bearing == ProjectView::Bearing::Same);
    features[Feature::OtherProject] = float(bearing == ProjectView::Bearing::Other);
    features[Feature::ProjectCode] = float(bearing == ProjectView::Bearing::Same && candidate.text().contains('`'));
    features[Feature::ProjectCoverage] = features[Feature::SameProject] * features[Feature::Coverage];
    features[Feature::ProjectSimilarity] = features[Feature::SameProject] * features[Feature::Similarity];
}

Features describeSentence(const Ranking &ranking, const Prompt &prompt, const WordWeights &weights)
{
    const Query &query = *ranking.query;
    const qint64 passages = ranking.statistics.passages - ranking.statistics.pagePassages;
    Features features;
    features[Feature::Bias] = 1;
    features[Feature::Personal] = float(query.personal);
    features[Feature::General] = static_cast<float>(query.general);
    features[Feature::GeneralPrompt] = static_cast<float>(std::min(prompt.general, 1 - query.recollection));
    // A question about oneself is no less one for standing beside a pasted log.
    const size_t sentences =
        std::clamp<size_t>(prompt.queries.size(), 1, query.personal ? 2 : std::numeric_limits<size_t>::max());
    features[Feature::Sentences] = std::log(static_cast<float>(sentences));
    features[Feature::Words] = std::log(1.0F + static_cast<float>(std::popcount(weights.main & weights.topical)));
    // No further than the stores that the model was fitted on.
    features[Feature::StoreSize] = std::log(1 + (static_cast<float>(std::min<qint64>(passages, 3000)) / 50));
    return features;
}

// Sorts by rank. Facts stay wherever they stand, since one may show that a better candidate is outdated.
void keepFinalists(Ranking &ranking, size_t count, const std::vector<qint64> &watched)
{
    const RelevanceModel &model = RelevanceModel::of(ranking.route, ranking.trustsEmbedding);
    std::vector<ScoredCandidate *> order;
    for (ScoredCandidate &candidate : ranking.candidates) {
        Features features = candidate.features;
        // Rivals need one scale, so one that has no vector is taken to be as close as its words suggest.
        if (!candidate.trustsEmbedding)
            features[Feature::Similarity] = assumedBackground + features[Feature::Coverage];
        candidate.rank = model.rank(features, ranking.query->recollection);
        order.push_back(&candidate);
    }
    std::ranges::stable_sort(order, std::greater(), &ScoredCandidate::rank);
    std::vector<ScoredCandidate> kept;
    kept.reserve(order.size());
    for (ScoredCandidate *candidate : order) {
        const Passage &passage = candidate->passage();
        if (kept.size() < count || policyOf(passage.source).isAtomic || std::ranges::count(watched, passage.id) > 0)
            kept.push_back(std::move(*candidate));
    }
    ranking.candidates = std::move(kept);
}

} // namespace

void scoreCandidates(Database &db, Ranking &ranking, const Prompt &prompt, ProjectView &projects,
                     const RetrievalDepth &depth)
{
    const Query &query = *ranking.query;
    const WordWeights pageWeights(query, ranking.statistics, true);
    const WordWeights weights(query, ranking.statistics, false);
    const Features ofSentence = describeSentence(ranking, prompt, weights);
    const QueryEmbedding *embedding = nullptr;
    if (query.embedding) {
        embedding = ranking.route == Route::Statement ? &query.embedding->statements : &query.embedding->passages;
        findSimilarities(db, ranking.candidates, *embedding);
    }
    for (ScoredCandidate &candidate : ranking.candidates) {
        candidate.features = ofSentence;
        describeWords(candidate, policyOf(candidate.passage().source).isReference ? pageWeights : weights);
        describeExcerpt(candidate);
        if (embedding)
            describeEmbedding(candidate, *embedding);
        describeProject(candidate, projects.bearingOf(candidate.passage()));
        // It was found by a model that does not know its language.
        if (!candidate.trustsEmbedding && candidate.hit.matchedNearby == 0 && candidate.hit.dayFit == DayFit::None)
            candidate.isBarred = true;
    }
    if (ranking.route == Route::Excerpt) {
        compareWithinRecords(ranking.candidates);
        describeRanks(ranking.candidates, true);
        describeRanks(ranking.candidates, false);
    }
    ranking.trustsEmbedding = std::ranges::any_of(ranking.candidates, &ScoredCandidate::trustsEmbedding);
    // Telling kinds apart is the dearest part, and moves an excerpt too little to bring one from far behind.
    if (ranking.route == Route::Excerpt)
        keepFinalists(ranking, depth.finalists, depth.watched);
    for (ScoredCandidate &candidate : ranking.candidates) {
        describeKind(candidate);
        candidate.evidence = RelevanceModel::of(ranking.route, candidate.trustsEmbedding)
                                 .evidence(candidate.features, query.recollection);
    }
    keepFinalists(ranking, ranking.route == Route::Excerpt ? depth.finalists : depth.finalists / 2, depth.watched);
}

} // namespace mos
