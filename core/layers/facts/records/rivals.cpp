#include "layers/facts/records/rivals.h"

#include "layers/facts/records/fact_keys.h"
#include "layers/facts/records/fact_reader.h"
#include "memory/projects.h"
#include "store/scopes.h"
#include "text/content_terms.h"

namespace mos {
namespace {

using Relation = Claim::Relation;
using Rival = Rivals::Rival;

constexpr int claimsCompared = 30;
constexpr int claimsComparedInImport = 4;
constexpr size_t wordingsCompared = 12;
constexpr size_t maxWordsOfPlain = 9; // a longer statement says more than one thing
// Probabilities. Superseding a true fact is a loss, while a needless review is only a nuisance.
constexpr double minToSupersede = 0.6;
constexpr double minToBelieveClaim = 0.3;
constexpr double minToDoubt = 0.25; // which marks the older as earlier
constexpr double minToDoubtWidely = 0.4;
constexpr double minToDoubtUnexpected = 0.8; // with no change marked, or between two long statements
constexpr double minToReview = 0.02;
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
            m_found.related = findFacts(m_db, factIdsWithKeys(m_db, m_scopeIds, m_assertion.keys(), wordingsCompared));
        std::ranges::copy_if(m_found.related, std::back_inserter(others), [&](const Fact &fact) {
            return fact.isLive() && std::ranges::count(others, fact.id, &Fact::id) == 0;
        });
        for (const Fact &other : others) {
            if (isSameSpeaker(m_fact, other, m_claim))
                compareWith(other);
        }
        // "Pushed to 2 March", in a project that has one date.
        if (m_withOtherAmount.size() == 1)
            suspect({m_withOtherAmount.front(), Relation::Clashes}, minToDoubt);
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
    [[nodiscard]] bool isLaterThan(const Fact &other) const { return comesAfter(m_db, m_draft, other); }

    [[nodiscard]] Relation claimAgainst(const Fact &other) const
    {
        const Claim theirs(other.content);
        return isLaterThan(other) ? m_claim.relationTo(theirs) : theirs.relationTo(m_claim);
    }

    // One project never supersedes another. Between a project and the person, it is for the owner to say.
    [[nodiscard]] Relation maxAllowedAgainst(const Fact &other) const
    {
        if (isSameProject(m_fact.project, other.project))
            return Relation::Replaces;
        if (!m_fact.project.isEmpty() && !other.project.isEmpty())
            return Relation::Unrelated;
        const Fact &older = isLaterThan(other) ? other : m_fact;
        const StatementKind kind = StatementKind::of(TokenizedText(older.content));
        // A project may have a rule or a database of its own beside the person's.
        return older.project.isEmpty() && (kind.bound > 0 || kind.rule > 0) ? Relation::Unrelated : Relation::Clashes;
    }

    // The fitted model's word on what the grammar has found, or in its place.
    Rival withWording(Relation byClaim, const Fact &other)
    {
        const Assertion theirs(other.content);
        const bool isLater = isLaterThan(other);
        const Assertion &newer = isLater ? m_assertion : theirs;
        const Assertion &older = isLater ? theirs : m_assertion;
        const Assertion::Bearing bearing = newer.bearingOn(older);
        const bool isBelieved = bearing.clashes >= minToBelieveClaim;
        if (byClaim == Relation::Replaces) {
            // Rules add up: "from now on" opens the second as it did the first.
            const bool isOpposed = bearing.isKnownRival || m_claim.isDenial() || Claim(other.content).isDenial();
            const bool isSure = isBelieved && (older.kind().rule <= 0 || isOpposed);
            return {other, isSure && !newer.leavesPartOf(older) ? byClaim : Relation::Clashes, !isSure};
        }
        const bool mustBeAsked =
            other.pinned || older.kind().vital > 0 || newer.leavesPartOf(older) || m_fact.origin == Origin::Proposal;
        const bool isPlain = bearing.isKnownRival && std::max(older.wordCount(), newer.wordCount()) <= maxWordsOfPlain;
        if (bearing.replaces >= minToSupersede && isPlain && newer.marksChange() && !mustBeAsked)
            return {other, Relation::Replaces};
        if (isLater && newer.marksChange() && !other.project.isEmpty() &&
            isSameProject(m_fact.project, other.project) && newer.givesOtherAmount(older))
            m_withOtherAmount.push_back(other);
        if (m_draft.retracts && isLater && newer.sharesUncommonWord(older))
            suspect({other, Relation::Clashes}, 1 + bearing.clashes);
        else if (bearing.movesAway && isSameProject(m_fact.project, other.project))
            suspect({other, Relation::Clashes}, minToDoubt + bearing.clashes);
        else
            weigh(other, newer, older, bearing);
        return {other, byClaim, !isBelieved};
    }

    // Among many facts some look alike by chance, so a clash needs more than its probability.
    void weigh(const Fact &other, const Assertion &newer, const Assertion &older, const Assertion::Bearing &bearing)
    {
        const bool isAlongside = isSameProject(m_fact.project, other.project);
        const bool isExpected = newer.marksChange() && isAlongside;
        const bool isPlausible = bearing.opposes && (isAlongside ? (newer.kind().rule > 0) == (older.kind().rule > 0)
                                                                 : newer.sharesUncommonWord(older));
        if (isExpected ? bearing.clashes < (m_draft.onlyIfCorrects ? minToDoubt : minToReview)
                       : bearing.clashes < minToReviewUnmarked || !isPlausible)
            return;
        // A project has few facts to be mistaken for, and a line of the profile is too dear to lose by chance.
        const bool isNarrow = !other.project.isEmpty() && !other.pinned && other.role == FactRole::None;
        double minMarked = isNarrow && bearing.opposes ? minToDoubt : minToDoubtWidely;
        if (!isExpected || std::min(older.wordCount(), newer.wordCount()) > maxWordsOfPlain)
            minMarked = minToDoubtUnexpected;
        const bool isClear = isNarrow || bearing.isKnownRival ||
                             (bearing.opposes && std::max(older.wordCount(), newer.wordCount()) <= maxWordsOfPlain);
        suspect({other, Relation::Clashes, !isClear || bearing.clashes < minMarked}, bearing.clashes);
    }

    void suspect(const Rival &rival, double doubt)
    {
        if (doubt > m_maxDoubt)
            std::tie(m_maxDoubt, m_likeliest) = std::pair(doubt, rival);
    }

    void compareWith(const Fact &other)
    {
        const Relation maxAllowed = maxAllowedAgainst(other);
        const Relation relation = maxAllowed == Relation::Unrelated ? maxAllowed : claimAgainst(other);
        if (relation == Relation::Same && other.scopeId == m_fact.scopeId && maxAllowed == Relation::Replaces)
            m_found.same.push_back(other);
        if (maxAllowed == Relation::Unrelated || relation == Relation::Same || other.state != FactState::Current)
            return;
        // Two things said in one breath are both meant.
        const bool isSibling =
            m_draft.source && other.time == m_fact.time &&
            std::ranges::count(sourcesOf(m_db, other.id), m_draft.source->messageId, &FactSource::messageId) > 0;
        const bool ledToIt = m_fact.origin == Origin::Proposal && m_fact.content.contains(other.content);
        Rival rival =
            isInUsersWords() && !isSibling && !ledToIt ? withWording(relation, other) : Rival{other, relation};
        rival.relation = std::min(rival.relation, maxAllowed);
        if (rival.relation > Relation::Same)
            m_found.all.push_back(rival);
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
            ContentTerms(named->content)
                .countIn(ContentTerms(m_fact.content + ' ' + m_draft.source.value_or(FactSource()).quote)) > 0;
        const Relation relation = std::min(
            m_claim.marksChange() && sameMatter && isLaterThan(*named) ? Relation::Replaces : Relation::Clashes,
            maxAllowedAgainst(*named));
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
    std::optional<Rival> m_likeliest;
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

bool comesAfter(Database &db, const FactDraft &draft, const Fact &other)
{
    const bool isSaidNow = draft.fact.origin == Origin::Tool || draft.fact.origin == Origin::Window;
    return isSaidNow || comesAfter(db, draft.fact.time, draft.source ? draft.source->messageId : 0, other);
}

bool isSameSpeaker(const Fact &first, const Fact &second, const Claim &claimOfFirst)
{
    return !claimOfFirst.isAboutSpeaker() || second.mayBeBy(first.author) || second.scopeId != first.scopeId;
}

} // namespace mos
