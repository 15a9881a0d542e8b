#include "layers/facts/fact_service.h"

#include "layers/facts/fact_store.h"
#include "layers/facts/records/filing.h"
#include "layers/facts/records/intake.h"
#include "recall/search.h"
#include "store/scopes.h"

namespace mos {
namespace {

constexpr int hitsPerResult = 4; // some are of another category, or not trusted enough

FactFilter filterFor(Database &db, const FactQuery &query)
{
    return {.scopeIds = visibleScopeIds(db, query.scope),
            .category = query.category,
            .minTrust = query.minTrust,
            .limit = query.limit};
}

template <typename Work>
auto changeFact(const FactService::Parts &parts, const Scope &scope, qint64 id, ChangeKind kind, const Work &work)
{
    Journal journal(kind, Actor::Agent);
    return parts.facts.edit(Priority::Hook, &journal,
                            [&](FactEditor &editor) -> CallResult<Work, FactEditor &, const Fact &> {
                                const auto fact = findFact(editor.db(), visibleScopeIds(editor.db(), scope), id);
                                if (!fact || fact->state == FactState::Deleted)
                                    return notFound(QObject::tr("fact_id %1 was not found.").arg(id));
                                return work(editor, *fact);
                            });
}

} // namespace

Result<qint64> FactService::add(const Scope &scope, const QString &session, Fact fact)
{
    if (const auto valid = checkContent(fact.content); !valid)
        return valid.error();
    fact.saidBy = SaidBy::Agent;
    fact.origin = Origin::Tool;
    fact.time = m_parts.clock();
    const auto source = session.isEmpty() ? std::nullopt : std::optional(FactSource{0, session, fact.time});
    Journal journal(ChangeKind::Added, Actor::Agent);
    return m_parts.facts.edit(Priority::Hook, &journal, [&](FactEditor &editor) {
        fact.project = projectOfFact(editor.db(), scope, fact, fact.project);
        return takeIn(editor, {scope, fact, source}).factId;
    });
}

Result<> FactService::update(const Scope &scope, qint64 id, const FactUpdate &update)
{
    return changeFact(m_parts, scope, id, ChangeKind::Edited, [&](FactEditor &editor, const Fact &stored) {
        if (auto valid = update.content ? checkNewContent(editor.db(), stored, *update.content) : Result<>(); !valid)
            return valid;
        editor.change(stored,
                      [&](Fact &fact) {
                          fact.content = update.content.value_or(fact.content);
                          fact.saidBy = fact.content == stored.content ? fact.saidBy : SaidBy::Agent;
                          fact.pinned = fact.pinned && fact.content == stored.content; // the owner pinned other words
                          fact.category = update.category.value_or(fact.category);
                          fact.tags = update.tags.value_or(fact.tags);
                          fact.trust += update.trustDelta;
                      },
                      {TrustCause::Adjusted});
        return Result<>();
    });
}

Result<> FactService::remove(const Scope &scope, qint64 id)
{
    return changeFact(m_parts, scope, id, ChangeKind::Deleted, [](FactEditor &editor, const Fact &stored) {
        editor.change(stored, [](Fact &fact) { fact.state = FactState::Deleted; });
        return Result<>();
    });
}

Result<std::pair<Fact, Fact>> FactService::rate(const Scope &scope, qint64 id, bool helpful)
{
    return changeFact(m_parts, scope, id, ChangeKind::Rated, [&](FactEditor &editor, const Fact &stored) {
        return std::pair(stored, editor.moveTrust(stored, {helpful ? TrustCause::Helpful : TrustCause::Unhelpful}));
    });
}

Result<std::vector<ScoredFact>> FactService::search(const FactQuery &query, const QString &text)
{
    return m_parts.facts.read([&](Database &db) {
        std::vector<ScoredFact> found;
        const SearchRequest request{
            .scope = query.scope, .text = text, .source = factSource, .limit = (query.limit * hitsPerResult) + 20};
        for (SearchResult &result : searchPassages(db, m_parts.indexes, request, m_parts.clock())) {
            const bool fits = result.fact && result.fact->trust >= query.minTrust &&
                              (query.category.isEmpty() || result.fact->category == query.category);
            if (result.fact && fits && std::ssize(found) < query.limit)
                found.push_back({std::move(*result.fact), result.score});
        }
        // Tags, and an entity's other names, are not in the index.
        for (ScoredFact &tagged : std::ssize(found) < query.limit ? factsAbout(db, filterFor(db, query), {text})
                                                                  : std::vector<ScoredFact>()) {
            const bool isNew =
                std::ranges::none_of(found, [&](const ScoredFact &each) { return each.fact.id == tagged.fact.id; });
            tagged.score = found.empty() ? tagged.score : std::min(tagged.score, found.back().score);
            if (isNew && std::ssize(found) < query.limit)
                found.push_back(std::move(tagged));
        }
        return found;
    });
}

Result<std::vector<ScoredFact>> FactService::about(const FactQuery &query, const QStringList &entities)
{
    return m_parts.facts.read([&](Database &db) { return factsAbout(db, filterFor(db, query), entities); });
}

Result<std::vector<ScoredFact>> FactService::around(const FactQuery &query, const QString &entity)
{
    return m_parts.facts.read([&](Database &db) { return factsAround(db, filterFor(db, query), entity); });
}

Result<std::vector<Contradiction>> FactService::contradictions(const FactQuery &query)
{
    return m_parts.facts.read([&](Database &db) { return findContradictions(db, filterFor(db, query)); });
}

Result<std::vector<Fact>> FactService::list(const FactQuery &query)
{
    return m_parts.facts.read([&](Database &db) {
        FactFilter filter = filterFor(db, query);
        filter.order = FactFilter::Order::Trust;
        return findFacts(db, factIdsWhere(db, filter));
    });
}

} // namespace mos
