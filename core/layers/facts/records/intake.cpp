#include "layers/facts/records/intake.h"

#include "layers/facts/records/fact_reader.h"
#include "layers/facts/records/rivals.h"
#include "memory/projects.h"
#include "store/scopes.h"
#include "text/content_terms.h"
#include "text/secrets.h"

namespace mos {
namespace {

using Relation = Claim::Relation;
using Rival = Rivals::Rival;

constexpr double sameStatementShare = 0.6;

class FactIngestor
{
public:
    FactIngestor(FactEditor &editor, FactDraft draft)
        : m_editor(editor), m_db(editor.db()), m_draft(std::move(draft)), m_fact(m_draft.fact),
          m_claim(maskSecrets(m_fact.content), m_draft.marksChange)
    {
        m_fact.scopeId = ensureScopeId(m_db, m_draft.scope);
        m_fact.content = maskSecrets(m_fact.content);
    }

    Intake run()
    {
        m_rivals = Rivals::of(m_db, m_draft);
        std::optional<Fact> known = findKnown();
        if (known && known->state == FactState::Archived && m_fact.origin != Origin::Import &&
            m_fact.time >= known->updatedAt)
            known = m_editor.change(*known, [](Fact &fact) { fact.state = FactState::Current; });
        if (known && !known->isLive())
            return {known->id, false};
        const bool corrects = !std::ranges::all_of(m_rivals.all, &Rival::isUnlikely);
        if (!known && m_draft.onlyIfCorrects && m_rivals.all.empty())
            return {};
        // What corrects a fact is as lasting as that one was.
        if (m_fact.doubt == Doubt::Suggestion && corrects &&
            (!m_draft.onlyIfCorrects || m_rivals.anyIs(Relation::Replaces))) {
            m_fact.state = FactState::Current;
            m_fact.doubt = Doubt::None;
        }
        const bool isNew = !known;
        Fact fact = known ? repeat(*known) : m_editor.insert(m_fact);
        if (m_draft.source)
            m_editor.addSource(fact.id, *m_draft.source);
        for (const Rival &rival : m_rivals.all) {
            // What the owner has let stand side by side is not asked about again.
            if (rival.fact.id != fact.id && fact.isLive() && m_fact.time >= fact.rewordedAt &&
                (isNew || (m_fact.wasExtracted() &&
                           (rival.relation == Relation::Replaces || rival.fact.id == m_draft.replacesId))))
                fact = settle(fact, rival);
        }
        return {fact.id, isNew};
    }

private:
    // The person's own fact covers a project too.
    [[nodiscard]] bool speaksFor(const Fact &other) const
    {
        return isSameSpeaker(m_fact, other, m_claim) &&
               (other.project.isEmpty() || isSameProject(other.project, m_fact.project) ||
                m_fact.origin == Origin::Import);
    }

    // In whatever words, and wherever it was said before the owner did so.
    [[nodiscard]] bool wasDeletedOrEditedSince(const Fact &other) const
    {
        const bool isDeleted = other.state == FactState::Deleted && other.doubt != Doubt::Suggestion;
        if (other.scopeId != m_fact.scopeId || !speaksFor(other) ||
            m_fact.time >= (isDeleted ? other.updatedAt : other.rewordedAt))
            return false;
        const ContentTerms said(m_fact.content);
        return std::ranges::any_of(
            earlierContents(m_db, other.id) + (isDeleted ? QStringList{other.content} : QStringList()),
            [&](const QString &content) {
                const ContentTerms theirs(content);
                return theirs.negated == said.negated && (theirs.isWithin(said) || said.isWithin(theirs));
            });
    }

    [[nodiscard]] std::optional<Fact> findKnown() const
    {
        for (const Fact &other : factsWithContent(m_db, m_fact.scopeId, m_fact.content)) {
            Fact keeper = keeperOf(m_db, other);
            const bool saysIt = (keeper.isLive() || keeper.state == FactState::Archived) &&
                                contentKeyOf(other.content) == contentKeyOf(m_fact.content);
            // What was deleted, edited or superseded comes back only by being said anew.
            const bool isOldNews =
                m_fact.origin == Origin::Import || (m_fact.wasExtracted() && m_fact.time < endOf(other));
            if (speaksFor(other) && (saysIt || isOldNews))
                return keeper;
        }
        if (!m_fact.wasExtracted())
            return std::nullopt;
        for (const Fact &other : m_rivals.related) {
            if (wasDeletedOrEditedSince(other))
                return other;
        }
        // The rules may have had it from the same message, in other words.
        const ContentTerms contentTerms(m_fact.content);
        for (const Fact &other : findFacts(m_db, m_fact.origin == Origin::Model && m_draft.source
                                                     ? factIdsFromMessage(m_db, m_draft.source->messageId)
                                                     : std::vector<qint64>())) {
            if (other.origin != Origin::Model &&
                contentTerms.shareIn(ContentTerms(other.content)) >= sameStatementShare)
                return other;
        }
        return m_rivals.same.empty() ? std::nullopt : std::optional(m_rivals.same.front());
    }

    [[nodiscard]] double endOf(const Fact &fact) const
    {
        const auto successor = fact.state == FactState::Superseded ? findFact(m_db, fact.successorId) : std::nullopt;
        return successor ? successor->time : fact.updatedAt;
    }

    // The user saying it again, elsewhere, is evidence. The agent doing so is not.
    Fact repeat(Fact known)
    {
        if (m_fact.saidBy != SaidBy::User || !m_draft.source || m_fact.state != FactState::Current ||
            m_fact.time < known.rewordedAt)
            return known;
        const bool saidHere = hasSourceIn(m_db, known.id, m_draft.source->session);
        const bool isNews = m_fact.time >= known.updatedAt || known.isTrusted();
        if (known.saidBy != SaidBy::User || known.state == FactState::Held) {
            known = m_editor.change(known, [](Fact &fact) {
                fact.saidBy = SaidBy::User;
                fact.doubt = fact.doubt == Doubt::None || fact.rivalId == 0 ? Doubt::None : Doubt::Conflict;
                fact.state = FactState::Current;
            });
        }
        return saidHere || !isNews ? known
                                   : m_editor.moveTrust(known, {TrustCause::Repeated, m_draft.source->messageId});
    }

    Fact settle(const Fact &fact, const Rival &rival)
    {
        const bool isNewer = comesAfter(m_db, m_draft, rival.fact);
        const Fact &newer = isNewer ? fact : rival.fact;
        const Fact &older = isNewer ? rival.fact : fact;
        if (wasSupersessionUndone(m_db, older.id, newer.id))
            return fact;
        const bool overridesUser = older.saidBy == SaidBy::User && newer.saidBy != SaidBy::User;
        const bool mayRetire =
            newer.saidBy == SaidBy::User || (m_claim.marksChange() && m_fact.origin != Origin::Import);
        const bool outranks =
            newer.saidBy == SaidBy::User && older.saidBy == SaidBy::Agent && older.origin == Origin::Model;
        if ((rival.relation == Relation::Replaces || outranks) && mayRetire && !overridesUser &&
            newer.state == FactState::Current) {
            Journal journal(ChangeKind::Superseded, Actor::Learning);
            Journal *outer = m_editor.journal();
            // The owner's own addition is one change, to be undone as one, and so is learning history again.
            m_editor.setJournal(outer && m_fact.saidBy == SaidBy::User ? outer : &journal);
            m_editor.supersede(older, newer.id);
            m_editor.setJournal(outer);
            return findFact(m_db, fact.id).value_or(fact);
        }
        if (fact.state == FactState::Held && fact.rivalId != 0)
            return fact;
        return m_editor.change(fact, [&](Fact &doubted) {
            const bool isInference = fact.saidBy == SaidBy::Agent && rival.fact.saidBy == SaidBy::User;
            doubted.rivalId = rival.fact.id;
            doubted.doubt = rival.isUnlikely ? Doubt::Unsure : Doubt::Conflict;
            doubted.doubt = isInference ? Doubt::Inference : doubted.doubt;
            doubted.state = isInference ? FactState::Held : doubted.state;
        });
    }

    FactEditor &m_editor;
    Database &m_db;
    FactDraft m_draft;
    Fact &m_fact;
    Claim m_claim;
    Rivals m_rivals;
};

} // namespace

Intake takeIn(FactEditor &editor, FactDraft draft)
{
    return FactIngestor(editor, std::move(draft)).run();
}

QStringList tombstoneOf(Database &db, qint64 scopeId, const QString &content)
{
    return {"fact", markOfScope(db, scopeId), QString::number(contentKeyOf(content))};
}

} // namespace mos
