#pragma once

#include "services/core.h"
#include "services/hermes_service.h"
#include "services/hook_service.h"
#include "services/import_service.h"
#include "services/session_service.h"

namespace mos {

struct Status
{
    SessionCounts stored;
    qint64 passages = 0;
    JobQueue::Counts jobs; // loading the index counts as one
    PassageIndex::State index;
    QStringList problems;
};

// The whole memory core, as the socket, the command line and the window use it. Only the host may open it.
// Every call is thread-safe and may block, so none belongs on the GUI thread.
class Services
{
public:
    static Result<std::unique_ptr<Services>> open(CoreOptions options);
    ~Services() { m_core.jobs.stop(); }
    Q_DISABLE_COPY_MOVE(Services)

    HookService &hooks() { return m_hooks; }
    SessionService &sessions() { return m_sessions; }
    ImportService &imports() { return m_imports; }
    HermesService &hermes() { return m_hermes; }
    TraceLog &traces() { return m_core.traces; }
    Settings &settings() { return m_core.settings; }
    CoreEvents &events() { return m_core.events; }
    [[nodiscard]] const Home &home() const { return m_core.options.plugin.home; }

    Result<Status> status();
    Result<> runJob(const QString &name);

private:
    Services(CoreOptions options, std::unique_ptr<Store> store) : m_core(std::move(options), std::move(store)) {}

    Core m_core;
    HookService m_hooks{m_core};
    SessionService m_sessions{m_core};
    ImportService m_imports{m_core};
    HermesService m_hermes{m_core};
};

} // namespace mos
