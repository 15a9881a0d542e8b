#include "layers/facts/fact_browser.h"

#include "layers/fabric/records/entry_table.h"
#include "layers/facts/fact_store.h"
#include "memory/projects.h"
#include "store/scopes.h"
#include "store/store.h"

namespace mos {
namespace {

std::vector<qint64> scopeIdsOf(Database &db, const FactBrowser::Viewer &viewer)
{
    return viewer ? visibleScopeIds(db, *viewer) : allScopeIds(db);
}

FactDetail detailOf(Database &db, const std::vector<qint64> &scopeIds, const Fact &fact)
{
    FactDetail detail{fact, scopeWithId(db, fact.scopeId), sourcesOf(db, fact.id), trustMovesOf(db, fact.id),
                      findFact(db, scopeIds, fact.successorId)};
    for (const qint64 id : predecessorIds(db, fact.id)) {
        if (const auto older = findFact(db, scopeIds, id))
            detail.predecessors.push_back(*older);
    }
    return detail;
}

QString causeOf(Database &db, const std::vector<qint64> &scopeIds, const ChangeStep &step)
{
    if (const auto successor = findFact(db, scopeIds, step.after["successor"].toInteger()))
        return (step.after["state"] == factStateNames[FactState::Merged] ? QObject::tr("into “%1”")
                                                                         : QObject::tr("replaced by “%1”"))
            .arg(successor->content);
    if (const auto rival = findFact(db, scopeIds, step.after["rival"].toInteger()))
        return QObject::tr("it disagrees with “%1”").arg(rival->content);
    if (step.after.contains(u"pinned"))
        return step.after["pinned"].toBool() ? QObject::tr("pinned") : QObject::tr("no longer pinned");
    if (step.after.contains(u"hidden"))
        return step.after["hidden"].toBool() ? QObject::tr("hidden from the profile") : QObject::tr("no longer hidden");
    if (const QString project = labelOfProject(db, step.after["project"].toInteger()); step.after.contains(u"project"))
        return project.isEmpty() ? QObject::tr("moved out of its project") : QObject::tr("moved to %1").arg(project);
    if (step.before.contains(u"content"))
        return QObject::tr("it said “%1”").arg(step.before["content"].toString());
    if (step.before.contains(u"trust"))
        return QObject::tr("trust from %L1 to %L2")
            .arg(step.before["trust"].toDouble(), 0, 'f', 2)
            .arg(step.after["trust"].toDouble(), 0, 'f', 2);
    return {};
}

// Nothing if the change is behind a wall.
std::optional<ChangeSummary> summaryOf(Database &db, const FactBrowser::Viewer &viewer, const ChangeEntry &entry)
{
    // A run of upkeep spans the scopes, as does learning history again, so it is the owner's alone to see and undo.
    const bool spansScopes = entry.actor == Actor::Upkeep || entry.kind == ChangeKind::Relearned;
    if (spansScopes && viewer && *viewer != Scope())
        return std::nullopt;
    const std::vector<qint64> scopeIds = spansScopes ? allScopeIds(db) : scopeIdsOf(db, viewer);
    const std::vector<ChangeStep> steps = stepsOf(db, entry.id, 1);
    if (steps.empty())
        return std::nullopt;
    const ChangeStep &step = steps.front();
    ChangeSummary summary{entry, countRecords(db, entry.id)};
    if (step.recordKind == RecordKind::Fact) {
        const Fact fact = findFact(db, step.recordId).value_or(Fact());
        summary = {entry, summary.records, fact.scopeId, fact.id, fact.content, causeOf(db, scopeIds, step)};
    } else if (step.recordKind == RecordKind::Entry) {
        const FabricEntry archived = findEntryHead(db, step.recordId).value_or(FabricEntry());
        summary = {entry, summary.records, archived.scopeId, 0, archived.summary()};
    } else if (const auto name = findName(db, step.recordId)) {
        const bool merged = entry.kind == ChangeKind::Merged;
        const QString other =
            findName(db, (merged ? step.after : step.before)["entity"].toInteger()).value_or(EntityName()).name;
        summary = {entry, 1,          name->scopeId,
                   0,     name->name, (merged ? QObject::tr("into %1") : QObject::tr("from %1")).arg(other)};
    }
    return std::ranges::count(scopeIds, summary.scopeId) > 0 ? std::optional(summary) : std::nullopt;
}

} // namespace

Result<std::vector<qint64>> FactBrowser::ids(const FactFilter &filter)
{
    return m_parts.facts.read([&](Database &db) { return factIdsWhere(db, filter); });
}

Result<std::vector<Fact>> FactBrowser::facts(const std::vector<qint64> &ids)
{
    return m_parts.store.read([&](Database &db) { return findFacts(db, ids); });
}

Result<FactDetail> FactBrowser::detail(qint64 id, const Viewer &viewer)
{
    return m_parts.facts.read([&](Database &db) -> Result<FactDetail> {
        const std::vector<qint64> scopeIds = scopeIdsOf(db, viewer);
        const auto fact = findFact(db, scopeIds, id);
        return fact ? Result(detailOf(db, scopeIds, *fact)) : notFound(QObject::tr("There is no fact %1.").arg(id));
    });
}

Result<std::vector<Fact>> FactBrowser::about(const Scope &scope, const std::vector<qint64> &projectIds, int limit)
{
    return m_parts.store.read([&](Database &db) {
        return findFacts(
            db,
            db.integers("SELECT id FROM facts WHERE state = 'current' AND trust > ? AND scope_id IN (SELECT value FROM "
                        "json_each(?)) AND project_id IN (SELECT value FROM json_each(?)) ORDER BY hidden DESC, id "
                        "DESC LIMIT ?",
                        Fact::trustFloor, idList(visibleScopeIds(db, scope)), idList(projectIds), limit));
    });
}

Result<std::map<qint64, Scope>> FactBrowser::scopes()
{
    return m_parts.store.read([](Database &db) {
        std::map<qint64, Scope> scopes;
        for (const qint64 id : scopeIdsWithFacts(db))
            scopes.emplace(id, scopeWithId(db, id));
        return scopes;
    });
}

Result<std::vector<Entity>> FactBrowser::entities(const QString &typed, int limit, const Viewer &viewer,
                                                  const std::vector<qint64> &alsoIds)
{
    return m_parts.store.read(
        [&](Database &db) { return listEntities(db, scopeIdsOf(db, viewer), typed, limit, alsoIds); });
}

Result<std::vector<ReviewItem>> FactBrowser::review(int limit, const Viewer &viewer)
{
    return m_parts.store.read([&](Database &db) {
        const std::vector<qint64> scopeIds = scopeIdsOf(db, viewer);
        std::vector<qint64> ids = doubtfulFactIds(db, scopeIds, true);
        ids.resize(std::min(ids.size(), static_cast<size_t>(limit)));
        std::vector<ReviewItem> items;
        for (const Fact &fact : findFacts(db, ids)) {
            const auto rival = findFact(db, scopeIds, fact.rivalId);
            items.push_back({detailOf(db, scopeIds, fact),
                             rival && rival->isLive() ? std::optional(detailOf(db, scopeIds, *rival)) : std::nullopt});
        }
        return items;
    });
}

Result<qint64> FactBrowser::countForReview()
{
    return m_parts.store.read(
        [](Database &db) { return static_cast<qint64>(doubtfulFactIds(db, allScopeIds(db)).size()); });
}

Result<FactNews> FactBrowser::news(double since, int limit)
{
    return m_parts.store.read([&](Database &db) {
        const std::vector<qint64> scopeIds = allScopeIds(db);
        const std::string lately = "SELECT id FROM facts INDEXED BY facts_by_update WHERE updated_at >= ?1 AND ";
        const auto kindOf = [&](std::vector<qint64> ids) {
            FactNews::Kind kind{std::ssize(ids)};
            ids.resize(std::min(ids.size(), static_cast<size_t>(limit)));
            for (const Fact &fact : findFacts(db, ids))
                kind.latest.push_back(detailOf(db, scopeIds, fact));
            return kind;
        };
        return FactNews{
            kindOf(db.integers(lately +
                                   "time >= ?1 AND state = 'current' AND doubt IS NULL AND trust > ?2 ORDER BY id DESC",
                               since, Fact::trustFloor)),
            kindOf(db.integers(lately + "state = 'superseded' AND successor_id != 0 ORDER BY updated_at DESC", since)),
            kindOf(db.integers(lately + "id IN (SELECT value FROM json_each(?2)) ORDER BY id DESC", since,
                               idList(doubtfulFactIds(db, scopeIds))))};
    });
}

Result<std::vector<ChangeSummary>> FactBrowser::changes(int limit, const Viewer &viewer)
{
    return m_parts.store.read([&](Database &db) {
        std::vector<ChangeSummary> summaries;
        for (auto page = changesBefore(db, std::numeric_limits<qint64>::max(), limit);
             !page.empty() && std::ssize(summaries) < limit; page = changesBefore(db, page.back().id, limit)) {
            for (const ChangeEntry &entry : page) {
                if (const auto summary = std::ssize(summaries) < limit ? summaryOf(db, viewer, entry) : std::nullopt)
                    summaries.push_back(*summary);
            }
        }
        return summaries;
    });
}

Result<ChangeSummary> FactBrowser::change(qint64 id, const Viewer &viewer)
{
    return m_parts.store.read([&](Database &db) -> Result<ChangeSummary> {
        const auto entry = findChange(db, id);
        const auto summary = entry ? summaryOf(db, viewer, *entry) : std::nullopt;
        return summary ? Result(*summary) : notFound(QObject::tr("There is no change %1.").arg(id));
    });
}

} // namespace mos
