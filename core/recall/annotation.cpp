#include "recall/annotation.h"

#include "layers/facts/records/trust.h"

#include <algorithm>

namespace mos {
namespace {

// Trust scales a score, while log odds span several times as much.
constexpr double logOddsPerLogWeight = 3;

// A fact in the user's words and the sentence that it was learned from are one candidate, and share no chance.
void joinFactsWithSources(std::vector<ScoredCandidate> &candidates)
{
    std::unordered_map<qint64, ScoredCandidate *> facts;
    for (ScoredCandidate &candidate : candidates) {
        if (const auto &fact = candidate.validity.fact; fact && fact->origin == Origin::Rules && !candidate.isBarred)
            facts.emplace(fact->id, &candidate);
    }
    for (ScoredCandidate &turn : candidates) {
        const auto found =
            turn.validity.isSource && !turn.isBarred ? facts.find(turn.validity.statedFactId) : facts.end();
        if (found == facts.end() || found->second->isBarred)
            continue;
        ScoredCandidate &fact = *found->second;
        // What a question asks for may be in the words around the fact.
        const bool needsTurn = turn.validity.saysMore && turn.query->recollection > 0.5;
        if (needsTurn) {
            if (!turn.text().contains(fact.text()))
                continue;
            turn.rank = std::max(turn.rank, fact.rank);
            turn.evidence = std::max(turn.evidence, fact.evidence);
        }
        ScoredCandidate &lesser = needsTurn || turn.rank > fact.rank ? fact : turn;
        lesser.isBarred = true;
        lesser.verdict = Verdict::Duplicate;
    }
}

} // namespace

void Annotator::annotate(Ranking &ranking)
{
    std::vector<ScoredCandidate> &candidates = ranking.candidates;
    std::vector<qint64> factIds;
    std::vector<qint64> messageIds;
    for (const ScoredCandidate &candidate : candidates) {
        factIds.push_back(factIdOf(candidate.passage().source, candidate.passage().recordId));
        messageIds.push_back(messageIdOf(candidate.passage().source, candidate.passage().recordId));
    }
    facts().prefetch(factIds);
    facts().prefetchMessages(messageIds);
    // All first: one may show that another repeats a flawed statement.
    for (const ScoredCandidate &candidate : candidates)
        meet(*candidate.excerpt);
    for (ScoredCandidate &candidate : candidates)
        judge(candidate);

    // "Am I still at Altair?" has no word in common with "I work at Borealis".
    for (size_t next = 0, count = candidates.size(); next < count; ++next) {
        const qint64 factId = candidates[next].validity.correctionId;
        const auto isIt = [&](const ScoredCandidate &each) {
            return each.validity.fact && each.validity.fact->id == factId;
        };
        if (factId == 0)
            continue;
        if (const auto known = std::ranges::find_if(candidates, isIt); known != candidates.end()) {
            known->rank = std::max(known->rank, candidates[next].rank);
            known->evidence = std::max(known->evidence, candidates[next].evidence);
        } else if (auto correction = factCompanion(factId, Route::Correction, candidates[next])) {
            candidates.push_back(std::move(*correction));
        }
    }
    if (!ranking.isSearch)
        joinFactsWithSources(candidates);
    std::ranges::stable_sort(candidates, std::greater(), &ScoredCandidate::rank);
}

ScoredCandidate Annotator::companion(const LoadedExcerpt &excerpt, Route route, const ScoredCandidate &cause)
{
    ScoredCandidate candidate{.excerpt = &excerpt,
                              .route = route,
                              .query = cause.query,
                              .rank = cause.rank,
                              .evidence = cause.evidence,
                              .probability = cause.probability,
                              .verdict = cause.isBarred ? Verdict::BelowGate : cause.verdict,
                              .strong = cause.strong};
    judge(candidate);
    return candidate;
}

std::optional<ScoredCandidate> Annotator::factCompanion(qint64 factId, Route route, const ScoredCandidate &cause)
{
    const LoadedPassage *passage = m_cache.ofFact(factId);
    const bool isRecallable = passage && visibilityOf(passage->partition) == Visibility::Recallable &&
                              std::ranges::count(m_context.scopeIds, scopeIdOf(passage->partition)) > 0;
    return isRecallable ? std::optional(companion(passage->excerpts.front(), route, cause)) : std::nullopt;
}

const Passage &Annotator::meet(const LoadedExcerpt &excerpt)
{
    const auto [known, isNew] = m_met.try_emplace(&excerpt, excerpt.passage);
    Passage &alone = known->second;
    if (isNew) {
        alone.id = std::ssize(m_met);
        alone.text = excerpt.text();
        m_validities.meet(alone, [&excerpt] { return excerpt.reading(); });
    }
    return alone;
}

void Annotator::judge(ScoredCandidate &candidate)
{
    const Validity &validity = candidate.validity = m_validities.of(meet(*candidate.excerpt));
    const Passage &passage = candidate.passage();
    candidate.project = m_projects.projectOf(passage);
    candidate.namesProject = !candidate.project.isEmpty() && !isSameProject(candidate.project, m_projects.atHand());
    if (messageIdOf(passage.source, passage.recordId) != 0 && passage.speaker == Speaker::User && !validity.isSource &&
        facts().hasBorrowedWords(passage.recordId)) {
        const TextRange body = candidate.excerpt->place.body;
        candidate.voice = voiceOf(m_db, passage.recordId, QStringView(passage.text).sliced(body.begin, body.size()));
    }
    const double weight = validity.fact ? trustWeight(validity.fact->trust) : 1;
    candidate.spare = candidate.spare || validity.isSpare;
    candidate.rank += logOddsPerLogWeight * std::log(weight);
    if (const auto bar = barTo(candidate)) {
        candidate.verdict = *bar;
        candidate.isBarred = true;
    }
}

bool Annotator::cameFromHere(const ScoredCandidate &candidate) const
{
    if (candidate.validity.fact)
        return wasSaidIn(m_db, candidate.validity.fact->id, m_context.turns);
    const auto &entry = candidate.validity.entry;
    if (entry && !entry->quoted.empty())
        return std::ranges::any_of(entry->quoted, [&](const Passage &turn) { return m_context.hasInView(turn); });
    return entry && !m_context.session.isEmpty() && entry->head.value(field::session) == m_context.session &&
           candidate.passage().id > m_context.compactedThrough;
}

std::optional<Verdict> Annotator::barTo(const ScoredCandidate &candidate)
{
    const Validity &validity = candidate.validity;
    const bool aboutPast = !candidate.query || candidate.query->aboutPast;
    if (m_context.hasInView(candidate.passage()))
        return Verdict::OwnSession;
    if (validity.flaw == Validity::Flaw::Distrusted && !validity.saysMore)
        return Verdict::Distrusted;
    if (validity.flaw == Validity::Flaw::Outdated && !validity.saysMore && !aboutPast)
        return Verdict::Outdated;
    const bool isStatement = candidate.route == Route::Statement;
    if (isStatement && candidate.voice)
        return Verdict::BelowGate;
    if ((isStatement || (validity.fact && candidate.route == Route::Excerpt)) &&
        m_projects.bearingOf(candidate.passage()) == ProjectView::Bearing::Other)
        return Verdict::OtherProject;
    return cameFromHere(candidate) ? std::optional(Verdict::OwnSession) : std::nullopt;
}

} // namespace mos
