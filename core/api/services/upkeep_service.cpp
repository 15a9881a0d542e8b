#include "api/services/upkeep_service.h"

#include "layers/fabric/records/entry.h"
#include "layers/facts/fact_store.h"
#include "layers/facts/records/fact_reader.h"
#include "runtime/cancellation_token.h"
#include "store/scopes.h"
#include "store/store.h"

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
        return m_parts.upkeep.preview(task, m_parts.shutdown);
    return m_parts.upkeep.run(task, m_parts.shutdown);
}

Result<std::vector<ArchivedItem>> UpkeepService::archive(int limit)
{
    return m_parts.store.read([&](Database &db) {
        return readAll(db.query("SELECT ?, id, content, time, scope_id FROM facts WHERE state = 'archived' UNION ALL "
                                "SELECT ?, id, fields ->> 'summary', time, scope_id FROM entry_uses CROSS JOIN entries "
                                "ON id = entry_id WHERE archived ORDER BY 4 DESC LIMIT ?",
                                static_cast<int>(factSource), static_cast<int>(fabricSource), limit),
                       [&](const Rows &row) {
                           return ArchivedItem{static_cast<Source>(row.integer(0)), row.integer(1), row.text(2),
                                               row.real(3), scopeWithId(db, row.integer(4))};
                       });
    });
}

Result<qint64> UpkeepService::setArchived(Source source, qint64 id, bool archived)
{
    return m_parts.facts.asOneChange(
        archived ? ChangeKind::Archived : ChangeKind::Restored, [&](FactEditor &editor) -> Result<> {
            if (factIdOf(source, id) == 0)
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
    return m_parts.facts.asOneChange(ChangeKind::Edited, [&](FactEditor &editor) -> Result<> {
        const auto stored = standingFact(editor.db(), factId);
        if (!stored)
            return noSuchFact(factId);
        editor.change(*stored, [&](Fact &fact) { fact.pin(pinned); });
        return {};
    });
}

Result<JobOverview> UpkeepService::jobs(int limit)
{
    return m_parts.store.read(
        [&](Database &db) { return JobOverview{JobQueue::latest(db, limit), m_parts.schedule.standings(db)}; });
}

Result<std::vector<std::pair<QDate, ChatUsage>>> UpkeepService::modelUsage(int days)
{
    return m_parts.store.read([&](Database &db) { return chatUsageByDay(db, days); });
}

} // namespace mos
