#include "facts/rivals.h"

#include "facts/fact_keys.h"
#include "facts/fact_reader.h"
#include "projects/projects.h"
#include "store/scopes.h"
#include "text/substance.h"

namespace mos {
namespace {

using Relation = Claim::Relation;

constexpr int claimsCompared = 30;
constexpr int claimsComparedInImport = 4;
constexpr size_t wordingsCompared = 12;
constexpr size_t maxWordsToSupersede = 9; // a longer statement says more than one thing
// Probabilities. Superseding a true fact is a loss, while a needless review is only a nuisance.
constexpr double minToSupersede = 0.96;
constexpr double minToBelieveClaim = 0.35;
constexpr double minToDoubt = 0.25; // which marks the older as earlier
constexpr double minToDoubtInProfile = 0.45;
constexpr double minToDoubtUnmarked = 0.75;
constexpr double minToReview = 0.04;
constexpr double minToReviewUnmarked = 0.5;

class RivalFinder
{
public:
    RivalFinder(Database &db, const FactDraft &draft)
        : m_db(db), m_draft(draft), m_fact(draft.fact), m_claim(m_fact.content, draft.marksChange),
          m_assertion(m_fact.content, draft.marksChange), m_scopeIds(visibleScopeIds(db, draft.scope))
    {}

    Rivals find()
    {
        std::vector<Fact> others = factsNear(m_db, m_scopeIds, m_claim,
                                             m_fact.origin == Origin::Import ? claimsComparedInImport : claimsCompared);
        if (isInUsersWords())
            m_found.related =
                findFacts(m_db, factIdsWithKeys(m_db, m_scopeIds, m_assertion.keys(), Among::All, wordingsCompared));
        std::ranges::copy_if(m_found.related, std::back_inserter(others), [&](const Fact &fact) {
            return fact.isLive() && std::ranges::count(others, fact.id, &Fact::id) == 0;
        });
        for (const Fact &other : others) {
            if (isSameSpeaker(m_fact, other, m_claim))
                compareWith(other);
        }
        // "Pushed to 2 March", in a project that has one date.
        if (m_withOtherAmount.size() == 1 && m_maxDoubt < minToDoubt)
            std::tie(m_maxDoubt, m_likeliest) = std::pair(minToDoubt, Rivals::Rival{m_withOtherAmount.front(), Relation::Clashes});
        // Of those that only seem to clash, one question to the owner is enough.
        if (m_likeliest && m_found.all.empty())
            m_found.all.push_back(*m_likeliest);
        addNamedByModel();
        if (!m_draft.mayCorrect)
            m_found.all.clear();
        return std::move(m_found);
    }

private:
    [[nodiscard]] bool isInUsersWords() const
    {
        return m_fact.saidBy == SaidBy::User && m_fact.origin != Origin::Import && m_fact.origin != Origin::Model;
    }

    // History is not always imported in order.
    [[nodiscard]] bool isLaterThan(const Fact &other) const { return lastSaid(m_db, other) <= m_fact.time; }

    [[nodiscard]] Relation claimAgainst(const Fact &other) const
    {
        const Claim theirs(other.content);
        return isLaterThan(other) ? m_claim.relationTo(theirs) : theirs.relationTo(m_claim);
    }

    // One project never supersedes another. Between a project and the person, it is for the owner to say.
    [[nodiscard]] Relation mostAllowedAgainst(const Fact &other) const
    {
        if (isSameProject(m_fact.project, other.project))
            return Relation::Replaces;
        if (!m_fact.project.isEmpty() && !other.project.isEmpty())
            return Relation::Unrelated;
        const Fact &older = isLaterThan(other) ? other : m_fact;
        const StatementKind kind = StatementKind::of(Reading(older.content));
        // A project may have a rule or a database of its own beside the person's.
        return older.project.isEmpty() && (kind.bound > 0 || kind.rule > 0) ? Relation::Unrelated : Relation::Clashes;
    }

    Relation withWording(Relation byClaim, const Fact &other)
    {
        const Assertion theirs(other.content);
        const bool isLater = isLaterThan(other);
        const Assertion &newer = isLater ? m_assertion : theirs;
        const Assertion &older = isLater ? theirs : m_assertion;
        const auto [replaces, clashes, opposes] = newer.bearingOn(older);
        if (byClaim == Relation::Replaces)
            return clashes >= minToBelieveClaim && !newer.leavesPartOf(older) ? byClaim : Relation::Clashes;
        const bool mustBeAsked =
            other.pinned || older.kind().vital > 0 || newer.leavesPartOf(older) || m_fact.origin == Origin::Proposal;
        const bool isPlain = opposes && std::max(older.wordCount(), newer.wordCount()) <= maxWordsToSupersede &&
                             (m_draft.marksChange || speaksOfChange(isLater ? m_fact.content : other.content));
        if (replaces >= minToSupersede && isPlain && !mustBeAsked)
            return Relation::Replaces;
        const bool isDisowned = m_draft.retracts && isLater && newer.sharesUncommonWord(older);
        const double doubt = isDisowned ? 1 + clashes : clashes;
        const bool isAlongside = isSameProject(m_fact.project, other.project);
        const bool isExpected = newer.marksChange() && isAlongside;
        if (isExpected && isLater && !m_fact.project.isEmpty() && newer.givesOtherAmount(older))
            m_withOtherAmount.push_back(other);
        // Among many facts some will look alike by chance, so an unexpected clash needs more than its probability.
        const bool isPlausible = opposes && (isAlongside ? (newer.kind().rule > 0) == (older.kind().rule > 0)
                                                         : newer.sharesUncommonWord(older));
        if (doubt > m_maxDoubt && (isExpected ? doubt >= minToReview : doubt >= minToReviewUnmarked && isPlausible))
{
            const double minMarked = other.pinned || other.role != FactRole::None ? minToDoubtInProfile : minToDoubt;
            m_maxDoubt = doubt;
            m_likeliest = {other, Relation::Clashes, !(opposes || isDisowned) || doubt < (isExpected ? minMarked : minToDoubtUnmarked)};
        }
        return byClaim;
    }

    void compareWith(const Fact &other)
    {
        const Relation mostAllowed = mostAllowedAgainst(other);
        Relation relation = mostAllowed == Relation::Unrelated ? mostAllowed : claimAgainst(other);
        if (relation == Relation::Same && other.scopeId == m_fact.scopeId && mostAllowed == Relation::Replaces)
            m_found.same.push_back(other);
        if (mostAllowed == Relation::Unrelated || relation == Relation::Same || other.state != FactState::Current)
            return;
        // Two things said in one breath are both meant.
        const bool isSibling =
            m_draft.source && other.time == m_fact.time &&
            std::ranges::count(sourcesOf(m_db, other.id), m_draft.source->messageId, &FactSource::messageId) > 0;
        const bool ledToIt = m_fact.origin == Origin::Proposal && m_fact.content.contains(other.content);
        if (isInUsersWords() && !isSibling && !ledToIt)
            relation = withWording(relation, other);
        if (relation > Relation::Same)
            m_found.all.push_back({other, std::min(relation, mostAllowed)});
    }

    // A chat model's opinion alone retires nothing: the user must have marked a change, and of the same matter.
    void addNamedByModel()
    {
        const auto named = findFact(m_db, m_scopeIds, m_draft.replacesId);
        const bool isListed =
            std::ranges::any_of(m_found.all, [&](const auto &rival) { return rival.fact.id == m_draft.replacesId; });
        if (!named || named->state != FactState::Current || isListed || claimAgainst(*named) == Relation::Same)
            return;
        const bool sameMatter =
            Substance(named->content)
                .countIn(Substance(m_fact.content + ' ' + m_draft.source.value_or(FactSource()).quote)) > 0;
        const Relation relation = std::min(
            m_claim.marksChange() && sameMatter && isLaterThan(*named) ? Relation::Replaces : Relation::Clashes,
            mostAllowedAgainst(*named));
        if (relation > Relation::Same)
            m_found.all.push_back({*named, relation});
    }

    Database &m_db;
    const FactDraft &m_draft;
    const Fact &m_fact;
    Claim m_claim;
    Assertion m_assertion;
    std::vector<qint64> m_scopeIds;
    Rivals m_found;
    std::optional<Rivals::Rival> m_likeliest;
    double m_maxDoubt = 0;
    std::vector<Fact> m_withOtherAmount;
};

} // namespace

Rivals Rivals::of(Database &db, const FactDraft &draft)
{
    return RivalFinder(db, draft).find();
}

bool Rivals::anyIs(Claim::Relation relation) const
{
    return std::ranges::count(all, relation, &Rival::relation) > 0;
}

bool isSameSpeaker(const Fact &first, const Fact &second, const Claim &claimOfFirst)
{
    return !claimOfFirst.isAboutSpeaker() || second.mayBeBy(first.author) || second.scopeId != first.scopeId;
}

} // namespace mos
