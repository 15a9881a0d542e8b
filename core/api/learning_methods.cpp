#include "agents/agent_registry.h"
#include "api/method.h"
#include "api/services/learning_service.h"
#include "base/files.h"
#include "layers/fabric/fabric_service.h"
#include "layers/workspace/workspace_service.h"
#include "text/unicode.h"

namespace mos {
namespace {

Reply testModel(Call &call)
{
    const auto trial = call.services.learning().testModel();
    return trial ? Reply({{"model", trial->model}, {"milliseconds", trial->milliseconds}}) : trial.error();
}

std::vector<ChatOffer> offersFor(Call &call)
{
    QHash<QString, QString> homes;
    for (const auto &agent : call.services.agents().all()) {
        if (const QString home = call.params.text(QString(agent->name() + "_home").toUtf8().constData());
            !home.isEmpty())
            homes[agent->name()] = canonicalPath(home);
    }
    return call.services.learning().offers(homes);
}

Reply listOffers(Call &call)
{
    const QJsonArray offers = toJsonArray(offersFor(call), [](const ChatOffer &offer) {
        return QJsonObject{{"id", offer.id},
                           {"provider", offer.choice.provider},
                           {"url", offer.choice.url},
                           {"model", offer.choice.model},
                           {"paid", offer.choice.mayCharge()}};
    });
    return call.params ? Reply({{"offers", offers}}) : call.params.error();
}

Reply useOffer(Call &call)
{
    call.params.requiredText("id");
    const QString id = call.params.choice("id", call.services.agents().namesWithModel() << "ollama");
    const std::vector<ChatOffer> offers = offersFor(call);
    if (!call.params)
        return call.params.error();
    if (const auto offer = std::ranges::find(offers, id, &ChatOffer::id); offer != offers.end())
        return emptyReply(call.services.learning().use(offer->choice));
    return notFound(
        id != u"ollama"
            ? QObject::tr("No model of %1 can be used: it needs an address and, if it is hosted, an API key.").arg(id)
            : QObject::tr("No ollama with a chat model answers on this machine."));
}

Reply learnHistory(Call &call)
{
    LearningService &learning = call.services.learning();
    const bool dryRun = call.params.flag("dry_run");
    const bool cancel = call.params.flag("cancel");
    if (!call.params)
        return call.params.error();
    if (const auto cancelled = cancel && !dryRun ? learning.cancelHistory() : Result<>(); !cancelled)
        return cancelled.error();
    const auto estimate = learning.estimateHistory();
    if (!estimate)
        return estimate.error();
    if (const auto queued = cancel || dryRun ? Result<>() : learning.readHistory(); !queued)
        return queued.error();
    return QJsonObject{{"sessions", estimate->unread.sessions},
                       {"messages", estimate->unread.messages},
                       {"tokens", estimate->tokens},
                       {"days", estimate->days},
                       {"model", estimate->model},
                       {"paid", estimate->mayCharge},
                       {"summary", estimate->summary()}};
}

Reply noteHistory(Call &call)
{
    const auto sessions = call.services.fabric().noteHistory();
    return sessions ? Reply({{"sessions", *sessions}}) : sessions.error();
}

WorkspaceFile fileOf(Call &call)
{
    call.params.requiredText("file");
    return workspaceFileNames.read(call.params.choice("file", workspaceFileNames.all()));
}

Reply workspaceReply(const Result<WorkspaceText> &stored)
{
    if (!stored)
        return stored.error();
    return QJsonObject{{"text", stored->text},
                       {"path", stored->path},
                       {"characters", codePointCount(stored->text)},
                       {"limit", stored->limit}};
}

Reply getWorkspace(Call &call)
{
    const WorkspaceFile file = fileOf(call);
    return call.params ? workspaceReply(call.services.workspace().read(call.scope.profile, file)) : call.params.error();
}

Reply saveWorkspace(Call &call)
{
    Params &params = call.params;
    const WorkspaceFile file = fileOf(call);
    const QString text = params.require("text").text("text");
    const auto base = params.has("base") ? std::optional(params.text("base")) : std::nullopt;
    return params ? workspaceReply(call.services.workspace().save(call.scope.profile, file, text, base))
                  : params.error();
}

} // namespace

MethodTable learningMethods()
{
    return {{"llm.test", testModel},
            {"llm.offers", listOffers},
            {"llm.use", useOffer},
            {"learning.history", learnHistory},
            {"workspace.get", getWorkspace},
            {"workspace.save", saveWorkspace},
            {"fabric.note_history", noteHistory}};
}

} // namespace mos
