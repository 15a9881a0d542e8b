#include "services/health_service.h"

#include "backup/home_store.h"
#include "base/text_file.h"
#include "fabric/entry_queries.h"
#include "facts/fact_reader.h"
#include "services/core.h"
#include "services/hook_service.h"
#include "sessions/pauses.h"
#include "sessions/writing_language.h"
#include "store/scopes.h"
#include "wiki/page_table.h"

#include <QDir>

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

} // namespace

Result<Status> HealthService::status()
{
    auto status = readStatus();
    const auto damage = m_core.store.damage();
    if (!damage)
        return status;
    const std::scoped_lock lock(m_mutex);
    if (m_damageRemedy.isEmpty()) // finding a good backup reads it
        m_damageRemedy = remedyForDamage(m_core.options.plugin.home);
    Status shown = status.valueOr({});
    shown.problems = {{Problem::Kind::Damage, damage->message, m_damageRemedy}};
    shown.jobs.pending = 0;
    return shown;
}

Result<Status> HealthService::readStatus()
{
    // In the order in which work is handed on, so that none is missed on its way from one to the next.
    const PassageIndex::State index = m_core.index.state();
    LearningStatus learning;
    bool notesAreDue = false;
    const auto jobs = m_core.store.read([&](Database &db) {
        learning = m_core.learner.status(db);
        notesAreDue = m_core.notes.isDue(db);
        return m_core.jobs.counts(db);
    });
    const Curator::Status curation = m_core.curator.status();
    const bool filesAreDue =
        notesAreDue || curation.isRunning || m_core.scanner.follower().isBusy() || m_core.wiki.follower().isBusy();
    const auto embedding = jobs ? m_core.embedding.status() : jobs.error();
    if (!embedding)
        return embedding.error();
    return m_core.store.read([&](Database &db) {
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
        report(Problem::Kind::Capture, m_hooks.captureError(),
               QObject::tr("Check the free space and permissions of %1. Hermes keeps its turns and sends them again.")
                   .arg(m_core.options.plugin.home.path()));
        report(Problem::Kind::Settings, m_core.settings.problem(),
               QObject::tr("Until it is mended, the default or the last good value is used."));
        if (m_core.options.loadIndex && !status.index.loading) {
            report(Problem::Kind::Index, status.index.reason,
                   QObject::tr("Search still works, more slowly. It is tried again by itself."));
        }
        if (embedding->trouble != EmbeddingStatus::Trouble::None)
            report(Problem::Kind::QueryEmbedding, embedding->reason, remedyFor(embedding->trouble));
        if (const auto refused = static_cast<int>(embedding->passages.refused); refused > 0) {
            report(Problem::Kind::QueryEmbedding,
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
        report(Problem::Kind::Wiki, m_core.wiki.error(), QObject::tr("Its pages are recalled as they last were."));
        report(Problem::Kind::Wiki, curation.error == learning.error ? QString() : curation.error,
               QObject::tr("The wiki's curation is tried again later, or at once with Curate Now on its page."));
        const QString jobError = status.jobs.lastError == learning.error ? QString() : status.jobs.lastError;
        if (status.jobs.failed > 0)
            report(Problem::Kind::FailedJobs, jobError,
                   QObject::tr("A background job gave up. Mend the cause, then retry it."));
        else
            report(Problem::Kind::RetryingJobs, jobError, QObject::tr("The job will be tried again shortly."));
        for (const KnownHome &home : knownHomes(db)) {
            if (home.connected)
                checkAgent(home, status);
        }
        return status;
    });
}

const CatalogModel *HealthService::suggestedModel(Database &db, const Status &status)
{
    const Settings &settings = m_core.settings;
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
    const QString scanError = m_core.scanner.error();
    if (const QString error = scanError.isEmpty() ? m_core.notes.error() : scanError; !error.isEmpty())
        status.problems.push_back(
            {Problem::Kind::Fabric, error,
             QObject::tr("Entries are recalled as they last were, and notes are written once it works again.")});
    std::vector<FileProblem> files = m_core.scanner.skipped();
    const FabricFolders folders = m_core.scanner.folders();
    for (const FabricEntry &entry : entriesWithProblem(db, allScopeIds(db)))
        files.push_back({folders.path(entry.file), entry.problem});
    if (!files.empty())
        status.problems.push_back(
            {Problem::Kind::Fabric,
             QObject::tr("%Ln file(s) in the fabric cannot be read as an entry.", nullptr,
                         static_cast<int>(files.size())) +
                 ' ' + files.front().path + ": " + files.front().what,
             QObject::tr(
                 "Such files are left as they are, and text is still found. The Fabric page's report lists them.")});
}

void HealthService::checkTextFiles(Database &db, Status &status) const
{
    const QString remedy = QObject::tr("Until then it is left as it is, and no agent is given it.");
    if (const std::vector<FileProblem> pages = m_core.wiki.unreadable(); !pages.empty())
        status.problems.push_back(
            {Problem::Kind::Wiki,
             QObject::tr("%Ln page(s) of the wiki cannot be read.", nullptr, static_cast<int>(pages.size())) + ' ' +
                 pages.front().path + ": " + pages.front().what,
             remedy});
    QStringList errors;
    for (const QString &profile : knownProfiles(db) + QStringList{defaultProfile}) {
        for (const WorkspaceFile file : {WorkspaceFile::Creative, WorkspaceFile::GroundTruth}) {
            if (const auto stored = m_core.workspace.read(profile, file); !stored)
                errors << stored.error().message;
        }
    }
    errors.removeDuplicates();
    errors.removeAll(status.learning.creativeError);
    for (const QString &error : std::as_const(errors))
        status.problems.push_back({Problem::Kind::Workspace, error, remedy});
}

void HealthService::checkAgent(const KnownHome &home, Status &status) const
{
    const PluginInstall install(home.path, m_core.options.plugin);
    if (install.isActive()) {
        status.agents.push_back(home);
    } else if (QFileInfo::exists(home.path)) {
        status.problems.push_back(
            {Problem::Kind::Connection,
             QObject::tr("The Hermes in %1 no longer uses this memory: its plugin or its memory.provider was changed.")
                 .arg(home.path),
             QObject::tr("Connect it again, or disconnect it if that was meant.")});
    }
    const auto countTurns = [](const QString &folder) {
        return QDir(folder).entryList({"*.json"}, QDir::Files, QDir::Unsorted).size();
    };
    status.spooledTurns += countTurns(install.spoolFolder());
    for (const QString &notice : {install.spoolNearlyFullNotice(), install.spoolFullNotice()}) {
        if (const QString warning = legibleTextIn(notice).simplified(); !warning.isEmpty())
            status.problems.push_back({Problem::Kind::Spool, warning, {}});
    }
    const QString setAside = install.spoolFolder() + "/set-aside";
    if (const auto count = static_cast<int>(countTurns(setAside)); count > 0) {
        status.problems.push_back(
            {Problem::Kind::Spool, QObject::tr("%Ln spooled turn(s) could not be stored.", nullptr, count),
             QObject::tr("Import %1 to get them from Hermes's history, then delete %2.").arg(home.path, setAside)});
    }
}

Result<std::map<QDate, DayActivity>> HealthService::activity(double since)
{
    return m_core.store.read([&](Database &db) {
        const auto dayOf = [](qint64 quarter) {
            return QDateTime::fromSecsSinceEpoch(quarter * secondsPerQuarter).date();
        };
        std::map<QDate, DayActivity> days;
        for (const auto &[quarter, count] : turnsByQuarter(db, since))
            days[dayOf(quarter)].turns += count;
        for (const auto &[quarter, count] : injectionsByQuarter(db, since))
            days[dayOf(quarter)].injections += count;
        return days;
    });
}

Result<> HealthService::retryFailedJobs(qint64 id)
{
    auto queued = m_core.jobs.retryFailed(id);
    emit m_core.events.importQueued();
    emit m_core.events.healthChanged();
    return queued;
}

Result<> HealthService::retryLearning()
{
    auto queued = m_core.learner.learnNow();
    emit m_core.events.healthChanged();
    return queued;
}

Result<> HealthService::dismissFailedJobs(qint64 id)
{
    auto dismissed = m_core.jobs.dismissFailed(id);
    emit m_core.events.healthChanged();
    return dismissed;
}

} // namespace mos
