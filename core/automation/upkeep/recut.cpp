#include "automation/upkeep/recut.h"

#include "layers/facts/records/fact_editor.h"
#include "layers/facts/records/fact_reader.h"
#include "layers/sessions/records/session_editor.h"
#include "layers/sessions/records/session_reader.h"
#include "layers/wiki/records/page_table.h"

#include <QDeadlineTimer>

namespace mos {
namespace {

constexpr int transactionMs = 25;

void recutFact(Database &db, PassageBatch &passages, qint64 id)
{
    if (const auto fact = findFact(db, id))
        FactEditor(db, passages, 0).reindex(*fact);
}

void recutPage(Database &db, PassageBatch &passages, qint64 id)
{
    if (const auto head = findPage(db, id)) {
        const ParsedPage page(*head, pageText(db, id));
        storePage(db, passages, page, page.passages());
    }
}

struct Table
{
    const char *progressKey;
    const char *nextId;
    void (*recut)(Database &, PassageBatch &, qint64);
};

constexpr std::array tables = {
    Table{"recut_facts_through", "SELECT max(id) FROM facts WHERE id <= ?", recutFact},
    Table{"recut_messages_through", "SELECT max(id) FROM messages WHERE id <= ?", recutMessage},
    Table{"recut_pages_through", "SELECT max(id) FROM pages WHERE id <= ?", recutPage},
};

const Table *nextTable(Database &db)
{
    const auto *found =
        std::ranges::find_if(tables, [&](const Table &table) { return metaValue(db, table.progressKey) > 0; });
    return found == tables.end() ? nullptr : found;
}

std::optional<qint64> nextUnindexed(Database &db)
{
    return db.integer("SELECT min(message_id) FROM unindexed_messages");
}

// Returns whether there may be more to do.
bool recutSome(Database &db, PassageBatch &passages)
{
    const Table *table = nextTable(db);
    if (!table)
        return false;
    qint64 through = metaValue(db, table->progressKey).value_or(0);
    for (const QDeadlineTimer deadline(transactionMs); through > 0 && !deadline.hasExpired(); --through) {
        through = db.integer(table->nextId, through).value_or(1);
        table->recut(db, passages, through);
    }
    setMetaValue(db, table->progressKey, through);
    return true;
}

} // namespace

Recut::Recut(Store &store, JobQueue &jobs, PassageIndex &index) : m_store(store), m_jobs(jobs), m_index(index)
{
    jobs.setHandler(job, [this](RunningJob &running) { return run(running); });
}

Result<> Recut::queueIfDue()
{
    const auto isDue = m_store.read([](Database &db) { return nextTable(db) != nullptr || nextUnindexed(db); });
    if (!isDue || !*isDue)
        return isDue ? Result<>() : isDue.error();
    const auto queued = m_jobs.enqueue(job);
    return queued ? Result<>() : queued.error();
}

Result<> Recut::run(const RunningJob &running)
{
    while (!running.shouldStop()) {
        const auto more = m_index.write(Priority::Bulk, recutSome);
        if (!more)
            return more.error();
        if (!*more)
            return indexHugeMessages([&] { return running.shouldStop(); });
    }
    return interrupted();
}

Result<> Recut::indexHugeMessages(const std::function<bool()> &shouldStop)
{
    while (!shouldStop()) {
        const auto huge = m_store.read([](Database &db) { return findMessage(db, nextUnindexed(db).value_or(0)); });
        if (!huge || !*huge)
            return huge ? Result<>() : huge.error();
        const Message message = huge->value_or(Message());
        Result<bool> more = true;
        while (more && *more && !shouldStop())
            more = m_index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
                return indexNextPart(db, passages, message);
            });
        if (!more)
            return more.error();
    }
    return interrupted();
}

} // namespace mos
