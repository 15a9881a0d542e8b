#include "recall/gate.h"

#include "recall/relevance_model.h"

#include <QSet>

namespace mos {
namespace {

constexpr qsizetype maxWholeAnswerLength = 90;
constexpr float maxGapToWholeAnswer = 0.25F; // in similarity
constexpr float minSimilarityOfStatement = 0.05F;
constexpr float minSimilarityOfDetail = 1.3F;
constexpr float rareWord = 0.6F;
constexpr int maxFurtherStatements = 5; // beside the best: among many, each is a little likely
constexpr int maxLaterFigures = 3;
constexpr float laterCoverageShare = 0.7F;
constexpr double minEvidence = 0.2;
constexpr double minFloorInProject = 0.02; // all that was said in it is a little likely
constexpr double minDoubt = 0.01;
constexpr double strongEvidence = 0.85;
constexpr float strongCoverage = 0.5F;
constexpr double strongShare = 0.3; // of the best candidate's probability

// "I live in Porto" has every word of "Where do I live?", and nothing is nearer to it.
bool isWholeAnswer(const ScoredCandidate &candidate)
{
    const Features &features = candidate.features;
    return candidate.trustsEmbedding && candidate.query->personal && features[Feature::AllWords] > 0 &&
           features[Feature::Lasting] > 0.5F && features[Feature::Similarity] >= features[Feature::Nearest] &&
           candidate.text().size() <= maxWholeAnswerLength;
}

bool matchesOnlyItsHeader(const ScoredCandidate &candidate)
{
    return candidate.features[Feature::Row] > 0 && !candidate.matchesInBody;
}

// The best of a few wins its ranking, however little it has to do with the prompt.
bool isBesideThePoint(const ScoredCandidate &candidate)
{
    const Features &features = candidate.features;
    if (!candidate.trustsEmbedding || features[Feature::Coverage] > 0 || features[Feature::SameProject] > 0)
        return false;
    // "My cat is called Biscuit" is close to "What is my dentist's name?" by its form alone.
    const bool asksOneThing = std::ranges::count_if(candidate.query->words, &Query::Word::topical) == 1;
    if (candidate.query->personal && asksOneThing && features[Feature::MissesOwned] > 0 &&
        candidate.passage().text.size() <= maxDetailLength)
        return features[Feature::Similarity] < minSimilarityOfDetail;
    return candidate.route == Route::Statement && features[Feature::Similarity] < minSimilarityOfStatement;
}

// However general a request for a recipe is, the allergy that it names must not be missed.
bool namesVitalDetail(const ScoredCandidate &candidate)
{
    return candidate.route == Route::Statement && candidate.features[Feature::Uncommon] > rareWord &&
           candidate.excerpt->assertion().kind().vital > 0;
}

// However sure the best is of a figure, the user may have given another since.
void admitLaterFigures(Ranking &ranking, const ScoredCandidate &best)
{
    int left = best.features[Feature::Number] > 0 && best.features[Feature::Coverage] > 0 ? maxLaterFigures : 0;
    for (ScoredCandidate &candidate : ranking.candidates) {
        const Features &features = candidate.features;
        if (left > 0 && !candidate.isBarred && candidate.passage().time > best.passage().time &&
            features[Feature::Number] > 0 && features[Feature::Reply] == 0 &&
            features[Feature::Coverage] >= laterCoverageShare * best.features[Feature::Coverage] &&
            clearsGateAlone(candidate)) {
            candidate.verdict = Verdict::Injected;
            candidate.probability = std::max(candidate.probability, strongShare * best.probability);
            --left;
        }
    }
}

} // namespace

bool clearsGateAlone(const ScoredCandidate &candidate)
{
    return !candidate.query ||
           probabilityOf(candidate.evidence) >=
               RelevanceModel::of(candidate.route, candidate.trustsEmbedding).gate(candidate.query->recollection);
}

void applyGate(Ranking &ranking)
{
    const ScoredCandidate *best = nullptr;
    double totalOdds = 0;
    double relevantOdds = 0;
    QSet<qint64> seen; // a text that was said many times is one candidate
    for (ScoredCandidate &candidate : ranking.candidates) {
        const double odds = std::exp(candidate.rank);
        candidate.probability = odds * probabilityOf(candidate.evidence);
        const qint64 text = candidate.passage().hash ^ candidate.excerpt->place.body.begin;
        if (candidate.isBarred || seen.contains(text))
            continue;
        seen.insert(text);
        totalOdds += odds;
        relevantOdds += candidate.probability;
        best = best && best->probability >= candidate.probability ? best : &candidate;
    }
    const RelevanceModel &model = RelevanceModel::of(ranking.route, ranking.trustsEmbedding);
    const bool isOpen =
        best && (relevantOdds / totalOdds >= model.gate(ranking.query->recollection) || namesVitalDetail(*best));
    const double bestProbability = best ? best->probability / totalOdds : 0;
    const double doubt = std::max(1 - bestProbability, minDoubt);
    const double minFloor = best && best->features[Feature::SameProject] > 0 ? minFloorInProject : 0;
    const double floor = std::max(model.floor(ranking.query->recollection) / (doubt * doubt), minFloor);
    const float minSimilarity = best && isWholeAnswer(*best) ? best->features[Feature::Similarity] - maxGapToWholeAnswer
                                                             : std::numeric_limits<float>::lowest();
    int places = ranking.route == Route::Statement ? maxFurtherStatements : std::numeric_limits<int>::max();
    for (ScoredCandidate &candidate : ranking.candidates) {
        candidate.probability /= totalOdds + (candidate.isBarred ? std::exp(candidate.rank) : 0);
        if (candidate.isBarred)
            continue;
        const bool isFar = candidate.trustsEmbedding && candidate.features[Feature::Similarity] < minSimilarity;
        const bool isOtherRow = matchesOnlyItsHeader(candidate) && !(best && matchesOnlyItsHeader(*best));
        // For a question the excerpts are the better judge of what was said, and only rules are added to them.
        const bool isAside = ranking.route == Route::Statement && ranking.query->recollection > 0.5 &&
                             candidate.features[Feature::Instruction] == 0;
        const bool isQuotes = candidate.spare && candidate.validity.entry; // whose turns are judged themselves
        const bool isOutdone =
            isFar || isAside || isOtherRow || isQuotes || probabilityOf(candidate.evidence) < minEvidence;
        if (isOpen && !isBesideThePoint(candidate) &&
            (&candidate == best || (candidate.probability >= floor && !isOutdone && places-- > 0)))
            candidate.verdict = Verdict::Injected;
        else
            candidate.verdict = clearsGateAlone(candidate) ? Verdict::Weak : Verdict::BelowGate;
        candidate.strong = candidate.features[Feature::Coverage] >= strongCoverage &&
                           probabilityOf(candidate.evidence) >= strongEvidence &&
                           candidate.probability >= strongShare * bestProbability;
    }
    if (isOpen && ranking.route == Route::Excerpt)
        admitLaterFigures(ranking, *best);
}

} // namespace mos
