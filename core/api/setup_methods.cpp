#include "agents/agent_registry.h"
#include "api/connection_keeper.h"
#include "api/method.h"
#include "api/services/embedding_service.h"
#include "api/services/health_service.h"
#include "api/services/import_service.h"
#include "api/services/session_service.h"
#include "base/version.h"
#include "layers/sessions/session_record.h"

#include <QCoreApplication>
#include <QDir>

namespace mos {
namespace {

QJsonObject embeddingJson(const EmbeddingStatus &embedding)
{
    return {{"model", embedding.model},
            {"dimensions", embedding.dimensions},
            {"backend", embedding.backend},
            {"embedded", embedding.passages.embedded},
            {"waiting", embedding.passages.waiting},
            {"refused", embedding.passages.refused},
            {"replaced", embedding.replacedModel},
            {"downloaded_bytes", embedding.downloadedBytes},
            {"download_bytes", embedding.downloadBytes}};
}

QJsonObject learningJson(const LearningStatus &learning, qint64 forReview)
{
    return {{"mode", learningModeNames[learning.mode]},
            {"model", learning.model},
            {"waiting_messages", learning.unread + learning.backlog.waiting},
            {"failed_messages", learning.backlog.failed},
            {"last_success", learning.lastSuccess},
            {"error", learning.error},
            {"paused", learning.paused},
            {"review", forReview},
            {"tokens_today", learning.today.tokens},
            {"requests_today", learning.today.requests},
            {"daily_tokens", learning.dailyTokens}};
}

Reply status(Call &call)
{
    static const QStringList hostNames = {"window", "serve", "command"};
    const auto now = call.services.status();
    if (!now)
        return now.error();

    const QJsonObject counts{{"sessions", now->stored.sessions},
                             {"messages", now->stored.messages},
                             {"passages", now->passages},
                             {"facts", now->facts},
                             {"fabric_entries", now->fabricEntries},
                             {"wiki_pages", now->wikiPages}};
    QStringList paused = now->pausedSessions;
    const bool allPaused = paused.removeAll(QString()) > 0;
    return QJsonObject{
        {"version", productVersion()},
        {"protocol", protocolVersion},
        {"host", hostNames[static_cast<int>(call.host.kind)]},
        {"pid", QCoreApplication::applicationPid()},
        {"home", call.services.home().path()},
        {"counts", counts},
        {"jobs", QJsonObject{{"pending", now->jobs.pending}, {"failed", now->jobs.failed}}},
        {"search_level", searchLevelName(now->search.level)},
        {"search_level_reason", now->search.reason},
        {"meaning", embeddingJson(now->embedding)},
        {"learning", learningJson(now->learning, now->forReview)},
        {"capture", QJsonObject{{"paused", allPaused}, {"paused_sessions", QJsonArray::fromStringList(paused)}}},
        {"last_capture", now->last.capture},
        {"suggested_model",
         now->suggestedModel ? QJsonObject{{"name", now->suggestedModel->alias}, {"bytes", now->suggestedModel->size()}}
                             : QJsonValue()},
        {"problems", toJsonArray(now->problems,
                                 [](const Problem &problem) { return QString(problem.what + ' ' + problem.remedy); })}};
}

Reply runJob(Call &call)
{
    const QString name = call.params.requiredText("name");
    return call.params ? emptyReply(call.services.runJob(name)) : call.params.error();
}

Reply testEmbedder(Call &call)
{
    const auto trial = call.services.embedding().testEmbedder();
    if (!trial)
        return trial.error();
    return QJsonObject{{"model", trial->model},
                       {"dimensions", trial->dimensions},
                       {"milliseconds", trial->milliseconds},
                       {"multilingual", trial->multilingual}};
}

Reply testQdrant(Call &call)
{
    const auto trial = call.services.embedding().testQdrant();
    return trial ? Reply({{"version", trial->version}, {"milliseconds", trial->milliseconds}}) : trial.error();
}

Reply standBy(Call &call)
{
    const QString version = call.params.text("version");
    if (!call.host.standBy)
        call.params.fail(QObject::tr("This host does not stand by."));
    if (!call.params)
        return call.params.error();
    call.host.standBy(version);
    return QJsonObject();
}

Reply raiseWindow(Call &call)
{
    if (!call.host.raise)
        return notFound(QObject::tr("This host has no window."));
    call.host.raise();
    return QJsonObject();
}

Reply startImport(Call &call)
{
    const QString path = call.params.absolutePath("path");
    const QString profile = call.params.identifier("profile");
    if (!call.params)
        return call.params.error();
    const auto started = call.services.imports().start(path, profile);
    if (!started)
        return started.error();
    return QJsonObject{{"import_id", started->id}, {"file", started->file}, {"profile", started->profile}};
}

qint64 importId(Call &call)
{
    return call.params.requiredInteger("import_id", 1);
}

Reply getImport(Call &call)
{
    const qint64 id = importId(call);
    const auto progress = call.params ? call.services.imports().progress(id) : call.params.error();
    return progress ? Reply(progress->toJson()) : progress.error();
}

Reply cancelImport(Call &call)
{
    const qint64 id = importId(call);
    return call.params ? emptyReply(call.services.imports().cancel(id)) : call.params.error();
}

Reply replaySpool(Call &call)
{
    return emptyReply(replayHookSpool(call.services, {.deadline = QDeadlineTimer(std::chrono::seconds(1))}));
}

Reply refreshAgents(Call &call)
{
    for (const auto &agent : call.services.agents().all())
        agent->refresh();
    return QJsonObject();
}

Reply listSenders(Call &call)
{
    const auto senders = call.services.sessions().senders();
    return senders ? Reply({{"senders", toJsonArray(*senders, senderJson)}}) : senders.error();
}

template <bool isOwner>
Reply setOwner(Call &call)
{
    const QString user = call.params.requiredText("user");
    return call.params ? emptyReply(call.services.sessions().setOwner(user, isOwner)) : call.params.error();
}

} // namespace

MethodTable setupMethods()
{
    return {{"status", status},
            {"jobs.run", runJob},
            {"embedding.test", testEmbedder},
            {"qdrant.test", testQdrant},
            {"host.stand_by", standBy},
            {"window.raise", raiseWindow},
            {"import.start", startImport},
            {"import.get", getImport},
            {"import.cancel", cancelImport},
            {"spool.replay", replaySpool},
            {"agents.refresh", refreshAgents},
            {"owner.list", listSenders},
            {"owner.add", setOwner<true>},
            {"owner.remove", setOwner<false>}};
}

} // namespace mos
