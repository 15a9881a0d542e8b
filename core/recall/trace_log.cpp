#include "recall/trace_log.h"

#include "layers/facts/records/fact_editor.h"
#include "store/activity.h"

#include <QJsonDocument>

namespace mos {
namespace {

constexpr size_t maxUnwritten = 2000; // while the disk is full, the oldest are dropped

const std::string summaryColumns =
    "id, time, profile, user, session, outcome, item_count, sources, prompt, client, project";
const std::string selectTraces = "SELECT " + summaryColumns + ", prompt_key, detail FROM traces ";

TraceSummary readSummary(const Rows &row)
{
    return {.id = row.integer(0),
            .time = row.real(1),
            .scope = {row.text(2), row.text(3)},
            .session = row.text(4),
            .outcome = outcomeNamed(row.text(5)),
            .itemCount = static_cast<int>(row.integer(6)),
            .sources = static_cast<int>(row.integer(7)),
            .prompt = row.text(8),
            .client = row.text(9),
            .project = row.text(10)};
}

Trace readTrace(const Rows &row)
{
    Trace trace;
    static_cast<TraceSummary &>(trace) = readSummary(row);
    trace.promptKey = row.integer(11);
    readTraceDetail(QJsonDocument::fromJson(row.bytes(12)).object(), trace);
    return trace;
}

qint64 lastStoredId(Store &store)
{
    return store.read([](Database &db) { return db.integer("SELECT max(id) FROM traces").value_or(0); }).valueOr(0);
}

} // namespace

TraceLog::TraceLog(Store &store, const Settings &settings, Clock clock, std::function<void()> written)
    : m_store(store), m_settings(settings), m_clock(std::move(clock)), m_written(std::move(written)),
      m_lastId(lastStoredId(store))
{
    m_writer.wake(); // for the traces that have aged since the last run
}

void TraceLog::add(Trace &trace)
{
    {
        const std::scoped_lock lock(m_mutex);
        trace.id = m_lastId = std::max(m_lastId + 1, static_cast<qint64>(trace.time * 1000));
        m_unwritten.emplace(trace.id, std::make_shared<const Trace>(trace));
        if (m_unwritten.size() > maxUnwritten)
            m_unwritten.erase(m_unwritten.begin());
    }
    m_writer.wake();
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

Result<std::vector<TraceSummary>> TraceLog::page(qint64 beforeId, int limit, const TraceFilter &filter)
{
    const qint64 below = beforeId == 0 ? std::numeric_limits<qint64>::max() : beforeId;
    std::map<qint64, TraceSummary, std::greater<>> newest;
    for (const auto &trace : unwritten()) {
        if (trace->id < below && filter.accepts(*trace))
            newest.emplace(trace->id, static_cast<const TraceSummary &>(*trace));
    }
    return m_store.read([&](Database &db) {
        Rows rows = db.query("SELECT " + summaryColumns + " FROM traces WHERE id < ? ORDER BY id DESC", below);
        for (int taken = 0; taken < limit && rows.next();) {
            if (const TraceSummary trace = readSummary(rows); filter.accepts(trace)) {
                newest.emplace(trace.id, trace);
                ++taken;
            }
        }
        std::vector<TraceSummary> summaries;
        for (auto entry = newest.begin(); entry != newest.end() && std::ssize(summaries) < limit; ++entry)
            summaries.push_back(std::move(entry->second));
        return summaries;
    });
}

Result<std::vector<Trace>> TraceLog::injectionsOf(const Scope &scope, const QString &session)
{
    const auto pending = unwritten();
    return m_store.read([&](Database &db) {
        std::vector<Trace> traces;
        for (Rows rows = db.query(selectTraces +
                                      "WHERE session = ? AND profile = ? AND user = ? AND item_count > 0 ORDER BY id",
                                  session, scope.profile, scope.user);
             rows.next();)
            traces.push_back(readTrace(rows));
        for (const auto &trace : pending) {
            if (trace->session == session && trace->scope == scope && trace->itemCount > 0 &&
                std::ranges::count(traces, trace->id, &Trace::id) == 0)
                traces.push_back(*trace);
        }
        return traces;
    });
}

Result<std::set<std::pair<QString, QString>>> TraceLog::origins()
{
    std::set<std::pair<QString, QString>> origins;
    for (const auto &trace : unwritten())
        origins.emplace(trace->client, trace->project);
    return m_store.read([&](Database &db) {
        for (Rows rows = db.query("SELECT DISTINCT client, project FROM traces"); rows.next();)
            origins.emplace(rows.text(0), rows.text(1));
        return origins;
    });
}

std::vector<std::shared_ptr<const Trace>> TraceLog::unwritten()
{
    const std::scoped_lock lock(m_mutex);
    std::vector<std::shared_ptr<const Trace>> traces;
    traces.reserve(m_unwritten.size());
    for (const auto &[id, trace] : m_unwritten)
        traces.push_back(trace);
    return traces;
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

Result<> TraceLog::flushIfBehind()
{
    return unwritten().empty() ? Result<>() : flush();
}

Result<> TraceLog::flush()
{
    const std::scoped_lock oneAtATime(m_flushing);
    std::vector<std::pair<std::shared_ptr<const Trace>, std::string>> batch;
    for (const auto &trace : unwritten())
        batch.emplace_back(trace, jsonText(traceDetail(*trace)));

    const double oldest = m_clock() - (m_settings.integer(setting::traceDays) * static_cast<double>(secondsPerDay));
    auto written = m_store.write(Priority::Bulk, [&](Database &db) {
        for (const auto &[trace, detail] : batch) {
            db.run("INSERT OR REPLACE INTO traces (" + summaryColumns +
                       ", prompt_key, detail) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                   trace->id, trace->time, trace->scope.profile, trace->scope.user, trace->session,
                   outcomeName(trace->outcome), trace->itemCount, trace->sources, trace->prompt, trace->client,
                   trace->project, trace->promptKey, detail);
            for (const Candidate &candidate : trace->candidates) {
                if (candidate.injected() && factIdOf(candidate.source, candidate.recordId) != 0)
                    countRetrieval(db, candidate.recordId, trace->time);
            }
            noteRecall(db, trace->time, trace->itemCount > 0);
        }
        db.run("DELETE FROM traces WHERE id IN (SELECT id FROM traces WHERE time < ? UNION "
               "SELECT * FROM (SELECT id FROM traces ORDER BY time DESC, id DESC LIMIT -1 OFFSET ?))",
               oldest, m_settings.integer(setting::traceCount));
    });
    if (!written || batch.empty())
        return written;
    {
        const std::scoped_lock lock(m_mutex);
        for (const auto &[trace, detail] : batch)
            m_unwritten.erase(trace->id);
    }
    m_written();
    return written;
}

} // namespace mos
