#pragma once

#include "base/clock.h"
#include "base/settings.h"
#include "memory/trace.h"
#include "runtime/background_task.h"
#include "store/store.h"

#include <map>
#include <set>

namespace mos {

// Recent traces. They are written behind the hook, and can be read at once. Thread-safe.
class TraceLog
{
public:
    // `written` is called once traces, and the counts that go with them, are in the database.
    TraceLog(Store &store, const Settings &settings, Clock clock, std::function<void()> written);

    // Gives the trace its id. Ids rise with time, so that none is used twice even if a crash loses the last traces.
    void add(Trace &trace);

    Result<Trace> find(qint64 id);

    // Newest first, starting below `beforeId` if that is not 0.
    Result<std::vector<TraceSummary>> page(qint64 beforeId, int limit, const TraceFilter &filter = {});

    // Those of one session that injected something, oldest first.
    Result<std::vector<Trace>> injectionsOf(const Scope &scope, const QString &session);

    // Each client and project that there is a trace of.
    Result<std::set<std::pair<QString, QString>>> origins();

    Result<std::vector<qint64>> idsWhere(const std::function<bool(const Trace &)> &matches);
    Result<> remove(const std::vector<qint64> &ids);

    Result<> flush();
    // For a reader of the facts' counts, which are written with the traces.
    Result<> flushIfBehind();

private:
    std::vector<std::shared_ptr<const Trace>> unwritten();

    Store &m_store;
    const Settings &m_settings;
    Clock m_clock;
    std::function<void()> m_written;

    std::mutex m_flushing;
    std::mutex m_mutex;
    std::map<qint64, std::shared_ptr<const Trace>> m_unwritten;
    qint64 m_lastId;
    BackgroundTask m_writer{BackgroundTask::writeBehind, [this] { return flush(); }};
};

} // namespace mos
