#include "layers/facts/records/fact_queries.h"

#include "layers/facts/records/entities.h"
#include "memory/projects.h"
#include "text/comparable.h"
#include "text/content_terms.h"

#include <set>

namespace mos {
namespace {

constexpr int maxByText = 2000;
constexpr int maxPaired = 400;
constexpr double neighbourShare = 0.5;
constexpr double minSimilarity = 0.45;

std::set<qint64> idsAbout(Database &db, FactFilter filter, const QString &entity)
{
    std::set<qint64> ids;
    filter.order = FactFilter::Order::Trust;
    filter.limit = -1;
    filter.entityIds = entityIdsNamed(db, filter.scopeIds.value_or(std::vector<qint64>()), entity);
    if (!filter.entityIds.empty())
        std::ranges::copy(factIdsWhere(db, filter), std::inserter(ids, ids.end()));
    // Names in lower case, and ordinary nouns, were never made entities.

    const QRegularExpression whole(R"((?<![\w-]))" + QRegularExpression::escape(comparableText(entity)) +
                                   R"((?:e?s)?(?![\w+#]|[-.]\w))");
    filter.entityIds.clear();
    filter.words = entity;
    filter.limit = maxByText;
    for (const qint64 id : factIdsWhere(db, filter)) {
        const auto fact = ids.contains(id) ? std::nullopt : findFact(db, id);
        if (fact && comparableText(fact->content + ' ' + fact->tags).contains(whole))
            ids.insert(id);
    }
    return ids;
}

std::vector<ScoredFact> mostTrusted(Database &db, const std::set<qint64> &ids, int limit, double share)
{
    std::vector<ScoredFact> facts;
    for (const Fact &fact : findFacts(db, db.integers("SELECT id FROM facts WHERE id IN (SELECT value FROM "
                                                      "json_each(?)) ORDER BY trust DESC, id DESC LIMIT ?",
                                                      idList({ids.begin(), ids.end()}), limit)))
        facts.push_back({fact, share * fact.trust});
    return facts;
}

struct Compared
{
    Compared(Database &db, Fact read)
        : fact(std::move(read)), contentTerms(fact.content), claim(fact.content), entityIds(entityIdsOf(db, fact.id))
    {}

    Fact fact;
    ContentTerms contentTerms;
    Claim claim;
    std::vector<qint64> entityIds;
};

double overlap(size_t shared, size_t first, size_t second)
{
    return shared == 0 ? 0 : static_cast<double>(shared) / static_cast<double>(first + second - shared);
}

double similarityOf(const ContentTerms &a, const ContentTerms &b)
{
    return overlap(a.countIn(b), a.terms.size(), b.terms.size());
}

Contradiction pairOf(Database &db, const Compared &a, const Compared &b)
{
    Contradiction pair{a.fact, b.fact, {}, 0, similarityOf(a.contentTerms, b.contentTerms), 1};
    for (const qint64 id : a.entityIds) {
        if (const auto name = std::ranges::count(b.entityIds, id) > 0 ? findName(db, id) : std::nullopt)
            pair.sharedEntities << name->name;
    }
    pair.entityOverlap =
        overlap(static_cast<size_t>(pair.sharedEntities.size()), a.entityIds.size(), b.entityIds.size());
    return pair;
}

// They begin alike, so they are of one subject, and part only at the end.
bool mayDisagree(const Compared &a, const Compared &b)
{
    const ContentTerms &first = a.contentTerms;
    const ContentTerms &second = b.contentTerms;
    if (similarityOf(first, second) < minSimilarity)
        return false;
    if (first.terms == second.terms)
        return first.negated != second.negated;
    const auto [mine, theirs] = std::ranges::mismatch(first.terms, second.terms);
    const bool sharesEntity = std::ranges::find_first_of(a.entityIds, b.entityIds) != a.entityIds.end();
    return sharesEntity && mine - first.terms.begin() >= 2 && mine != first.terms.end() && theirs != second.terms.end();
}

} // namespace

std::vector<ScoredFact> factsAbout(Database &db, const FactFilter &filter, const QStringList &entities)
{
    std::set<qint64> ids = idsAbout(db, filter, entities.value(0));
    for (const QString &entity : entities.mid(1)) {
        const std::set<qint64> others = idsAbout(db, filter, entity);
        std::erase_if(ids, [&](qint64 id) { return !others.contains(id); });
    }
    return mostTrusted(db, ids, filter.limit, 1);
}

std::vector<ScoredFact> factsAround(Database &db, const FactFilter &filter, const QString &entity)
{
    const std::set<qint64> own = idsAbout(db, filter, entity);
    std::vector<ScoredFact> facts = mostTrusted(db, own, filter.limit, 1);
    FactFilter near = filter;
    near.order = FactFilter::Order::Trust;
    near.limit = filter.limit + static_cast<int>(facts.size());
    for (const ScoredFact &scored : facts)
        std::ranges::copy(entityIdsOf(db, scored.fact.id), std::back_inserter(near.entityIds));
    std::set<qint64> others;
    if (!near.entityIds.empty())
        std::ranges::copy_if(factIdsWhere(db, near), std::inserter(others, others.end()),
                             [&](qint64 id) { return !own.contains(id); });
    std::ranges::move(mostTrusted(db, others, filter.limit - static_cast<int>(facts.size()), neighbourShare),
                      std::back_inserter(facts));
    return facts;
}

std::vector<Contradiction> findContradictions(Database &db, const FactFilter &filter)
{
    const std::vector<qint64> scopeIds = filter.scopeIds.value_or(std::vector<qint64>());
    std::vector<Contradiction> pairs;
    std::set<std::pair<qint64, qint64>> listed;
    for (const qint64 id : doubtfulFactIds(db, scopeIds)) {
        const auto fact = std::ssize(pairs) < filter.limit ? findFact(db, id) : std::nullopt;
        const auto rival = fact ? findFact(db, scopeIds, fact->rivalId) : std::nullopt;
        if (fact && rival && (filter.category.isEmpty() || fact->category == filter.category)) {
            pairs.push_back(pairOf(db, {db, *rival}, {db, *fact}));
            listed.insert(std::minmax(id, rival->id));
        }
    }
    FactFilter latest = filter;
    latest.limit = maxPaired;
    std::vector<Compared> recent;
    for (Fact &fact : findFacts(db, factIdsWhere(db, latest)))
        recent.emplace_back(db, std::move(fact));
    for (auto newer = recent.begin(); newer != recent.end(); ++newer) {
        for (auto older = newer + 1; older != recent.end() && std::ssize(pairs) < filter.limit; ++older) {
            const bool clash = newer->claim.relationTo(older->claim) >= Claim::Relation::Clashes;
            if ((clash || mayDisagree(*older, *newer)) && isSameProject(older->fact.project, newer->fact.project) &&
                !listed.contains(std::minmax(older->fact.id, newer->fact.id))) {
                pairs.push_back(pairOf(db, *older, *newer));
                pairs.back().score = clash ? 1 : pairs.back().similarity;
            }
        }
    }
    std::ranges::stable_sort(pairs, std::greater(), &Contradiction::score);
    return pairs;
}

} // namespace mos
