#pragma once

#include "services/backup_service.h"
#include "services/browse_service.h"
#include "services/core.h"
#include "services/curation_service.h"
#include "services/doctor_service.h"
#include "services/embedding_service.h"
#include "services/fabric_browser.h"
#include "services/fabric_service.h"
#include "services/fact_browser.h"
#include "services/fact_curator.h"
#include "services/fact_service.h"
#include "services/forget_service.h"
#include "services/health_service.h"
#include "services/hermes_service.h"
#include "services/hook_service.h"
#include "services/import_service.h"
#include "services/learning_service.h"
#include "services/project_service.h"
#include "services/session_service.h"
#include "services/training_service.h"
#include "services/upkeep_service.h"
#include "services/wiki_editor.h"
#include "services/wiki_service.h"
#include "services/workspace_service.h"

namespace mos {

// The whole memory core, as the socket, the command line and the window use it. Only the host may open it.
// Every call is thread-safe and may block, so none belongs on the GUI thread.
class Services
{
public:
    static Result<std::unique_ptr<Services>> open(CoreOptions options);
    // Takes what has been forgotten out of a home that was just restored, and serves nothing.
    static Result<> sweep(const PluginSetup &setup);
    ~Services()
    {
        m_core.schedule.stop();
        m_core.curator.stop();
        m_core.learner.stop();
        m_core.jobs.stop();
        m_core.notes.stop();
        m_core.wiki.follower().stop();
        m_core.scanner.follower().stop();
    }
    Q_DISABLE_COPY_MOVE(Services)

    HookService &hooks() { return m_hooks; }
    SessionService &sessions() { return m_sessions; }
    BrowseService &browse() { return m_browse; }
    FactService &facts() { return m_facts; }
    FactBrowser &factBrowser() { return m_factBrowser; }
    FactCurator &curator() { return m_curator; }
    ProjectService &projects() { return m_projects; }
    FabricService &fabric() { return m_fabric; }
    FabricBrowser &fabricBrowser() { return m_fabricBrowser; }
    TrainingService &training() { return m_training; }
    WikiService &wiki() { return m_wiki; }
    WikiEditor &wikiEditor() { return m_wikiEditor; }
    CurationService &curation() { return m_curation; }
    LearningService &learning() { return m_learning; }
    WorkspaceService &workspace() { return m_workspace; }
    HealthService &health() { return m_health; }
    DoctorService &doctor() { return m_doctor; }
    UpkeepService &upkeep() { return m_upkeep; }
    ForgetService &forgetting() { return m_forgetting; }
    BackupService &backups() { return m_backups; }
    ImportService &imports() { return m_imports; }
    HermesService &hermes() { return m_hermes; }
    EmbeddingService &embedding() { return m_embedding; }
    TraceLog &traces() { return m_core.traces; }
    Settings &settings() { return m_core.settings; }
    CoreEvents &events() { return m_core.events; }
    [[nodiscard]] const Home &home() const { return m_core.options.plugin.home; }

    Result<Status> status() { return m_health.status(); }
    Result<> runJob(const QString &name);
    // Ends the calls that wait for another machine or may take minutes, so that the host can go.
    void interrupt() { m_core.stopping = true; }

private:
    Services(CoreOptions options, std::unique_ptr<Store> store) : m_core(std::move(options), std::move(store)) {}

    void tick();

    Core m_core;
    BackupService m_backups{m_core};
    ForgetService m_forgetting{m_core, m_backups};
    HookService m_hooks{m_core, m_forgetting};
    SessionService m_sessions{m_core};
    ImportService m_imports{m_core, m_forgetting};
    HermesService m_hermes{m_core};
    BrowseService m_browse{m_core};
    EmbeddingService m_embedding{m_core};
    FactService m_facts{m_core};
    FactBrowser m_factBrowser{m_core};
    FactCurator m_curator{m_core};
    ProjectService m_projects{m_core};
    FabricService m_fabric{m_core};
    FabricBrowser m_fabricBrowser{m_core};
    TrainingService m_training{m_core};
    WikiService m_wiki{m_core};
    WikiEditor m_wikiEditor{m_core};
    CurationService m_curation{m_core};
    LearningService m_learning{m_core};
    WorkspaceService m_workspace{m_core};
    HealthService m_health{m_core, m_hooks};
    DoctorService m_doctor{m_core, m_health, m_embedding, m_learning};
    UpkeepService m_upkeep{m_core};
};

} // namespace mos
