#pragma once

#include "base/home.h"
#include "memory/forward.h"
#include <tuple>

namespace mos {

class BackupService;
class BrowseService;
class CurationService;
class DoctorService;
class EmbeddingService;
class FabricBrowser;
class FabricService;
class FactBrowser;
class FactCurator;
class FactService;
class ForgetService;
class HealthService;
class HookService;
class ImportService;
class LearningService;
class ProjectService;
class SessionService;
class SteeringService;
class TrainingService;
class UpkeepService;
class WikiEditor;
class WikiService;
class WorkspaceService;
struct Status;

struct CoreOptions
{
    Home home;
    Clock clock = systemTime;
    bool loadIndex = true; // a host that only imports has no use for the indexes in memory
    bool lasting = true;   // a host that lives for one command downloads no model, and asks none
};

// The whole memory core, as the socket, the command line and the window use it. Only the host may open it.
// Every call is thread-safe and may block, so none belongs on the GUI thread. Include the headers of those you use.
class Services
{
public:
    static Result<std::unique_ptr<Services>> open(CoreOptions options);
    // With no task, job or scan started.
    static Result<std::unique_ptr<Services>> openIdle(CoreOptions options, std::unique_ptr<Store> store);
    // Takes what has been forgotten out of a home that was just restored, and serves nothing.
    static Result<> sweep(const Home &home);

    ~Services();
    Q_DISABLE_COPY_MOVE(Services)

    [[nodiscard]] BackupService &backups() const { return std::get<BackupService &>(m_parts); }
    [[nodiscard]] ForgetService &forgetting() const { return std::get<ForgetService &>(m_parts); }
    [[nodiscard]] HookService &hooks() const { return std::get<HookService &>(m_parts); }
    [[nodiscard]] SessionService &sessions() const { return std::get<SessionService &>(m_parts); }
    [[nodiscard]] ImportService &imports() const { return std::get<ImportService &>(m_parts); }
    [[nodiscard]] BrowseService &browse() const { return std::get<BrowseService &>(m_parts); }
    [[nodiscard]] EmbeddingService &embedding() const { return std::get<EmbeddingService &>(m_parts); }
    [[nodiscard]] FactService &facts() const { return std::get<FactService &>(m_parts); }
    [[nodiscard]] FactBrowser &factBrowser() const { return std::get<FactBrowser &>(m_parts); }
    [[nodiscard]] FactCurator &curator() const { return std::get<FactCurator &>(m_parts); }
    [[nodiscard]] ProjectService &projects() const { return std::get<ProjectService &>(m_parts); }
    [[nodiscard]] FabricService &fabric() const { return std::get<FabricService &>(m_parts); }
    [[nodiscard]] FabricBrowser &fabricBrowser() const { return std::get<FabricBrowser &>(m_parts); }
    [[nodiscard]] TrainingService &training() const { return std::get<TrainingService &>(m_parts); }
    [[nodiscard]] WikiService &wiki() const { return std::get<WikiService &>(m_parts); }
    [[nodiscard]] WikiEditor &wikiEditor() const { return std::get<WikiEditor &>(m_parts); }
    [[nodiscard]] CurationService &curation() const { return std::get<CurationService &>(m_parts); }
    [[nodiscard]] LearningService &learning() const { return std::get<LearningService &>(m_parts); }
    [[nodiscard]] WorkspaceService &workspace() const { return std::get<WorkspaceService &>(m_parts); }
    [[nodiscard]] HealthService &health() const { return std::get<HealthService &>(m_parts); }
    [[nodiscard]] DoctorService &doctor() const { return std::get<DoctorService &>(m_parts); }
    [[nodiscard]] UpkeepService &upkeep() const { return std::get<UpkeepService &>(m_parts); }
    [[nodiscard]] SteeringService &steering() const { return std::get<SteeringService &>(m_parts); }
    [[nodiscard]] TraceLog &traces() const { return std::get<TraceLog &>(m_parts); }
    [[nodiscard]] Settings &settings() const { return std::get<Settings &>(m_parts); }
    [[nodiscard]] CoreEvents &events() const { return std::get<CoreEvents &>(m_parts); }
    [[nodiscard]] const Home &home() const { return std::get<const Home &>(m_parts); }
    [[nodiscard]] const LayerRegistry &layers() const { return std::get<const LayerRegistry &>(m_parts); }
    [[nodiscard]] const AgentRegistry &agents() const { return std::get<const AgentRegistry &>(m_parts); }

    // For work on one that is idle.
    [[nodiscard]] Store &store() const { return std::get<Store &>(m_parts); }
    [[nodiscard]] const Indexes &indexes() const { return std::get<const Indexes &>(m_parts); }
    [[nodiscard]] Forgetter &forgetter() const { return std::get<Forgetter &>(m_parts); }
    [[nodiscard]] Remask &remask() const { return std::get<Remask &>(m_parts); }

    [[nodiscard]] Result<Status> status() const;
    Result<> runJob(const QString &name);
    // Ends the calls that wait for another machine or may take minutes, so that the host can go.
    void interrupt();

private:
    struct Root;

    explicit Services(std::unique_ptr<Root> root);

    std::unique_ptr<Root> m_root;
    std::tuple<BackupService &, ForgetService &, HookService &, SessionService &, ImportService &, BrowseService &,
               EmbeddingService &, FactService &, FactBrowser &, FactCurator &, ProjectService &, FabricService &,
               FabricBrowser &, TrainingService &, WikiService &, WikiEditor &, CurationService &, LearningService &,
               WorkspaceService &, HealthService &, DoctorService &, UpkeepService &, SteeringService &, TraceLog &,
               Settings &, CoreEvents &, const Home &, const LayerRegistry &, const AgentRegistry &, Store &,
               const Indexes &, Forgetter &, Remask &>
        m_parts;
};

} // namespace mos
