#include "recall/later_word.h"

#include "layers/facts/records/assertion.h"

namespace mos {
namespace {

constexpr size_t maxChecked = 10; // by their wording: the likeliest of those admitted
constexpr size_t maxFactsEach = 6;
constexpr int maxJudged = 12; // pairs that the fitted model reads for one prompt
constexpr int maxChainLength = 20;
constexpr double minReplaces = 0.6;
constexpr double minClashesInProject = 0.15; // for another figure in the same unit
constexpr float minCoverage = 0.3F;          // of the prompt, by a later turn

// A current fact, with the values that it has put an end to.
struct Revision
{
    const Fact *fact;
    const Assertion *assertion;
    std::set<std::string> givenUp;
};

bool isOrStatesFact(const ScoredCandidate &candidate)
{
    return candidate.validity.fact || candidate.validity.statedFactId != 0;
}

class LaterWords
{
public:
    LaterWords(std::vector<ScoredCandidate> &candidates, Annotator &annotator)
        : m_candidates(candidates), m_annotator(annotator), m_facts(annotator.facts())
    {}

    // If it is or states a fact that waits in Review against a later one.
    std::optional<ScoredCandidate> byRival(const ScoredCandidate &old)
    {
        std::vector<qint64> ids;
        if (old.validity.fact)
            ids = {old.validity.fact->id};
        else if (old.validity.isSource && old.validity.statedFactId != 0)
            std::ranges::transform(m_facts.quotesOf(old.passage().recordId), std::back_inserter(ids),
                                   &FactCache::Quote::factId);
        else
            ids = {old.validity.statedFactId};
        for (const qint64 id : ids) {
            const std::optional<Fact> &found = m_facts.find(id);
            if (!found)
                continue;
            const Fact &fact = *found;
            const bool isStated =
                old.validity.fact || fact.id == old.validity.statedFactId || old.text().contains(fact.content);
            if (const Fact *later = isStated && m_facts.laterRivalId(fact) != 0 ? currentInPlaceOf(fact.id) : nullptr)
                return m_annotator.factCompanion(later->id, Route::Correction, old);
        }
        return std::nullopt;
    }

    std::optional<ScoredCandidate> byWording(const ScoredCandidate &old)
    {
        if (old.voice)
            return std::nullopt;
        const Assertion &said = old.excerpt->assertion();
        // Between two facts, learning or the owner has judged already.
        const std::vector<qint64> ids =
            isOrStatesFact(old) ? std::vector<qint64>() : m_facts.revisionsWithKeys(said.keys(), maxFactsEach);
        m_facts.prefetch(ids);
        for (const qint64 id : ids) {
            if (const Revision *revision = revisionFrom(id); revision && outdates(*revision, old, said))
                return m_annotator.factCompanion(revision->fact->id, Route::Correction, old);
        }
        for (const ScoredCandidate &other : m_candidates) {
            if (mayFollow(other, old) && replaces(other.excerpt->assertion(), old, said))
                return m_annotator.companion(*other.excerpt, Route::Correction, old);
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] const Fact *currentInPlaceOf(qint64 factId) const
    {
        const Fact *fact = m_facts.findInScope(factId);
        for (int step = 0; fact && step < maxChainLength; ++step) {
            const qint64 next = fact->state == FactState::Superseded ? fact->successorId : m_facts.laterRivalId(*fact);
            if (next == 0)
                break;
            fact = m_facts.findInScope(next);
        }
        return fact && fact->state == FactState::Current && fact->isTrusted() ? fact : nullptr;
    }

    const Revision *revisionFrom(qint64 factId)
    {
        const auto [known, isNew] = m_revisions.try_emplace(factId);
        if (const Fact *fact = isNew ? currentInPlaceOf(factId) : nullptr) {
            std::vector<qint64> ids = m_facts.predecessorIds(fact->id);
            if (fact->id != factId && std::ranges::count(ids, factId) == 0)
                ids.push_back(factId);
            if (const Fact *rival = m_facts.findInScope(fact->rivalId);
                rival && m_facts.laterRivalId(*rival) == fact->id)
                ids.push_back(rival->id);
            std::vector<const Assertion *> replaced;
            for (const qint64 id : ids) {
                if (const std::optional<Fact> &older = m_facts.find(id))
                    replaced.push_back(&m_facts.assertionOf(older->content));
            }
            const Assertion &assertion = m_facts.assertionOf(fact->content);
            known->second = Revision{fact, &assertion, assertion.valuesGivenUp(replaced)};
        }
        return known->second ? &*known->second : nullptr;
    }

    bool replaces(const Assertion &later, const ScoredCandidate &old, const Assertion &said)
    {
        // The tagger, which the last of these may run, costs more than all else here.
        if (m_judged >= maxJudged || !later.opposes(said) || !later.marksChange())
            return false;
        ++m_judged;
        const Assertion::Bearing bearing = later.bearingOn(said);
        return bearing.replaces >= minReplaces ||
               (!old.project.isEmpty() && later.givesOtherAmount(said) && bearing.clashes >= minClashesInProject);
    }

    bool outdates(const Revision &revision, const ScoredCandidate &old, const Assertion &said)
    {
        const Fact &fact = *revision.fact;
        const bool isAlongside = isSameProject(fact.project, old.project);
        if (fact.time <= old.passage().time ||
            !fact.mayBeBy(old.passage().speaker == Speaker::User ? old.passage().author : QString()))
            return false;
        // Where the old value is known, a text that has another is about something else.
        if (revision.givenUp.empty())
            return isAlongside && replaces(*revision.assertion, old, said);
        // Whether it holds in every project comes last, since that runs the tagger.
        return revision.assertion->outdates(said, revision.givenUp) &&
               (isAlongside || (fact.project.isEmpty() && revision.assertion->kind().bound < 0));
    }

    static bool mayFollow(const ScoredCandidate &later, const ScoredCandidate &old)
    {
        const bool areFacts = isOrStatesFact(old) && isOrStatesFact(later);
        return policyOf(later.passage().source).isConversation() && later.passage().time > old.passage().time &&
               !later.isBarred && !later.voice && !areFacts && later.features[Feature::Coverage] >= minCoverage &&
               later.features[Feature::Question] == 0 && later.features[Feature::Advice] < 0.5F &&
               (later.matched & old.matched) != 0 && isSameProject(later.project, old.project) &&
               (later.passage().author == old.passage().author || later.passage().speaker != old.passage().speaker);
    }

    const std::vector<ScoredCandidate> &m_candidates;
    Annotator &m_annotator;
    FactCache &m_facts;
    std::map<qint64, std::optional<Revision>> m_revisions; // by the fact that led to it
    int m_judged = 0;
};

} // namespace

std::vector<ScoredCandidate> findLaterWords(std::vector<ScoredCandidate> &candidates, Annotator &annotator)
{
    LaterWords finder(candidates, annotator);
    std::vector<ScoredCandidate> found;
    std::vector<ScoredCandidate *> checked;
    for (ScoredCandidate &candidate : candidates) {
        // A page is the owner's to keep current.
        if (candidate.isAdmitted() && candidate.query && !policyOf(candidate.passage().source).isReference &&
            candidate.validity.flaw == Validity::Flaw::None)
            checked.push_back(&candidate);
    }
    std::ranges::stable_sort(checked, std::greater(), &ScoredCandidate::probability);
    size_t left = maxChecked;
    for (ScoredCandidate *candidate : checked) {
        auto later = finder.byRival(*candidate);
        if (!later && left > 0) {
            later = finder.byWording(*candidate);
            --left;
        }
        if (later) {
            candidate->validity.flaw = Validity::Flaw::Outdated;
            later->probability = std::nextafter(later->probability, 1); // so that it has room first
            found.push_back(std::move(*later));
        }
    }
    return found;
}

} // namespace mos
