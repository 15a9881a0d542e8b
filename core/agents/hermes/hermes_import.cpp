#include "agents/hermes/hermes_host.h"

#include "agents/hermes/export_file.h"
#include "agents/hermes/fact_import.h"
#include "agents/hermes/hermes_config.h"
#include "agents/hermes/state_db.h"
#include "layers/sessions/import_run.h"
#include "memory/core_events.h"
#include "store/outside_copies.h"

#include <QFileInfo>

// The part of HermesHost that reads its history and its holographic facts.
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

bool HermesHost::hasHistoryAt(const QString &path) const
{
    return QFileInfo::exists(path + "/state.db");
}

Result<StartedImport> HermesHost::startImport(const QString &path, const QString &profile)
{
    const QFileInfo given(path);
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
    auto started = m_parts.store.write(Priority::Hook, [&](Database &db) {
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
            m_parts.jobs.enqueue(db, importJob,
                                 {{"agent", name()}, {"path", file}, {"facts", facts}, {"profile", chosen}}),
            file, chosen};
    });
    m_parts.jobs.wake();
    emit m_parts.events.importQueued();
    return started;
}

Result<> HermesHost::runImport(RunningJob &job)
{
    const QJsonObject &payload = job.job().payload;
    const QString path = payload["facts"].toString();
    const bool historyIsIn = payload["path"] == path || job.job().progress.contains(u"fact_cursor");
    if (auto done = historyIsIn ? Result<>() : readHistory(job); !done || path.isEmpty())
        return done;

    const auto file = FactStoreFile::open(path);
    if (!file || !*file)
        return invalidInput(file ? QObject::tr("%1 is not a fact store.").arg(path) : file.error().message);
    const auto saved = m_parts.jobs.find(job.job().id);
    if (!saved)
        return saved.error();
    const QString profile = payload["profile"].toString();
    auto done = importFacts(**file, {profile.isEmpty() ? defaultProfile : profile}, m_parts.index, job, saved->progress,
                            m_parts.clock);
    emit m_parts.events.factsChanged();
    return done;
}

Result<> HermesHost::readHistory(RunningJob &job)
{
    const auto homes = m_parts.store.read(knownHomes);
    if (!homes)
        return homes.error();
    const QString profile = job.job().payload["profile"].toString();
    const auto source = openHistory(job.job().payload["path"].toString(), [&](const QString &hermesProfile) {
        return profile.isEmpty() ? profileOfHermesProfile(*homes, hermesProfile) : profile;
    });
    if (!source)
        return source.error();
    auto done = ImportRun(m_parts.store, m_parts.index, job, m_parts.clock, [this] {
                    emit m_parts.events.sessionsChanged();
                }).run(**source);
    const PluginInstall install = pluginIn(QFileInfo(job.job().payload["path"].toString()).path());
    if (done && install.pointsAtOurHome())
        QFile::remove(install.spoolFullNotice());
    return done;
}

} // namespace mos
