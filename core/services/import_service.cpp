#include "services/import_service.h"

#include "backup/backup.h"
#include "backup/ledger.h"
#include "base/files.h"
#include "hermes/export_file.h"
#include "hermes/homes.h"
#include "hermes/state_db.h"
#include "services/core.h"
#include "services/forget_service.h"
#include "store/outside_copies.h"
#include "transfer/export_format.h"
#include "transfer/export_reader.h"
#include "transfer/fabric_import.h"
#include "transfer/fact_import.h"
#include "transfer/import_run.h"
#include "transfer/memory_import.h"

#include <QFileInfo>

namespace mos {
namespace {

Result<std::unique_ptr<HistorySource>> openHistory(const QString &path, const ProfileChooser &profileFor)
{
    const QFileInfo file(path);
    if (!file.exists())
        return notFound(QObject::tr("%1 does not exist.").arg(path));
    if (!file.isFile())
        return invalidInput(QObject::tr("%1 is not a file. Save the export to a file first.").arg(path));
    auto database = StateDb::open(path, profileFor);
    if (!database)
        return invalidInput(database.error().message);
    if (*database)
        return std::unique_ptr<HistorySource>(std::move(*database));
    auto exported = ExportFile::open(path, profileFor);
    if (!exported)
        return exported.error();
    return std::unique_ptr<HistorySource>(std::move(*exported));
}

bool isFactStore(const QString &path)
{
    const auto file = QFileInfo(path).isFile() ? FactStoreFile::open(path) : std::unique_ptr<FactStoreFile>();
    return file && *file;
}

} // namespace

ImportService::ImportService(Core &core, ForgetService &forgetting) : m_core(core), m_forgetting(forgetting)
{
    core.jobs.setHandler(importJob, [this](RunningJob &job) {
        Result<> done = run(job);
        if (done)
            done = m_forgetting.forgetUnwantedTurns();
        if (done)
            done = m_forgetting.maskStoredSecrets({.shouldStop = [&] { return job.shouldStop(); }});
        if (done)
            done = m_core.recut.queueIfDue();
        return done ? saveLedger(m_core.store, m_core.options.plugin.home) : done;
    });
}

Result<StartedImport> ImportService::start(const QString &path, const QString &profile)
{
    const QFileInfo given(canonicalPath(path));
    if (const QString own = given.filePath() + (given.isDir() ? '/' + exported::fileName : QString());
        ExportReader::recognises(own)) {
        if (!profile.isEmpty())
            return invalidInput(
                QObject::tr("An export of Memory OS has its own profiles, so none can be chosen for it."));
        const auto header = ExportReader(own).open();
        return header ? startWhole(own, "memory") : header.error();
    }
    if (Backup::read(given.filePath()))
        return invalidInput(QObject::tr("%1 is a backup, which is restored, not imported.").arg(given.filePath()));
    if (given.isDir() && !QFileInfo::exists(given.filePath() + "/state.db") && looksLikeFabric(given.filePath()))
        return startWhole(given.filePath(), "fabric");
    const QString history = given.isDir() ? given.filePath() + "/state.db" : given.filePath();
    const QString store = given.isDir() ? factStoreOf(given.filePath()) : history;
    // One in a home that cannot be read is reported by the job, after the history is in.
    const QString facts = (given.isDir() ? QFileInfo::exists(store) : isFactStore(store)) ? store : QString();
    const QString file = facts.isEmpty() || QFileInfo::exists(history) ? history : facts;
    if (given.isDir() && !QFileInfo::exists(file)) {
        return invalidInput(
            (looksLikeHermesHome(given.filePath())
                 ? QObject::tr("%1 has no state.db yet, so there is no history to import.")
                 : QObject::tr("%1 is a folder, but not a Hermes home or a fabric: it has no state.db and no entries."))
                .arg(given.filePath()));
    }
    if (const auto source = file == facts ? std::unique_ptr<HistorySource>() : openHistory(file, {}); !source)
        return source.error();

    const QString folder = given.isDir() ? given.filePath() : given.path();
    auto started = m_core.store.write(Priority::Hook, [&](Database &db) {
        // A state.db that was copied somewhere on its own is not another Hermes.
        const bool isKnown = std::ranges::count(knownHomes(db), folder, &KnownHome::path) > 0;
        const bool isHome = given.isDir() || ((file.endsWith("/state.db") || file.endsWith("/memory_store.db")) &&
                                              (isKnown || QFileInfo::exists(folder + "/config.yaml")));
        const QString chosen = profile.isEmpty() && isHome ? profileOfHome(db, folder, false) : profile;
        if (isHome && !isKnown)
            rememberHome(db, folder, chosen);
        noteOutsideCopy(db, file);
        noteOutsideCopy(db, facts);
        return StartedImport{
            m_core.jobs.enqueue(db, importJob, {{"path", file}, {"facts", facts}, {"profile", chosen}}), file, chosen};
    });
    m_core.jobs.wake();
    emit m_core.events.importQueued();
    return started;
}

Result<StartedImport> ImportService::startWhole(const QString &path, const char *kind)
{
    auto started = m_core.store.write(Priority::Hook, [&](Database &db) {
        if (!m_core.scanner.folders().all().contains(path))
            noteOutsideCopy(db, path);
        return StartedImport{m_core.jobs.enqueue(db, importJob, {{"path", path}, {kind, true}}), path, {}};
    });
    m_core.jobs.wake();
    emit m_core.events.importQueued();
    return started;
}

Result<std::vector<StartedImport>> ImportService::pending()
{
    return m_core.store.read([](Database &db) {
        std::vector<StartedImport> imports;
        for (const Job &job : JobQueue::pending(db, importJob))
            imports.push_back({job.id, job.payload["path"].toString(), job.payload["profile"].toString()});
        return imports;
    });
}

Result<ImportProgress> ImportService::progress(qint64 id)
{
    const auto job = m_core.jobs.find(id);
    if (!job || job->kind != importJob)
        return job ? notFound(QObject::tr("Job %1 is not an import.").arg(id)) : job.error();
    ImportProgress progress = ImportProgress::fromJson(job->progress);
    progress.state = job->state;
    progress.error = job->error;
    return progress;
}

Result<> ImportService::cancel(qint64 id)
{
    const auto known = progress(id);
    return known ? m_core.jobs.cancel(id) : known.error();
}

Result<> ImportService::run(RunningJob &job)
{
    const QJsonObject &payload = job.job().payload;
    if (payload["memory"].toBool()) {
        auto done =
            importMemory(payload["path"].toString(),
                         {m_core.index, m_core.scanner, m_core.wiki, m_core.workspace, m_core.options.clock}, job);
        emit m_core.events.sessionsChanged();
        emit m_core.events.factsChanged();
        return done;
    }
    if (payload["fabric"].toBool())
        return importFabric(payload["path"].toString(), m_core.scanner, m_core.store, job, m_core.options.clock);
    const QString path = payload["facts"].toString();
    const bool historyIsIn = payload["path"] == path || job.job().progress.contains(u"fact_cursor");
    if (auto done = historyIsIn ? Result<>() : readHistory(job); !done || path.isEmpty())
        return done;

    const auto file = FactStoreFile::open(path);
    if (!file || !*file)
        return invalidInput(file ? QObject::tr("%1 is not a fact store.").arg(path) : file.error().message);
    const auto saved = m_core.jobs.find(job.job().id);
    if (!saved)
        return saved.error();
    const QString profile = payload["profile"].toString();
    auto done = importFacts(**file, {profile.isEmpty() ? defaultProfile : profile}, m_core.index, job, saved->progress,
                            m_core.options.clock);
    emit m_core.events.factsChanged();
    return done;
}

Result<> ImportService::readHistory(RunningJob &job)
{
    const auto homes = m_core.store.read(knownHomes);
    if (!homes)
        return homes.error();
    const QString profile = job.job().payload["profile"].toString();
    const auto source = openHistory(job.job().payload["path"].toString(), [&](const QString &hermesProfile) {
        return profile.isEmpty() ? profileOfHermesProfile(*homes, hermesProfile) : profile;
    });
    if (!source)
        return source.error();
    auto done = ImportRun(m_core.store, m_core.index, job, m_core.options.clock, [this] {
                    emit m_core.events.sessionsChanged();
                }).run(**source);
    const PluginInstall install(QFileInfo(job.job().payload["path"].toString()).path(), m_core.options.plugin);
    if (done && install.pointsAtOurHome())
        QFile::remove(install.spoolFullNotice());
    return done;
}

} // namespace mos
