#include "api/services/health_service.h"

#include "agents/agent_registry.h"
#include "api/services/hook_service.h"
#include "automation/backup/home_store.h"
#include "automation/curation/curator.h"
#include "automation/learning/note_writer.h"
#include "base/home.h"
#include "base/settings.h"
#include "layers/fabric/records/entry_queries.h"
#include "layers/fabric/records/scanner.h"
#include "layers/facts/records/fact_reader.h"
#include "layers/sessions/records/pauses.h"
#include "layers/sessions/records/writing_language.h"
#include "layers/wiki/records/page_table.h"
#include "layers/wiki/records/vault_scanner.h"
#include "layers/workspace/records/workspace.h"
#include "memory/core_events.h"
#include "memory/projects.h"
#include "search/embedding_index.h"
#include "search/passage_index.h"
#include "store/job_queue.h"
#include "store/scopes.h"
#include "store/store.h"

namespace mos {

namespace {

QString remedyFor(EmbeddingStatus::Trouble trouble)
{
    using Trouble = EmbeddingStatus::Trouble;
    if (trouble == Trouble::Slowness)
        return QObject::tr(
            "Such prompts are answered by keyword. Raise recall.meaning_wait_ms, or use a quicker model.");
    if (trouble == Trouble::Backend)
        return QObject::tr("Recall is by keyword until the vector store is back, and then it catches up by itself.");
    return QObject::tr("Recall is by keyword until the model works, and nothing is lost. It is tried again by itself.");
}

QString remedyFor(const LearningStatus &learning)
{
    const auto waiting = static_cast<int>(learning.backlog.waiting + learning.backlog.failed);
    const QString kept = QObject::tr("Rules still learn, and %Ln message(s) will be read later.", nullptr, waiting);
    return (learning.paused || learning.backlog.failed > 0
                ? QObject::tr("Mend the cause and retry, in the window or with `memoryctl learn`.")
                : QObject::tr("It is tried again shortly.")) +
           ' ' + kept;
}

LevelInUse levelOf(const PassageIndex::State &keywords, const EmbeddingStatus &embedding)
{
    LevelInUse search =
        LevelInUse::of(keywords, embedding.usable ? Result<>() : Error{ErrorCode::Unavailable, embedding.reason});
    if (embedding.usable)
        search.reason = (search.reason + ' ' + embedding.reason).trimmed();
    return search;
}

std::map<qint64, int> tracedInjections(Database &db, double since, const OriginChoice &origin)
{
    const Projects projects(db, allScopeIds(db));
    std::map<qint64, int> counts;
    for (Rows rows = db.query("SELECT project, time FROM traces INDEXED BY traces_by_origin WHERE time >= ?1 AND "
                              "item_count > 0 AND (?2 IS NULL OR client = ?2)",
                              since, origin.client);
         rows.next();) {
        if (!origin.project || projects.labelOf(rows.text(0)) == origin.project)
            ++counts[quarterOf(rows.real(1))];
    }
    return counts;
}

} // namespace

Result<Status> HealthService::status()
{
    auto status = readStatus();
    const auto damage = m_parts.store.damage();
    if (!damage)
        return status;
    const std::scoped_lock lock(m_mutex);
    if (m_damageRemedy.isEmpty()) // finding a good backup reads it
        m_damageRemedy = remedyForDamage(m_parts.home);
    Status shown = status.valueOr({});
    shown.problems = {{Problem::Kind::Damage, damage->message, m_damageRemedy}};
    shown.jobs.pending = 0;
    return shown;
}

Result<Status> HealthService::readStatus()
{
    // In the order in which work is handed on, so that none is missed on its way from one to the next.
    const PassageIndex::State index = m_parts.index.state();
    const bool wasCurating = m_parts.curator.status().isRunning; // it may queue a job as it ends
    LearningStatus learning;
    bool notesAreDue = false;
    const auto jobs = m_parts.store.read([&](Database &db) {
        learning = m_parts.learner.status(db);
        notesAreDue = m_parts.notes.isDue(db);
        return m_parts.jobs.counts(db);
    });
    const Curator::Status curation = m_parts.curator.status();
    const bool filesAreDue =
        notesAreDue || wasCurating || curation.isRunning || m_parts.scanner.isBusy() || m_parts.wiki.isBusy();
    const auto embedding = jobs ? m_parts.embedding.status() : jobs.error();
    if (!embedding)
        return embedding.error();
    return m_parts.store.read([&](Database &db) {
        Status status{countSessions(db),
                      countPassages(db),
                      *jobs,
                      index,
                      *embedding,
                      levelOf(index, *embedding),
                      lastActivity(db),
                      learning,
                      countCurrentFacts(db),
                      std::ssize(doubtfulFactIds(db, allScopeIds(db))),
                      countEntries(db),
                      countPages(db)};
        status.jobs.pending +=
            (index.loading ? 1 : 0) + (embedding->busy ? 1 : 0) + (learning.isDue ? 1 : 0) + (filesAreDue ? 1 : 0);
        status.pausedSessions = pausedSessions(db);
        status.suggestedModel = suggestedModel(db, status);
        const auto report = [&](Problem::Kind kind, const QString &what, const QString &remedy) {
            if (!what.isEmpty())
                status.problems.push_back({kind, what, remedy});
        };
        report(
            Problem::Kind::Capture, m_hooks.captureError(),
            QObject::tr("Check the free space and permissions of %1. The agent keeps its turns and sends them again.")
                .arg(m_parts.home.path()));
        report(Problem::Kind::Settings, m_parts.settings.problem(),
               QObject::tr("Until it is mended, the default or the last good value is used."));
        if (m_parts.loadIndex && !status.index.loading) {
            report(Problem::Kind::Index, status.index.reason,
                   QObject::tr("Search still works, more slowly. It is tried again by itself."));
        }
        if (embedding->trouble != EmbeddingStatus::Trouble::None)
            report(Problem::Kind::Embedding, embedding->reason, remedyFor(embedding->trouble));
        if (const auto refused = static_cast<int>(embedding->passages.refused); refused > 0) {
            report(Problem::Kind::Embedding,
                   QObject::tr("The embedding model refused %Ln passage(s).", nullptr, refused),
                   QObject::tr("They are found by keyword, and are offered again at the next start."));
        }
        if (!learning.error.isEmpty())
            report(Problem::Kind::Learning, QObject::tr("Learning with %1: %2").arg(learning.model, learning.error),
                   remedyFor(learning));
        report(Problem::Kind::Workspace, learning.creativeError,
               QObject::tr("CREATIVE.md is brought up to date once it can be written."));
        checkFabric(db, status);
        checkTextFiles(db, status);
        report(Problem::Kind::Wiki, m_parts.wiki.error(), QObject::tr("Its pages are recalled as they last were."));
        report(Problem::Kind::Wiki, curation.error == learning.error ? QString() : curation.error,
               QObject::tr("The wiki's curation is tried again later, or at once with Curate Now on its page."));
        const QString jobError = status.jobs.lastError == learning.error ? QString() : status.jobs.lastError;
        if (status.jobs.failed > 0)
            report(Problem::Kind::FailedJobs, jobError,
                   QObject::tr("A background job gave up. Mend the cause, then retry it."));
        else
            report(Problem::Kind::RetryingJobs, jobError, QObject::tr("The job will be tried again shortly."));
        AgentHealth agents;
        for (const auto &agent : m_parts.agents.all())
            agent->checkHealth(db, agents);
        status.agents = agents.active;
        status.spooledTurns = agents.spooledTurns;
        std::ranges::move(agents.problems, std::back_inserter(status.problems));
        return status;
    });
}

const CatalogModel *HealthService::suggestedModel(Database &db, const Status &status)
{
    const Settings &settings = m_parts.settings;
    if (settings.text(setting::embeddingProvider) != u"builtin" ||
        findCatalogModel(settings.text(setting::embeddingModel)).valueOr(nullptr) != &modelCatalog().front())
        return nullptr;
    const std::scoped_lock lock(m_mutex);
    if (m_notEnglish.first != status.stored.messages)
        m_notEnglish = {status.stored.messages, muchIsNotEnglish(db)};
    return m_notEnglish.second ? findCatalogModel("multilingual").valueOr(nullptr) : nullptr;
}

void HealthService::checkFabric(Database &db, Status &status) const
{
    const QString scanError = m_parts.scanner.error();
    if (const QString error = scanError.isEmpty() ? m_parts.notes.error() : scanError; !error.isEmpty())
        status.problems.push_back(
            {Problem::Kind::Fabric, error,
             QObject::tr("Entries are recalled as they last were, and notes are written once it works again.")});
    std::vector<FileProblem> files = m_parts.scanner.skipped();
    const FabricFolders folders = m_parts.scanner.folders();
    for (const FabricEntry &entry : entriesWithProblem(db, allScopeIds(db)))
        files.push_back({folders.path(entry.file), entry.problem});
    if (!files.empty())
        status.problems.push_back({Problem::Kind::Fabric,
                                   QObject::tr("%Ln file(s) among the work notes cannot be read as an entry.", nullptr,
                                               static_cast<int>(files.size())) +
                                       ' ' + files.front().path + ": " + files.front().what,
                                   QObject::tr("Such files are left as they are, and text is still found. The Work "
                                               "Notes page's report lists them.")});
}

void HealthService::checkTextFiles(Database &db, Status &status) const
{
    const QString remedy = QObject::tr("Until then it is left as it is, and no agent is given it.");
    if (const std::vector<FileProblem> pages = m_parts.wiki.unreadable(); !pages.empty())
        status.problems.push_back(
            {Problem::Kind::Wiki,
             QObject::tr("%Ln page(s) of the wiki cannot be read.", nullptr, static_cast<int>(pages.size())) + ' ' +
                 pages.front().path + ": " + pages.front().what,
             remedy});
    QStringList errors;
    for (const QString &profile : knownProfiles(db) + QStringList{defaultProfile}) {
        for (const WorkspaceFile file : {WorkspaceFile::Creative, WorkspaceFile::GroundTruth}) {
            if (const auto stored = m_parts.workspace.read(profile, file); !stored)
                errors << stored.error().message;
        }
    }
    errors.removeDuplicates();
    errors.removeAll(status.learning.creativeError);
    for (const QString &error : std::as_const(errors))
        status.problems.push_back({Problem::Kind::Workspace, error, remedy});
}

Result<std::map<QDate, DayActivity>> HealthService::activity(double since, const OriginChoice &origin)
{
    return m_parts.store.read([&](Database &db) {
        const auto dayOf = [](qint64 quarter) {
            return QDateTime::fromSecsSinceEpoch(quarter * secondsPerQuarter).date();
        };
        std::map<QDate, DayActivity> days;
        for (const auto &[quarter, count] : turnsByQuarter(db, since, origin))
            days[dayOf(quarter)].turns += count;
        for (const auto &[quarter, count] :
             origin == OriginChoice() ? injectionsByQuarter(db, since) : tracedInjections(db, since, origin))
            days[dayOf(quarter)].injections += count;
        return days;
    });
}

Result<std::vector<AgentUse>> HealthService::agentUse(const OriginChoice &origin)
{
    constexpr int maxProjects = 5;
    return m_parts.store.read([&](Database &db) {
        std::vector<AgentUse> uses;
        for (const ClientUse &use : clientUse(db, origin))
            uses.push_back(
                {use, origin.project ? QStringList(*origin.project) : projectsOfClient(db, use.client, maxProjects)});
        return uses;
    });
}

Result<> HealthService::retryFailedJobs(qint64 id)
{
    auto queued = m_parts.jobs.retryFailed(id);
    emit m_parts.events.importQueued();
    emit m_parts.events.healthChanged();
    return queued;
}

Result<> HealthService::retryLearning()
{
    auto queued = m_parts.learner.learnNow();
    emit m_parts.events.healthChanged();
    return queued;
}

Result<> HealthService::dismissFailedJobs(qint64 id)
{
    auto dismissed = m_parts.jobs.dismissFailed(id);
    emit m_parts.events.healthChanged();
    return dismissed;
}

} // namespace mos
