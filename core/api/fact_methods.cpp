#include "api/method.h"
#include "layers/facts/fact_curator.h"
#include "layers/facts/fact_layer.h"

namespace mos {
namespace {

QJsonObject detailJson(const FactDetail &detail)
{
    QJsonObject object = factJson(detail.fact);
    object["state"] = factStateNames[detail.fact.state];
    object["origin"] = originNames[detail.fact.origin];
    object["author"] = detail.fact.author;
    object["pinned"] = detail.fact.pinned;
    object["hidden"] = detail.fact.hidden;
    object["superseded_by"] = detail.successor ? QJsonValue(detail.successor->id) : QJsonValue();
    object["sources"] = toJsonArray(detail.sources, sourceJson);
    object["trust_log"] = toJsonArray(detail.moves, [](const TrustMove &move) {
        return QJsonObject{{"timestamp", move.time},
                           {"old_trust", move.before},
                           {"new_trust", move.after},
                           {"cause", trustCauseNames[move.cause]}};
    });
    return object;
}

qint64 idOf(Call &call, const char *name)
{
    return call.params.requiredInteger(name, 0);
}

int limitOf(Call &call)
{
    return static_cast<int>(call.params.integer("limit", 1, 10'000).value_or(100));
}

Reply getFact(Call &call)
{
    const qint64 id = idOf(call, "fact_id");
    const auto detail = call.params ? call.services.factBrowser().detail(id, call.scope) : call.params.error();
    return detail ? Reply(detailJson(*detail)) : detail.error();
}

Reply listReview(Call &call)
{
    const int limit = limitOf(call);
    const auto items = call.params ? call.services.factBrowser().review(limit, call.scope) : call.params.error();
    if (!items)
        return items.error();
    return QJsonObject{{"items", toJsonArray(*items, [](const ReviewItem &item) {
                            return QJsonObject{
                                {"fact", detailJson(item.doubted)},
                                {"rival", item.rival ? QJsonValue(detailJson(*item.rival)) : QJsonValue()},
                                {"reason", doubtNames[item.doubted.fact.doubt]}};
                        })}};
}

Reply resolveReview(Call &call)
{
    const qint64 id = idOf(call, "fact_id");
    call.params.requiredText("decision");
    const ReviewDecision decision = reviewDecisionNames.read(call.params.choice("decision", reviewDecisionNames.all()));
    const auto visible = call.params ? call.services.factBrowser().detail(id, call.scope) : call.params.error();
    return changeReply(visible ? call.services.curator().decide(id, decision) : visible.error());
}

Reply listChanges(Call &call)
{
    const int limit = limitOf(call);
    const auto changes = call.params ? call.services.factBrowser().changes(limit, call.scope) : call.params.error();
    if (!changes)
        return changes.error();
    return QJsonObject{{"changes", toJsonArray(*changes, [](const ChangeSummary &change) {
                            const ChangeEntry &entry = change.entry;
                            return QJsonObject{{"change_id", entry.id},
                                               {"timestamp", entry.time},
                                               {"kind", changeKindNames[entry.kind]},
                                               {"by", actorNames[entry.actor]},
                                               {"automatic", entry.actor >= Actor::Learning},
                                               {"undone", entry.undone},
                                               {"fact_id", change.factId == 0 ? QJsonValue() : change.factId},
                                               {"text", change.text},
                                               {"cause", change.cause}};
                        })}};
}

Reply undoChange(Call &call)
{
    const qint64 id = idOf(call, "change_id");
    const auto visible = call.params ? call.services.factBrowser().change(id, call.scope) : call.params.error();
    return visible ? emptyReply(call.services.curator().setUndone(id, true)) : visible.error();
}

Reply listEntities(Call &call)
{
    const int limit = limitOf(call);
    const QString typed = call.params.text("query");
    const auto entities =
        call.params ? call.services.factBrowser().entities(typed, limit, call.scope) : call.params.error();
    if (!entities)
        return entities.error();
    return QJsonObject{
        {"entities", toJsonArray(*entities, [](const Entity &entity) {
             return QJsonObject{
                 {"entity_id", entity.id},
                 {"name", entity.names.front().name},
                 {"names", toJsonArray(entity.names, [](const EntityName &name) { return name.name; })},
                 {"facts", entity.facts},
                 {"may_be", toJsonArray(entity.namesakes, [](const EntityName &name) { return name.entityId; })}};
         })}};
}

} // namespace

QJsonObject sourceJson(const FactSource &source)
{
    return {{"message_id", source.messageId == 0 ? QJsonValue() : source.messageId},
            {"session_id", source.session},
            {"quote", source.quote},
            {"timestamp", source.time}};
}

MethodTable factMethods()
{
    return {{"facts.get", scoped(getFact)},
            {"review.list", scoped(listReview)},
            {"review.resolve", scoped(resolveReview)},
            {"changes.list", scoped(listChanges)},
            {"changes.undo", scoped(undoChange)},
            {"entities.list", scoped(listEntities)}};
}

} // namespace mos
