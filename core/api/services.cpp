#include "api/services.h"

#include "agents/agent_registry.h"
#include "api/services/backup_service.h"
#include "api/services/doctor_service.h"
#include "api/services/embedding_service.h"
#include "api/services/forget_service.h"
#include "api/services/health_service.h"
#include "api/services/hook_service.h"
#include "api/services/import_service.h"
#include "api/services/learning_service.h"
#include "api/services/project_service.h"
#include "api/services/session_service.h"
#include "api/services/steering_service.h"
#include "api/services/upkeep_service.h"
#include "api/tools.h"
#include "automation/backup/home_store.h"
#include "automation/curation/curator.h"
#include "automation/learning/learner.h"
#include "automation/learning/note_writer.h"
#include "automation/upkeep/forgetting.h"
#include "automation/upkeep/recut.h"
#include "automation/upkeep/remask.h"
#include "automation/upkeep/upkeep.h"
#include "base/settings.h"
#include "layers/fabric/fabric_browser.h"
#include "layers/fabric/fabric_layer.h"
#include "layers/fabric/fabric_service.h"
#include "layers/fabric/records/entry_writer.h"
#include "layers/fabric/records/scanner.h"
#include "layers/fabric/records/telemetry.h"
#include "layers/fabric/training_service.h"
#include "layers/facts/fact_browser.h"
#include "layers/facts/fact_curator.h"
#include "layers/facts/fact_layer.h"
#include "layers/facts/fact_service.h"
#include "layers/facts/fact_store.h"
#include "layers/sessions/browse_service.h"
#include "layers/sessions/session_layer.h"
#include "layers/wiki/curation_service.h"
#include "layers/wiki/records/vault_scanner.h"
#include "layers/wiki/wiki_editor.h"
#include "layers/wiki/wiki_layer.h"
#include "layers/wiki/wiki_service.h"
#include "layers/workspace/records/workspace.h"
#include "layers/workspace/workspace_layer.h"
#include "layers/workspace/workspace_service.h"
#include "memory/core_events.h"
#include "memory/layer_registry.h"
#include "recall/recaller.h"
#include "recall/trace_log.h"
#include "runtime/cancellation_token.h"
#include "runtime/path_watch.h"
#include "search/embedding_index.h"
#include "search/passage_index.h"
#include "store/job_queue.h"
#include "store/schedule.h"
#include "store/store.h"

namespace mos {

// The composition root: every part, in the order in which they depend on each other, and what each is handed.
struct Services::Root
{
    Root(CoreOptions chosen, std::unique_ptr<Store> opened);
    ~Root();
    Q_DISABLE_COPY_MOVE(Root)

    std::vector<Schedule::Entry> recurringJobs();
    void start();
    void tick();
    QStringList governingPaths();
    void pollAll();

    CoreOptions options;
    std::unique_ptr<Store> ownedStore;
    const Home &home = options.home;
    const Clock &clock = options.clock;
    Store &store = *ownedStore;
    std::atomic<bool> stopping = false;
    const CancellationToken shutdown{.shouldStop = [this] { return stopping.load(); }};
    CoreEvents events;
    Settings settings{home};
    LayerRegistry layers;
    AgentRegistry agents;

    JobQueue jobs{store, clock};
    PassageIndex index{store, jobs};
    EmbeddingIndex embedding{store, index, settings, [this] { emit events.healthChanged(); }};
    const Indexes indexes{index, embedding, layers};
    TraceLog traces{store, settings, clock, [this] { emit events.tracesWritten(); }};
    Recaller recaller{store, indexes, settings, traces, clock};
    FactStore facts{store, index, traces, events, clock};
    Workspace workspace{home, [this](const QString &profile) {
                            return store.read([&](Database &db) { return agents.workspaceOf(db, profile); });
                        }};
    CreativeKeeper creative{store, workspace};
    FabricScanner scanner{store, index, settings, home, [this] { emit events.fabricChanged(); }};
    EntryWriter entries{store, scanner, clock};
    EntryTelemetry telemetry{store};
    NoteWriter notes{store, scanner, entries, settings};
    VaultScanner wiki{store,
                      index,
                      settings,
                      home,
                      [this] { return scanner.folders().all() << home.path(); },
                      [this] { emit events.wikiChanged(); }};
    Curator curator{store, embedding, wiki, settings, home, clock, [this] { emit events.curationChanged(); }};
    const std::function<void()> announceFacts = [this] {
        emit events.factsChanged();
        emit events.healthChanged();
    };
    Learner learner{store, jobs, indexes, creative, settings, clock, [this] {
                        notes.wake();
                        announceFacts();
                    }};
    Forgetter forgetter{store,    jobs,    index,    layers,
                        recaller, traces,  creative, {index, scanner, entries, notes, home, clock},
                        wiki,     curator, clock};
    Upkeep upkeep{store, jobs, index, entries, traces, settings, clock, announceFacts};
    Recut recut{store, jobs, index};
    Remask remask{{store, jobs, index, traces, creative, scanner, entries, wiki, curator}, clock};
    Schedule schedule{store, jobs, clock, recurringJobs()};

    BackupService backups{BackupService::Parts{home, clock, shutdown, events, settings, store, jobs, layers, facts,
                                               scanner, wiki, forgetter}};
    ForgetService forgetting{{home,
                              clock,
                              shutdown,
                              options.lasting,
                              events,
                              store,
                              jobs,
                              embedding,
                              agents,
                              workspace,
                              notes,
                              learner,
                              forgetter,
                              remask,
                              {clock, store, index, layers, workspace, scanner, notes, wiki, curator}},
                             backups};
    HookService hooks{{home, clock, events, settings, store, index, layers, recaller, notes, learner, recut, remask},
                      forgetting};
    SessionService sessions{SessionService::Parts{home, clock, events, store, indexes, recaller, scanner}};
    ImportService imports{{home, clock, events, store, jobs, index, layers, agents, scanner, wiki, recut}, forgetting};
    BrowseService browse{BrowseService::Parts{store, index, indexes, traces, recaller}};
    EmbeddingService embeddingService{EmbeddingService::Parts{shutdown, settings, embedding}};
    FactService factService{FactService::Parts{clock, indexes, facts}};
    FactBrowser factBrowser{FactBrowser::Parts{store, facts}};
    FactCurator factCurator{FactCurator::Parts{store, facts, entries}};
    ProjectService projects{ProjectService::Parts{events, store}};
    FabricService fabric{
        FabricService::Parts{clock, shutdown, settings, store, indexes, recaller, scanner, entries, telemetry, notes}};
    FabricBrowser fabricBrowser{FabricBrowser::Parts{store, scanner, entries}};
    TrainingService training{TrainingService::Parts{home, clock, shutdown, settings, store, agents, scanner}};
    WikiService wikiService{WikiService::Parts{clock, store, indexes, wiki}};
    WikiEditor wikiEditor{WikiEditor::Parts{home, clock, store, wiki}};
    CurationService curation{CurationService::Parts{events, settings, store, wiki, curator}};
    LearningService learning{LearningService::Parts{clock, shutdown, events, settings, store, agents, learner}};
    WorkspaceService workspaceService{WorkspaceService::Parts{settings, store, agents, recaller, workspace, learner}};
    HealthService health{{home, options.loadIndex, events, settings, store, jobs, index, embedding, agents, workspace,
                          scanner, notes, wiki, curator, learner},
                         hooks};
    DoctorService doctor{
        {home, clock, events, settings, store, index, recaller, agents}, health, embeddingService, learning};
    UpkeepService upkeepService{UpkeepService::Parts{shutdown, store, facts, upkeep, schedule}};
    SteeringService steering{SteeringService::Parts{clock, events, store, indexes, recaller, factCurator}};
    PathWatch paths{[this] { return governingPaths(); }, [this] { pollAll(); }};
};

Services::Root::Root(CoreOptions chosen, std::unique_ptr<Store> opened)
    : options(std::move(chosen)), ownedStore(std::move(opened))
{
    layers.add(std::make_unique<SessionLayer>([this](const Scope &scope) {
        return scanner.folders().folder(scope == Scope() ? Place::Home : Place::Private);
    }));
    layers.add(std::make_unique<FactLayer>(factService, factBrowser));
    layers.add(std::make_unique<FabricLayer>(fabric, training, settings, scanner, notes, telemetry));
    layers.add(std::make_unique<WikiLayer>(wikiService, curation, wiki));
    layers.add(std::make_unique<WorkspaceLayer>(workspace));
    for (const LayerType &type : registeredLayers())
        layers.add(type.make({store, index, settings, clock}));
    const auto toolsFor = [this](ToolNeeds needs) {
        needs.fabric = needs.fabric || store.read([](Database &db) { return toolNeeds(db, true); }).valueOr({}).fabric;
        return listTools(settings, {needs});
    };
    agents.addRegistered({home, store, jobs, index, settings, workspace, wiki, events, clock, toolsFor});
}

Services::Root::~Root()
{
    paths.stop();
    store.setListener({});
    for (const auto &agent : agents.all())
        agent->stop();
    schedule.stop();
    curator.stop();
    learner.stop();
    jobs.stop();
    for (const auto &layer : layers.all())
        layer->stop();
}

std::vector<Schedule::Entry> Services::Root::recurringJobs()
{
    constexpr double idleSeconds = 15 * 60;
    const auto everyDays = [this](double days) {
        return [this, days] { return settings.flag(setting::upkeep) ? days * secondsPerDay : 0; };
    };
    const auto isTimeToReflect = [this](Database &db) {
        const LastActivity last = lastActivity(db);
        return clock() - std::max(last.capture, last.recall) >= idleSeconds && upkeep.mayReflect(db);
    };
    return {
        {Backup::job, [this] { return static_cast<double>(settings.integer(setting::backupDays)) * secondsPerDay; }},
        {upkeepTaskNames[UpkeepTask::Decay], everyDays(7)},
        {upkeepTaskNames[UpkeepTask::Dedup], everyDays(30)},
        {upkeepTaskNames[UpkeepTask::Reflect], everyDays(1.0 / 24), isTimeToReflect}};
}

void Services::Root::start()
{
    if (options.loadIndex) {
        index.startLoading();
        embedding.start(options.lasting);
    }
    for (const auto changed : {&CoreEvents::wikiChanged, &CoreEvents::factsChanged})
        QObject::connect(&events, changed, [this] { curator.noteChange(); });
    // Many kinds of write leave work for these two.
    store.setListener([this] {
        learner.poll();
        notes.poll();
    });
    for (const auto &layer : layers.all())
        layer->start();
    for (const auto &layer : layers.all()) {
        if (options.loadIndex && !options.lasting) // a command would be over before the files were read
            layer->catchUp();
    }
    curator.start(options.lasting);
    learner.start(options.lasting);
    tick();
    jobs.start();
    paths.start();
    if (options.lasting)
        schedule.start([this] { tick(); });
    for (const auto &agent : agents.all()) {
        agent->refresh();
        if (options.lasting)
            agent->start();
    }
}

// What the background tasks go by, and other programs change.
QStringList Services::Root::governingPaths()
{
    const Vault vault = wiki.vault();
    return scanner.folders().all() << home.settingsPath() << home.keysPath() << vault.path(rawFolder)
                                   << vault.path(Exclusions::obsidianSettings);
}

void Services::Root::pollAll()
{
    embedding.poll();
    scanner.poll();
    wiki.poll();
    learner.poll();
    notes.poll();
    curator.poll();
    emit events.settingsMayHaveChanged();
}

// A failure here, as on a full disk, must not keep recall from going on. It is tried again at the next tick.
void Services::Root::tick()
{
    const double now = clock();
    if (!store.read([&](Database &db) { return isActiveDay(db, now); }).valueOr(true))
        std::ignore = store.write(Priority::Bulk, [&](Database &db) { noteActiveDay(db, now); });
    std::ignore = recut.queueIfDue();
    std::ignore = remask.queueIfDue();
    std::ignore = steering.catchUp();
    if (const auto done = forgetting.catchUp(); !done)
        qWarning("%s", qPrintable(done.error().message));
}

Services::Services(std::unique_ptr<Root> root)
    : m_root(std::move(root)),
      m_parts(m_root->backups, m_root->forgetting, m_root->hooks, m_root->sessions, m_root->imports, m_root->browse,
              m_root->embeddingService, m_root->factService, m_root->factBrowser, m_root->factCurator, m_root->projects,
              m_root->fabric, m_root->fabricBrowser, m_root->training, m_root->wikiService, m_root->wikiEditor,
              m_root->curation, m_root->learning, m_root->workspaceService, m_root->health, m_root->doctor,
              m_root->upkeepService, m_root->steering, m_root->traces, m_root->settings, m_root->events, m_root->home,
              m_root->layers, m_root->agents, m_root->store, m_root->indexes, m_root->forgetter, m_root->remask)
{}

Services::~Services() = default;

Result<std::unique_ptr<Services>> Services::openIdle(CoreOptions options, std::unique_ptr<Store> store)
{
    std::unique_ptr<Services> services(new Services(std::make_unique<Root>(std::move(options), std::move(store))));
    Result<> ready = services->m_root->index.checkAnalyzer();
    if (ready && !registeredLayers().empty()) {
        ready = services->store().write(Priority::Hook, [&](Database &db) {
            for (const auto &layer : services->layers().all())
                layer->prepare(db);
        });
    }
    return ready ? Result(std::move(services)) : ready.error();
}

namespace {

Result<std::unique_ptr<Services>> openHome(CoreOptions options)
{
    const Result<> made = options.home.create();
    auto store =
        made ? openHomeStore(options.home, Settings(options.home).integer(setting::backupsKept), options.clock())
             : made.error();
    return store ? Services::openIdle(std::move(options), std::move(*store)) : store.error();
}

} // namespace

Result<std::unique_ptr<Services>> Services::open(CoreOptions options)
{
    auto services = openHome(std::move(options));
    if (!services)
        return services;
    Root &root = *(*services)->m_root;
    std::ignore = root.settings.bindKeys(); // a read-only disk must not keep recall from starting
    // Before anything is served, since a backup may have been restored.
    if (const auto swept = root.forgetter.sweep(); !swept)
        return swept.error();
    if (const auto cleaned = root.doctor.cleanUp(); !cleaned)
        return cleaned.error();
    root.start();
    return services;
}

Result<> Services::sweep(const Home &home)
{
    const auto services = openHome({home, systemTime, false, false});
    const auto hadAny = services ? (*services)->forgetter().sweep() : services.error();
    if (!hadAny)
        return hadAny.error();
    return *hadAny ? (*services)->forgetter().scrub([] { return false; }) : Result<>();
}

Result<Status> Services::status() const
{
    return health().status();
}

void Services::interrupt()
{
    m_root->stopping = true;
}

Result<> Services::runJob(const QString &name)
{
    if (name == Learner::job)
        return m_root->health.retryLearning();
    if (name == Curator::job)
        return m_root->curator.runNow();
    if (name == u"rescan") {
        for (const auto &layer : layers().all())
            layer->rescan();
        return {};
    }
    if (name == PassageIndex::reindexJob) {
        m_root->embedding.rebuild();
    } else if (name != Backup::job && !upkeepTaskNames.find(name)) {
        const QStringList known = upkeepTaskNames.all() + QStringList{Backup::job, Curator::job, Learner::job,
                                                                      PassageIndex::reindexJob, "rescan"};
        return invalidInput(
            QObject::tr("This version has no job named \"%1\". It has: %2.").arg(name, known.join(", ")));
    }
    const auto queued = m_root->jobs.enqueue(name);
    return queued ? Result<>() : queued.error();
}

} // namespace mos
