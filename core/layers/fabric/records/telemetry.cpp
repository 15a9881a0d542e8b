#include "layers/fabric/records/telemetry.h"

#include "layers/fabric/records/entry_table.h"
#include "store/scopes.h"

#include <set>

namespace mos {

RecallUse::RecallUse(const std::vector<EntryEvent> &events)
{
    std::set<qint64> recalled;
    std::set<qint64> used;
    for (const EntryEvent &event : events) {
        recalls += event.isUse() ? 0 : 1;
        for (const qint64 id : event.entryIds) {
            if (!event.isUse()) {
                recalled.insert(id);
            } else if (recalled.contains(id)) {
                used.insert(id);
                ++uses;
            }
        }
    }
    entriesRecalled = static_cast<int>(recalled.size());
    entriesUsed = static_cast<int>(used.size());
}

void EntryTelemetry::add(EntryEvent event)
{
    const std::scoped_lock lock(m_mutex);
    if (event.entryIds.empty() || m_unwritten.size() >= maxKept) // while the disk is full
        return;
    m_unwritten.push_back(std::move(event));
    m_writer.wake();
}

Result<> EntryTelemetry::flush()
{
    const std::scoped_lock oneAtATime(m_flushing);
    std::unique_lock lock(m_mutex);
    const std::vector<EntryEvent> batch = m_unwritten;
    lock.unlock();
    if (batch.empty())
        return {};
    auto written = m_store.write(Priority::Bulk, [&](Database &db) {
        for (const EntryEvent &event : batch)
            db.run("INSERT INTO entry_events VALUES (NULL, ?, ?, ?, ?, ?)", event.time, ensureScopeId(db, event.scope),
                   entryEventNames[event.kind], event.session, idList(event.entryIds));
        for (const EntryEvent &event : batch) {
            for (const qint64 id : event.entryIds)
                noteEntryUse(db, id, event.time);
        }
        db.run("DELETE FROM entry_events WHERE id <= (SELECT max(id) FROM entry_events) - ?", maxKept);
    });
    lock.lock();
    if (written)
        m_unwritten.erase(m_unwritten.begin(), m_unwritten.begin() + std::ssize(batch));
    return written;
}

Result<std::vector<EntryEvent>> EntryTelemetry::latest(const std::optional<Scope> &scope, int limit)
{
    std::ignore = flush(); // on a full disk, older events are better than no answer
    return m_store.read([&](Database &db) {
        std::vector<EntryEvent> events =
            readAll(db.query("SELECT kind, time, scope_id, session, entry_ids FROM entry_events WHERE scope_id IN "
                             "(SELECT value FROM json_each(?)) ORDER BY id DESC LIMIT ?",
                             idList(scope ? visibleScopeIds(db, *scope) : allScopeIds(db)), limit),
                    [&](const Rows &row) {
                        return EntryEvent{entryEventNames.read(row.text(0)), row.real(1),
                                          scopeWithId(db, row.integer(2)), row.text(3), idsInList(row.bytes(4))};
                    });
        std::ranges::reverse(events);
        return events;
    });
}

} // namespace mos
