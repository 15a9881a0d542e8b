#include "recall/trace_log.h"

#include <QJsonDocument>

namespace mos {
namespace {

constexpr size_t mostUnwritten = 2000; // while the disk is full, the oldest are dropped

const std::string summaryColumns = "id, time, profile, user, session, outcome, item_count, prompt";
const std::string selectTraces = "SELECT " + summaryColumns + ", prompt_key, detail FROM traces ";

TraceSummary readSummary(const Rows &row)
{
    return {.id = row.integer(0),
            .time = row.real(1),
            .scope = {row.text(2), row.text(3)},
            .session = row.text(4),
            .outcome = outcomeNamed(row.text(5)),
            .itemCount = static_cast<int>(row.integer(6)),
            .prompt = row.text(7)};
}

Trace readTrace(const Rows &row)
{
    Trace trace;
    static_cast<TraceSummary &>(trace) = readSummary(row);
    trace.promptKey = row.integer(8);
    readTraceDetail(QJsonDocument::fromJson(row.bytes(9)).object(), trace);
    return trace;
}

qint64 lastStoredId(Store &store)
{
    return store.read([](Database &db) { return db.integer("SELECT max(id) FROM traces").value_or(0); }).valueOr(0);
}

} // namespace

TraceLog::TraceLog(Store &store, const Settings &settings, Clock clock)
    : m_store(store), m_settings(settings), m_clock(std::move(clock)), m_lastId(lastStoredId(store))
{
    m_writer.request(); // for the traces that have aged since the last run
}

void TraceLog::add(Trace &trace)
{
    {
        const std::scoped_lock lock(m_mutex);
        trace.id = m_lastId = std::max(m_lastId + 1, static_cast<qint64>(trace.time * 1000));
        m_unwritten.emplace(trace.id, std::make_shared<const Trace>(trace));
        if (m_unwritten.size() > mostUnwritten)
            m_unwritten.erase(m_unwritten.begin());
    }
    m_writer.request();
}

Result<Trace> TraceLog::find(qint64 id)
{
    {
        const std::scoped_lock lock(m_mutex);
        if (const auto found = m_unwritten.find(id); found != m_unwritten.end())
            return *found->second;
    }
    return m_store.read([&](Database &db) -> Result<Trace> {
        Rows rows = db.query(selectTraces + "WHERE id = ?", id);
        if (!rows.next())
            return notFound(QObject::tr("There is no trace %1. It may have aged out or been forgotten.").arg(id));
        return readTrace(rows);
    });
}

Result<std::vector<TraceSummary>> TraceLog::page(qint64 beforeId, int limit)
{
    const qint64 below = beforeId == 0 ? std::numeric_limits<qint64>::max() : beforeId;
    std::map<qint64, TraceSummary, std::greater<>> newest;
    {
        const std::scoped_lock lock(m_mutex);
        for (auto entry = m_unwritten.begin(); entry != m_unwritten.lower_bound(below); ++entry)
            newest.emplace(entry->first, static_cast<const TraceSummary &>(*entry->second));
    }
    return m_store.read([&](Database &db) {
        for (Rows rows = db.query("SELECT " + summaryColumns + " FROM traces WHERE id < ? ORDER BY id DESC LIMIT ?",
                                  below, limit);
             rows.next();)
            newest.emplace(rows.integer(0), readSummary(rows));
        std::vector<TraceSummary> summaries;
        for (auto entry = newest.begin(); entry != newest.end() && std::ssize(summaries) < limit; ++entry)
            summaries.push_back(std::move(entry->second));
        return summaries;
    });
}

Result<std::vector<qint64>> TraceLog::idsWhere(const std::function<bool(const Trace &)> &matches)
{
    if (const auto flushed = flush(); !flushed)
        return flushed.error();
    return m_store.read([&](Database &db) {
        std::vector<qint64> ids;
        for (Rows rows = db.query(selectTraces); rows.next();) {
            if (matches(readTrace(rows)))
                ids.push_back(rows.integer(0));
        }
        return ids;
    });
}

Result<> TraceLog::remove(const std::vector<qint64> &ids)
{
    return m_store.write(Priority::Bulk, [&](Database &db) {
        db.run("DELETE FROM traces WHERE id IN (SELECT value FROM json_each(?))", idList(ids));
    });
}

Result<> TraceLog::flush()
{
    const std::scoped_lock oneAtATime(m_flushing);
    std::vector<std::pair<std::shared_ptr<const Trace>, std::string>> batch;
    {
        const std::scoped_lock lock(m_mutex);
        for (const auto &[id, trace] : m_unwritten)
            batch.emplace_back(trace, std::string());
    }
    for (auto &[trace, detail] : batch)
        detail = QJsonDocument(traceDetail(*trace)).toJson(QJsonDocument::Compact).toStdString();

    const double oldest = m_clock() - (m_settings.integer(setting::traceDays) * static_cast<double>(secondsPerDay));
    auto written = m_store.write(Priority::Bulk, [&](Database &db) {
        for (const auto &[trace, detail] : batch) {
            db.run("INSERT OR REPLACE INTO traces (" + summaryColumns +
                       ", prompt_key, detail) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                   trace->id, trace->time, trace->scope.profile, trace->scope.user, trace->session,
                   outcomeName(trace->outcome), trace->itemCount, trace->prompt, trace->promptKey, detail);
        }
        db.run("DELETE FROM traces WHERE id IN (SELECT id FROM traces WHERE time < ? UNION "
               "SELECT * FROM (SELECT id FROM traces ORDER BY time DESC, id DESC LIMIT -1 OFFSET ?))",
               oldest, m_settings.integer(setting::traceCount));
    });
    if (written) {
        const std::scoped_lock lock(m_mutex);
        for (const auto &[trace, detail] : batch)
            m_unwritten.erase(trace->id);
    }
    return written;
}

} // namespace mos
