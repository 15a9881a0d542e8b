#include "base/clock.h"
#include "layers/facts/fact_layer.h"

namespace mos {
namespace {

constexpr int maxFactsListed = 1000;
const QStringList actions = {"add", "search", "probe", "related", "reason", "contradict", "update", "remove", "list"};

QString utcText(double time)
{
    return localTime(time).toUTC().toString("yyyy-MM-dd HH:mm:ss");
}

std::optional<QString> tagsArgument(Params &arguments)
{
    constexpr qsizetype maxTagsLength = 1000;
    if (!arguments.has("tags"))
        return std::nullopt;
    QString tags = arguments.raw("tags").isArray() ? arguments.list("tags").join(',') : arguments.text("tags");
    if (tags.size() > maxTagsLength)
        arguments.fail(QObject::tr("tags must be at most %1 characters.").arg(maxTagsLength));
    return tags;
}

FactQuery queryOf(ToolCall &call, std::optional<double> minTrust)
{
    Params &arguments = call.arguments;

    return {call.caller.scope, arguments.choice("category", category::all),
            arguments.number("min_trust", 0, 1).value_or(minTrust.value_or(0)),
            arguments.count("limit", 10, maxFactsListed)};
}

qint64 factIdOf(ToolCall &call)
{
    return call.arguments.requiredInteger("fact_id", 0);
}

Reply scored(ToolCall &call, const Result<std::vector<ScoredFact>> &found)
{
    if (!found)
        return found.error();
    return listed(call, toJsonArray(*found, [](const ScoredFact &each) {
                      QJsonObject object = factJson(each.fact);
                      object["score"] = roundedScore(each.score);
                      return object;
                  }));
}

// An id that is not there is a "false", as it is for the holographic provider.
Reply whether(const QString &name, const Result<> &done)
{
    return done || done.error().code == ErrorCode::NotFound ? Reply({{name, bool(done)}}) : done.error();
}

Reply add(ToolCall &call)
{
    Params &arguments = call.arguments;
    const QString category = arguments.choice("category", category::all);
    const Fact fact{.content = arguments.requiredText("content"),
                    .category = category.isEmpty() ? category::general : category,
                    .tags = tagsArgument(arguments).value_or(QString()),
                    .entities = arguments.list("entities").mid(0, 16),
                    .project = call.caller.project};
    const auto id =
        arguments ? FactLayer::of(call).service.add(call.caller.scope, call.caller.name, fact) : arguments.error();
    const auto stored = id ? FactLayer::of(call).browser.detail(*id) : id.error();
    if (!stored)
        return stored.error();
    QJsonObject reply{{"fact_id", *id}, {"status", "added"}};
    if (const QString note = noteOnAdding(*stored); !note.isEmpty())
        reply["note"] = note;
    return reply;
}

Reply update(ToolCall &call)
{
    Params &arguments = call.arguments;
    const qint64 id = factIdOf(call);
    // Models fill in every argument, with "" for the ones that they do not mean. Alone, it clears the tags.
    const bool fillsBlanks = arguments.raw("content") == "" || arguments.raw("category") == "";
    const std::optional<QString> tags = tagsArgument(arguments);
    const FactUpdate change{
        nullIfEmpty(arguments.text("content")), nullIfEmpty(arguments.choice("category", category::all)),
        fillsBlanks ? nullIfEmpty(tags.value_or(QString())) : tags, arguments.number("trust_delta").value_or(0)};
    return arguments ? whether("updated", FactLayer::of(call).service.update(call.caller.scope, id, change))
                     : arguments.error();
}

Reply contradict(ToolCall &call)
{
    const FactQuery query = queryOf(call, {});
    const auto pairs = call.arguments ? FactLayer::of(call).service.contradictions(query) : call.arguments.error();
    if (!pairs)
        return pairs.error();
    return listed(call, toJsonArray(*pairs, [](const Contradiction &pair) {
                      return QJsonObject{{"fact_a", factJson(pair.first)},
                                         {"fact_b", factJson(pair.second)},
                                         {"shared_entities", QJsonArray::fromStringList(pair.sharedEntities)},
                                         {"entity_overlap", roundedScore(pair.entityOverlap)},
                                         {"content_similarity", roundedScore(pair.similarity)},
                                         {"contradiction_score", roundedScore(pair.score)}};
                  }));
}

Reply lookUp(ToolCall &call, const QString &action)
{
    Params &arguments = call.arguments;
    FactService &facts = FactLayer::of(call).service;
    const FactQuery query = queryOf(call, action == u"search" ? std::optional(Fact::trustFloor) : std::nullopt);
    if (action == u"list") {
        const auto all = arguments ? facts.list(query) : arguments.error();
        return all ? listed(call, toJsonArray(*all, factJson), "facts") : all.error();
    }
    if (action == u"reason") {
        QStringList entities = arguments.require("entities").list("entities");
        entities.removeIf([](const QString &name) { return name.trimmed().isEmpty(); });
        if (entities.isEmpty() || entities.size() > 20)
            arguments.fail(QObject::tr("entities must be a list of 1 to 20 names."));
        return arguments ? scored(call, facts.about(query, entities)) : arguments.error();
    }
    const QString text = arguments.requiredText(action == u"search" ? "query" : "entity");
    if (!arguments)
        return arguments.error();
    if (action == u"search")
        return scored(call, facts.search(query, text));
    return scored(call, action == u"probe" ? facts.about(query, {text}) : facts.around(query, text));
}

Reply factStore(ToolCall &call)
{
    call.arguments.requiredText("action");
    const QString action = call.arguments.choice("action", actions);
    if (!call.arguments)
        return call.arguments.error();
    if (action == u"add")
        return storingTool<add>(call);
    if (action == u"update")
        return storingTool<update>(call);
    if (action == u"contradict")
        return contradict(call);
    if (action != u"remove")
        return lookUp(call, action);
    const qint64 id = factIdOf(call);
    return call.arguments ? whether("removed", FactLayer::of(call).service.remove(call.caller.scope, id))
                          : call.arguments.error();
}

Reply factFeedback(ToolCall &call)
{
    call.arguments.requiredText("action");
    const bool helpful = call.arguments.choice("action", {"helpful", "unhelpful"}) == u"helpful";
    const qint64 id = factIdOf(call);
    const auto rated =
        call.arguments ? FactLayer::of(call).service.rate(call.caller.scope, id, helpful) : call.arguments.error();
    if (!rated)
        return rated.error();
    return QJsonObject{{"fact_id", id},
                       {"old_trust", rated->first.trust},
                       {"new_trust", rated->second.trust},
                       {"helpful_count", rated->second.helpful}};
}

} // namespace

QString noteOnAdding(const FactDetail &added)
{
    const Fact &fact = added.fact;
    if (fact.state == FactState::Held && fact.rivalId != 0)
        return QString("It disagrees with fact %1, which the user stated, so it waits for the owner's review. Until "
                       "then fact %1 is recalled.")
            .arg(fact.rivalId);
    if (fact.state == FactState::Held)
        return "It waits for the owner's review, and is not recalled until then.";
    if (fact.doubt == Doubt::Conflict)
        return QString("It seems to disagree with fact %1. Both are recalled until the owner decides.")
            .arg(fact.rivalId);
    return added.predecessors.empty() ? QString() : QString("It replaces fact %1.").arg(added.predecessors.back().id);
}

QJsonObject factJson(const Fact &fact)
{
    QJsonObject object{{"fact_id", fact.id},
                       {"content", fact.content},
                       {"category", fact.category},
                       {"tags", fact.tags},
                       {"trust_score", fact.trust},
                       {"retrieval_count", fact.retrievals},
                       {"helpful_count", fact.helpful},
                       {"created_at", utcText(fact.time)},
                       {"updated_at", utcText(fact.updatedAt)},
                       {"said_by", saidByNames[fact.saidBy]},
                       {"entities", QJsonArray::fromStringList(fact.entities)}};
    if (!fact.project.isEmpty())
        object["project"] = fact.project;
    if (fact.state == FactState::Archived)
        object["archived"] = true;
    return object;
}

std::vector<Tool> FactLayer::tools()
{
    return {
        {"fact_store",
         "facts",
         "Lasting facts. add: content. search: query. probe (all about it), related (and its neighbours): entity. "
         "reason (facts with all of them): entities. contradict: conflicting pairs. update, remove: fact_id. list.",
         {{"action", choiceOf(actions)},
          {"content", property("string", "One statement that stands alone.")},
          {"query", QJsonObject{{"type", "string"}}},
          {"entity", property("string", "A person's or thing's name.")},
          {"entities", QJsonObject{{"type", "array"}, {"items", QJsonObject{{"type", "string"}}}}},
          {"fact_id", QJsonObject{{"type", "integer"}}},
          {"category", choiceOf(category::all)},
          {"tags", property("string", "Comma-separated.")},
          {"trust_delta", property("number", "For update.")},
          {"min_trust", property("number", "Default 0.3 for search.")},
          {"limit", property("integer", "Default 10.")}},
         {"action"},
         factStore,
         Tool::Effect::Destroying},
        {"fact_feedback",
         "facts",
         "Say whether a fact proved right or wrong. Its trust rises or falls.",
         {{"action", choiceOf({"helpful", "unhelpful"})}, {"fact_id", QJsonObject{{"type", "integer"}}}},
         {"action", "fact_id"},
         factFeedback,
         Tool::Effect::Adding},
    };
}

} // namespace mos
