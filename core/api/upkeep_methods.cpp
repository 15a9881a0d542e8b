#include "api/method.h"
#include "api/services/backup_service.h"
#include "api/services/doctor_service.h"
#include "api/services/health_service.h"
#include "api/services/hook_service.h"
#include "api/services/upkeep_service.h"

namespace mos {

namespace {

int listLimitOf(Call &call)
{
    return static_cast<int>(call.params.integer("limit", 1, 100'000).value_or(100));
}

QJsonObject findingJson(const Finding &finding)
{
    QJsonObject object{{"action", findingActionNames[finding.action]},
                       {"source", sourceName(finding.source)},
                       {"id", finding.id},
                       {"text", finding.text},
                       {"score", finding.score}};
    if (finding.otherId != 0) {
        object["other_id"] = finding.otherId;
        object["other_text"] = finding.otherText;
    }
    return object;
}

Reply runUpkeep(Call &call)
{
    call.params.requiredText("name");
    const UpkeepTask task = upkeepTaskNames.read(call.params.choice("name", upkeepTaskNames.all()));
    const bool dryRun = call.params.flag("dry_run");
    const auto report = call.params ? call.services.upkeep().run(task, dryRun) : call.params.error();
    if (!report)
        return report.error();
    return QJsonObject{{"name", upkeepTaskNames[task]}, {"dry_run", dryRun},
                       {"examined", report->examined},  {"compared", report->compared},
                       {"change_id", report->changeId}, {"items", toJsonArray(report->findings, findingJson)}};
}

Reply listArchive(Call &call)
{
    const int limit = listLimitOf(call);
    const auto items = call.params ? call.services.upkeep().archive(limit) : call.params.error();
    if (!items)
        return items.error();
    return QJsonObject{{"items", toJsonArray(*items, [](const ArchivedItem &item) {
                            return QJsonObject{{"source", sourceName(item.source)},
                                               {"id", item.id},
                                               {"text", item.text},
                                               {"timestamp", item.time}};
                        })}};
}

template <bool archived>
Reply setArchived(Call &call)
{
    const Source source = sourceNamed(call.params.choice("source", {"facts", "fabric"})).value_or(factSource);
    const qint64 id = call.params.requiredInteger("id", 1);
    return changeReply(call.params ? call.services.upkeep().setArchived(source, id, archived) : call.params.error());
}

Reply pinFact(Call &call)
{
    const qint64 id = call.params.requiredInteger("fact_id", 1);
    const bool pinned = !call.params.has("pinned") || call.params.flag("pinned");
    return changeReply(call.params ? call.services.upkeep().setPinned(id, pinned) : call.params.error());
}

Reply listJobs(Call &call)
{
    const int limit = listLimitOf(call);
    const auto overview = call.params ? call.services.upkeep().jobs(limit) : call.params.error();
    if (!overview)
        return overview.error();
    const auto jobJson = [](const Job &job) {
        return QJsonObject{{"job_id", job.id},         {"name", job.kind},   {"state", jobStateName(job.state)},
                           {"attempts", job.attempts}, {"error", job.error}, {"timestamp", job.time}};
    };
    const auto standingJson = [](const Schedule::Status &each) {
        return QJsonObject{{"name", each.job}, {"last_run", each.lastRun}, {"due", each.due}};
    };
    return QJsonObject{{"jobs", toJsonArray(overview->jobs, jobJson)},
                       {"schedule", toJsonArray(overview->schedule, standingJson)}};
}

template <Result<> (HealthService::*method)(qint64)>
Reply onFailedJobs(Call &call)
{
    const qint64 id = call.params.integer("job_id", 1).value_or(0);
    return emptyReply(call.params ? (call.services.health().*method)(id) : call.params.error());
}

Reply doctor(Call &call)
{
    const std::vector<Checkup> checkups = call.services.doctor().examine();
    return QJsonObject{{"ok", std::ranges::count(checkups, Checkup::Outcome::Failed, &Checkup::outcome) == 0},
                       {"checks", toJsonArray(checkups, [](const Checkup &each) {
                            return QJsonObject{{"name", each.name},
                                               {"title", each.title},
                                               {"result", checkupOutcomeNames[each.outcome]},
                                               {"detail", each.detail},
                                               {"remedy", each.remedy}};
                        })}};
}

template <bool paused>
Reply setPaused(Call &call)
{
    const QString session = call.params.has("session_id") ? call.params.identifier("session_id") : QString();
    if (call.params.has("session_id") && session.isEmpty())
        call.params.fail(QObject::tr("%1 is empty.").arg("session_id"));
    return emptyReply(call.params ? call.services.hooks().setPaused(session, paused) : call.params.error());
}

Reply createBackup(Call &call)
{
    const QString folder = call.params.has("folder") ? call.params.absolutePath("folder") : QString();
    const auto reason = call.params.flag("scheduled") ? Backup::Reason::Scheduled : Backup::Reason::Manual;
    const auto backup = call.params ? call.services.backups().backUp(folder, reason) : call.params.error();
    return backup ? Reply(backup->toJson()) : backup.error();
}

Reply listBackups(Call &call)
{
    return QJsonObject{{"backups", toJsonArray(call.services.backups().list(), std::mem_fn(&Backup::toJson))}};
}

Reply removeBackup(Call &call)
{
    const QString name = call.params.requiredText("name");
    return emptyReply(call.params ? call.services.backups().remove(name) : call.params.error());
}

Reply exportMemory(Call &call)
{
    const QString path = call.params.absolutePath("path");
    const auto report = call.params ? call.services.backups().exportTo(path) : call.params.error();
    if (!report)
        return report.error();
    return QJsonObject{{"file", report->file},   {"sessions", report->sessions}, {"messages", report->messages},
                       {"facts", report->facts}, {"entries", report->entries},   {"pages", report->pages}};
}

} // namespace

MethodTable upkeepMethods()
{
    return {{"upkeep.run", runUpkeep},
            {"archive.list", listArchive},
            {"archive.add", setArchived<true>},
            {"archive.restore", setArchived<false>},
            {"facts.pin", pinFact},
            {"jobs.list", listJobs},
            {"jobs.retry", onFailedJobs<&HealthService::retryFailedJobs>},
            {"jobs.dismiss", onFailedJobs<&HealthService::dismissFailedJobs>},
            {"doctor", doctor},
            {"capture.pause", setPaused<true>},
            {"capture.resume", setPaused<false>},
            {"backup.create", createBackup},
            {"backup.list", listBackups},
            {"backup.remove", removeBackup},
            {"export", exportMemory}};
}

} // namespace mos
