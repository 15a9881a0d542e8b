#include "layers/facts/fact_curator.h"

#include "automation/learning/grounding.h"
#include "layers/fabric/records/entry_writer.h"
#include "layers/facts/fact_store.h"
#include "layers/facts/records/entities.h"
#include "layers/facts/records/fact_reader.h"
#include "layers/facts/records/filing.h"
#include "layers/sessions/records/session_reader.h"
#include "memory/projects.h"
#include "store/scopes.h"
#include "store/store.h"

namespace mos {
namespace {

constexpr size_t factsPerTransaction = 200;

template <typename Item>
Result<> inParts(const FactCurator::Parts &parts, Journal *journal, const std::vector<Item> &items,
                 const std::function<Result<>(FactEditor &, const Item &)> &work)
{
    for (size_t first = 0; first < items.size(); first += factsPerTransaction) {
        auto done = parts.facts.edit(first == 0 ? Priority::Hook : Priority::Bulk, journal, [&](FactEditor &editor) {
            Result<> outcome;
            for (size_t next = first; outcome && next < std::min(first + factsPerTransaction, items.size()); ++next)
                outcome = work(editor, items[next]);
            return outcome;
        });
        if (!done)
            return done;
    }
    return {};
}

// What the owner has worded is the user's own statement.
Result<> applyEdit(FactEditor &editor, const Fact &stored, const std::function<void(Fact &)> &edit)
{
    Fact edited = stored;
    edit(edited);
    if (edited.content != stored.content) {
        if (auto valid = checkNewContent(editor.db(), stored, edited.content); !valid)
            return valid;
        edited.saidBy = SaidBy::User;
    }
    editor.change(stored, [&](Fact &fact) { fact = edited; });
    return {};
}

Error gone()
{
    return notFound(QObject::tr("That item is no longer stored."));
}

FactDraft typedByOwner(const Scope &scope, const QString &content, double now)
{
    return {scope,
            {.content = content,
             .category = categoryOf(content),
             .saidBy = SaidBy::User,
             .origin = Origin::Window,
             .time = now}};
}

std::optional<FactDraft> draftOfWords(Database &db, qint64 messageId, const QString &words)
{
    const auto message = findMessage(db, messageId);
    const auto session = message ? findSession(db, message->sessionId) : std::nullopt;
    if (!message || !session)
        return std::nullopt;
    FactDraft draft = draftFrom(*session, *message, words, Origin::Window);
    draft.fact.content = words;
    draft.fact.scopeId = session->scopeId;
    draft.fact.trust = Fact::firstTrust;
    draft.fact.project =
        projectOfFact(db, draft.scope, draft.fact, labelOfProject(db, projectIdAt(db, session->id, message->id)));
    return draft;
}

Result<Fact> factFor(FactEditor &editor, const RecordText &item)
{
    Database &db = editor.db();
    if (factIdOf(item.source, item.recordId) != 0) {
        const auto fact = findFact(db, item.recordId);
        return fact && fact->state != FactState::Deleted ? Result(*fact) : gone();
    }
    const auto message = findMessage(db, messageIdOf(item.source, item.recordId));
    // A passage that was cut to fit the budget ends in an ellipsis.
    const QString text = !message || message->text.contains(item.text) ? item.text : item.text.chopped(1);
    const auto draft = message ? draftOfWords(db, message->id, text) : std::nullopt;
    if (!message || !draft)
        return gone();
    for (const Fact &fact : findFacts(db, factIdsFromMessage(db, message->id))) {
        if (fact.isLive() && (fact.content == text || earlierContents(db, fact.id).contains(text)))
            return fact;
    }
    const Fact fact = editor.insert(draft->fact);
    editor.addSource(fact.id, draft->source.value_or(FactSource()));
    return fact;
}

Result<> applyDecision(FactEditor &editor, qint64 id, ReviewDecision decision)
{
    const auto stored = findFact(editor.db(), id);
    if (!stored || !stored->isLive() || stored->doubt == Doubt::None)
        return notFound(QObject::tr("Fact %1 is not waiting for review.").arg(id));
    const bool rejected = decision == ReviewDecision::Reject;
    editor.change(*stored, [&](Fact &fact) {
        fact.state = rejected ? FactState::Deleted : FactState::Current;
        // The loser of a conflict must not come back as something that was said.
        if (!rejected || fact.doubt == Doubt::Conflict)
            fact.trust =
                rejected ? trustAfter(fact.trust, TrustCause::OwnerWrong) : std::max(fact.trust, Fact::firstTrust);
        fact.doubt = rejected && fact.doubt == Doubt::Suggestion ? fact.doubt : Doubt::None;
        fact.rivalId = 0;
    });
    const std::vector<qint64> scopeIds = visibleScopeIds(editor.db(), scopeWithId(editor.db(), stored->scopeId));
    if (const auto rival = findFact(editor.db(), scopeIds, stored->rivalId);
        rival && rival->isLive() && decision == ReviewDecision::Accept)
        editor.supersede(*rival, id);
    return {};
}

} // namespace

Result<qint64> FactCurator::add(qint64 scopeId, const QString &content)
{
    if (const auto valid = checkContent(content); !valid)
        return valid.error();
    return m_parts.facts.asOneChange(ChangeKind::Added, [&](FactEditor &editor) -> Result<> {
        const Intake intake = takeIn(editor, typedByOwner(scopeWithId(editor.db(), scopeId), content, editor.now()));
        return intake.isNew ? Result<>() : invalidInput(QObject::tr("Fact %1 says that already.").arg(intake.factId));
    });
}

Result<qint64> FactCurator::addPinned(const Scope &scope, const QString &project, const QString &content)
{
    if (const auto valid = checkContent(content); !valid)
        return valid.error();
    return m_parts.facts.asOneChange(ChangeKind::Added, [&](FactEditor &editor) -> Result<> {
        FactDraft draft = typedByOwner(scope, content, editor.now());
        draft.fact.project = project;
        const auto fact = findFact(editor.db(), takeIn(editor, draft).factId);
        return !fact ? gone() : applyEdit(editor, *fact, [&](Fact &added) {
            added.pin(true);
            added.project = project;
        });
    });
}

Result<qint64> FactCurator::edit(const std::vector<qint64> &ids, ChangeKind kind,
                                 const std::function<void(Fact &)> &edit)
{
    Journal journal(kind, Actor::Owner);
    const auto done = inParts<qint64>(m_parts, &journal, ids, [&](FactEditor &editor, const qint64 &id) {
        const auto fact = findFact(editor.db(), id);
        return fact ? applyEdit(editor, *fact, edit) : Result<>();
    });
    return done ? Result(journal.changeId()) : done.error();
}

Result<qint64> FactCurator::rate(const RecordText &item, bool helpful)
{
    return m_parts.facts.asOneChange(ChangeKind::Rated, [&](FactEditor &editor) -> Result<> {
        const auto fact = factFor(editor, item);
        if (!fact)
            return fact.error();
        editor.moveTrust(*fact, {helpful ? TrustCause::OwnerHelpful : TrustCause::OwnerWrong});
        return {};
    });
}

Result<qint64> FactCurator::correct(const RecordText &item, const QString &content)
{
    return m_parts.facts.asOneChange(ChangeKind::Edited, [&](FactEditor &editor) -> Result<> {
        const auto stored = factFor(editor, item);
        return !stored ? stored.error() : applyEdit(editor, *stored, [&](Fact &fact) {
            fact.content = content;
            fact.trust = std::max(fact.trust, Fact::firstTrust);
        });
    });
}

Result<qint64> FactCurator::deny(const RecordText &item, bool wasOnceTrue)
{
    return m_parts.facts.asOneChange(ChangeKind::Rated, [&](FactEditor &editor) -> Result<> {
        const qint64 factId = factIdOf(item.source, item.recordId);
        const qint64 messageId = messageIdOf(item.source, item.recordId);
        for (const Fact &fact : findFacts(editor.db(), messageId != 0 ? factIdsFromMessage(editor.db(), messageId)
                                                                      : std::vector{factId})) {
            const auto isQuoted = [&](const FactSource &source) { return item.text.contains(source.quote); };
            if (!fact.isLive() || (factId == 0 && std::ranges::none_of(sourcesOf(editor.db(), fact.id), isQuoted)))
                continue;
            editor.change(fact,
                          [&](Fact &denied) {
                              denied.pinned = false;
                              denied.state = wasOnceTrue ? FactState::Superseded : denied.state;
                              denied.trust =
                                  wasOnceTrue ? denied.trust : trustAfter(denied.trust, TrustCause::OwnerWrong);
                          },
                          {TrustCause::OwnerWrong});
        }
        return {};
    });
}

Result<qint64> FactCurator::remember(qint64 messageId, const QString &words)
{
    if (const auto valid = checkContent(words); !valid)
        return valid.error();
    return m_parts.facts.asOneChange(ChangeKind::Added, [&](FactEditor &editor) -> Result<> {
        auto draft = draftOfWords(editor.db(), messageId, words.trimmed());
        if (!draft)
            return gone();
        draft->fact.category = categoryOf(words);
        const Intake intake = takeIn(editor, *draft);
        const Fact known = findFact(editor.db(), intake.factId).value_or(Fact());
        if (known.state == FactState::Held && known.doubt == Doubt::Suggestion)
            return applyDecision(editor, known.id, ReviewDecision::Accept);
        return intake.isNew ? Result<>() : invalidInput(QObject::tr("Fact %1 says that already.").arg(intake.factId));
    });
}

Result<qint64> FactCurator::decide(const std::vector<qint64> &ids, ReviewDecision decision)
{
    Journal journal(ChangeKind::Reviewed, Actor::Owner);
    const auto done = inParts<qint64>(m_parts, &journal, ids, [&](FactEditor &editor, const qint64 &id) {
        auto decided = applyDecision(editor, id, decision);
        return ids.size() == 1 ? decided : Result<>(); // of many, one may have been settled by another
    });
    return done ? Result(journal.changeId()) : done.error();
}

Result<qint64> FactCurator::merge(const std::vector<qint64> &entityIds)
{
    return m_parts.facts.asOneChange(ChangeKind::Merged, [&](FactEditor &editor) -> Result<> {
        const auto target = entityIds.empty() ? std::nullopt : findName(editor.db(), entityIds.front());
        if (!target)
            return gone();
        for (const qint64 id : entityIds) {
            for (const EntityName &name : namesOfEntity(editor.db(), id)) {
                if (name.scopeId != target->scopeId)
                    return invalidInput(
                        QObject::tr("%1 and %2 belong to different profiles or people.").arg(target->name, name.name));
                editor.moveName(name.id, target->entityId);
            }
        }
        return {};
    });
}

Result<qint64> FactCurator::split(qint64 nameId)
{
    return m_parts.facts.asOneChange(ChangeKind::Split, [&](FactEditor &editor) -> Result<> {
        const auto name = findName(editor.db(), nameId);
        if (!name)
            return gone();
        std::vector<EntityName> others =
            name->entityId == nameId ? namesOfEntity(editor.db(), nameId) : std::vector<EntityName>();
        std::erase_if(others, [&](const EntityName &other) { return other.id == nameId; });
        for (const EntityName &other : others)
            editor.moveName(other.id, others.front().id);
        editor.moveName(nameId, nameId);
        return {};
    });
}

Result<> FactCurator::setUndone(qint64 changeId, bool undone)
{
    const std::scoped_lock lock(m_undoing);
    auto steps = m_parts.store.read([&](Database &db) {
        const auto entry = findChange(db, changeId);
        return entry && entry->undone != undone ? stepsOf(db, changeId) : std::vector<ChangeStep>();
    });
    if (!steps || steps->empty())
        return steps ? Result<>() : steps.error();
    if (undone)
        std::ranges::reverse(*steps);
    bool replayedAny = false;
    // A file is moved outside the transaction, which its scan would wait for.
    for (const ChangeStep &step : *steps) {
        const QJsonValue cold = (undone ? step.before : step.after)["cold"];
        if (auto moved = cold.isBool() ? m_parts.entries.setCold(step.recordId, cold.toBool()) : Result<>(); !moved)
            return moved;
    }
    return inParts<ChangeStep>(m_parts, nullptr, *steps, [&](FactEditor &editor, const ChangeStep &step) -> Result<> {
        const bool replayed =
            step.recordKind == RecordKind::Entry
                ? step.after.contains(u"cold") ||
                      setEntryArchived(editor, step.recordId, (undone ? step.before : step.after)["archived"].toBool())
                : editor.replay(step, undone);
        replayedAny = replayed || replayedAny;
        if (&step != &steps->back())
            return {};
        markUndone(editor.db(), changeId, undone);
        return replayedAny ? Result<>()
                           : invalidInput(QObject::tr("It has been changed again since. Undo the later change first."));
    });
}

} // namespace mos
