#include "api/services/import_service.h"

#include "agents/agent_registry.h"
#include "api/services/forget_service.h"
#include "automation/backup/backup.h"
#include "automation/backup/ledger.h"
#include "automation/transfer/export_reader.h"
#include "automation/transfer/memory_import.h"
#include "automation/upkeep/recut.h"
#include "base/files.h"
#include "base/home.h"
#include "layers/fabric/fabric_import.h"
#include "layers/fabric/records/scanner.h"
#include "layers/sessions/records/history_source.h"
#include "layers/wiki/records/vault_scanner.h"
#include "memory/core_events.h"
#include "memory/export_format.h"
#include "memory/layer_registry.h"
#include "search/passage_index.h"
#include "store/job_queue.h"
#include "store/outside_copies.h"
#include "store/store.h"

#include <QFileInfo>

namespace mos {

ImportService::ImportService(const Parts &parts, ForgetService &forgetting) : m_parts(parts), m_forgetting(forgetting)
{
    parts.jobs.setHandler(importJob, [this](RunningJob &job) {
        Result<> done = run(job);
        if (done)
            done = m_forgetting.forgetUnwantedTurns();
        if (done)
            done = m_forgetting.maskStoredSecrets({.shouldStop = [&] { return job.shouldStop(); }});
        if (done)
            done = m_parts.recut.queueIfDue();
        return done ? saveLedger(m_parts.store, m_parts.home) : done;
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
    const auto &agents = m_parts.agents.all();
    const auto owner =
        std::ranges::find_if(agents, [&](const auto &agent) { return agent->hasHistoryAt(given.filePath()); });
    if (owner == agents.end() && given.isDir() && looksLikeFabric(given.filePath()))
        return startWhole(given.filePath(), "fabric");
    if (agents.empty())
        return invalidInput(QObject::tr("%1 is neither an export of Memory OS nor a fabric.").arg(given.filePath()));
    // If it is nobody's, the first says what it lacks.
    return (owner == agents.end() ? agents.front() : *owner)->startImport(given.filePath(), profile);
}

Result<StartedImport> ImportService::startWhole(const QString &path, const char *kind)
{
    auto started = m_parts.store.write(Priority::Hook, [&](Database &db) {
        if (!m_parts.scanner.folders().all().contains(path))
            noteOutsideCopy(db, path);
        if (QLatin1StringView(kind) == "fabric")
            db.run("INSERT OR IGNORE INTO meta VALUES ('imported_fabric', 1)");
        return StartedImport{m_parts.jobs.enqueue(db, importJob, {{"path", path}, {kind, true}}), path, {}};
    });
    m_parts.jobs.wake();
    emit m_parts.events.importQueued();
    return started;
}

Result<std::vector<StartedImport>> ImportService::pending()
{
    return m_parts.store.read([](Database &db) {
        std::vector<StartedImport> imports;
        for (const Job &job : JobQueue::pending(db, importJob))
            imports.push_back({job.id, job.payload["path"].toString(), job.payload["profile"].toString()});
        return imports;
    });
}

Result<ImportProgress> ImportService::progress(qint64 id)
{
    const auto job = m_parts.jobs.find(id);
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
    return known ? m_parts.jobs.cancel(id) : known.error();
}

Result<> ImportService::run(RunningJob &job)
{
    const QJsonObject &payload = job.job().payload;
    if (payload["memory"].toBool()) {
        auto done = importMemory(payload["path"].toString(),
                                 {m_parts.index, m_parts.layers, m_parts.wiki.vault().root(), m_parts.clock}, job);
        emit m_parts.events.sessionsChanged();
        emit m_parts.events.factsChanged();
        return done;
    }
    if (payload["fabric"].toBool())
        return importFabric(payload["path"].toString(), m_parts.scanner, m_parts.store, job, m_parts.clock);
    // A job that version 0.1 left names none.
    const auto &agents = m_parts.agents.all();
    AgentHost *agent = payload.contains(u"agent") || agents.empty() ? m_parts.agents.named(payload["agent"].toString())
                                                                    : agents.front().get();
    return agent ? agent->runImport(job) : invalidInput(QObject::tr("This program cannot read that agent's history."));
}

} // namespace mos
