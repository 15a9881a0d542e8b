#include "services/upkeep_service.h"

#include "facts/fact_reader.h"
#include "services/core.h"
#include "store/scopes.h"
#include "upkeep/decay.h"

namespace mos {

namespace {

Error noSuchFact(qint64 id)
{
    return notFound(QObject::tr("There is no current or archived fact %1.").arg(id));
}

std::optional<Fact> standingFact(Database &db, qint64 id)
{
    const auto fact = findFact(db, id);
    return fact && (fact->state == FactState::Current || fact->state == FactState::Archived) ? fact : std::nullopt;
}

} // namespace

Result<UpkeepReport> UpkeepService::run(UpkeepTask task, bool dryRun)
{
    if (dryRun)
        return m_core.upkeep.preview(task, m_core.cancellation());
    return m_core.upkeep.run(task, m_core.cancellation());
}

Result<std::vector<ArchivedItem>> UpkeepService::archive(int limit)
{
    return m_core.store.read([&](Database &db) {
        return readAll(db.query("SELECT ?, id, content, time, scope_id FROM facts WHERE state = 'archived' UNION ALL "
                                "SELECT ?, id, fields ->> 'summary', time, scope_id FROM entry_uses CROSS JOIN entries "
                                "ON id = entry_id WHERE archived ORDER BY 4 DESC LIMIT ?",
                                static_cast<int>(Source::Facts), static_cast<int>(Source::Fabric), limit),
                       [&](const Rows &row) {
                           return ArchivedItem{static_cast<Source>(row.integer(0)), row.integer(1), row.text(2),
                                               row.real(3), scopeWithId(db, row.integer(4))};
                       });
    });
}

Result<qint64> UpkeepService::setArchived(Source source, qint64 id, bool archived)
{
    return m_core.asOneChange(
        archived ? ChangeKind::Archived : ChangeKind::Restored, [&](FactEditor &editor) -> Result<> {
            if (source == Source::Fabric)
                return setEntryArchived(editor, id, archived) ? Result<>()
                                                              : notFound(QObject::tr("There is no entry %1.").arg(id));
            const auto stored = standingFact(editor.db(), id);
            if (!stored)
                return noSuchFact(id);
            editor.change(*stored,
                          [&](Fact &fact) { fact.state = archived ? FactState::Archived : FactState::Current; });
            return {};
        });
}

Result<qint64> UpkeepService::setPinned(qint64 factId, bool pinned)
{
    return m_core.asOneChange(ChangeKind::Edited, [&](FactEditor &editor) -> Result<> {
        const auto stored = standingFact(editor.db(), factId);
        if (!stored)
            return noSuchFact(factId);
        editor.change(*stored, [&](Fact &fact) { fact.pin(pinned); });
        return {};
    });
}

Result<JobOverview> UpkeepService::jobs(int limit)
{
    return m_core.store.read(
        [&](Database &db) { return JobOverview{JobQueue::latest(db, limit), m_core.schedule.standings(db)}; });
}

Result<std::vector<std::pair<QDate, ChatUsage>>> UpkeepService::modelUsage(int days)
{
    return m_core.store.read([&](Database &db) { return chatUsageByDay(db, days); });
}

} // namespace mos
