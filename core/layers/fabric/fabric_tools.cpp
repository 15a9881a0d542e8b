#include "layers/fabric/fabric_layer.h"
#include "text/unicode.h"

#include <QJsonArray>

namespace mos {

namespace {

constexpr qsizetype maxSummaryLength = 1000;
constexpr qsizetype maxFieldLength = 4000;

constexpr int maxMatches = 50;
constexpr size_t maxProblems = 50;
const Names<HandOffKind> handOffNames = {"open_tasks", "reviews_of_my_work", "open_tickets"};

QString shownPath(const FabricFolders &folders, const FabricEntry &entry)
{
    return isNameTelling(entry) ? folders.folder(entry.file.place) + "/[secret].md" : folders.path(entry.file);
}

QJsonObject entryJson(const FabricFolders &folders, const FabricEntry &entry)
{
    QJsonObject object = entry.fields;
    object["ref"] = entry.ref();
    object["file"] = shownPath(folders, entry);
    return object;
}

QJsonObject outlineJson(const FabricEntry &entry)
{
    return {
        {"id", entry.key()}, {"ref", entry.ref()}, {"type", entry.value(field::type)}, {"summary", entry.summary()}};
}

QString limited(Params &arguments, const QString &name, const QString &text, qsizetype limit)
{
    if (text.size() > limit)
        arguments.fail(QObject::tr("%1 must be at most %2 characters.").arg(name).arg(limit));
    return text;
}

QJsonObject fieldsIn(Params &arguments)
{
    arguments.requiredText("type");
    QJsonObject fields{{field::type, arguments.choice("type", entryTypes)},
                       {field::summary, limited(arguments, field::summary,
                                                arguments.requiredText("summary").simplified(), maxSummaryLength)},
                       {field::status, arguments.choice("status", entryStatuses)},
                       {field::trainingValue, arguments.choice("training_value", trainingValues)}};
    for (const QString &name : {field::reviewOf, field::revises, field::customer, field::assignee, field::sourceTool})
        fields[name] = arguments.identifier(qPrintable(name)).trimmed();
    for (const QString &name : {field::outcome, field::evidence})
        fields[name] = limited(arguments, name, arguments.text(qPrintable(name)), maxFieldLength);
    for (const QString &name : {field::tags, field::artifacts})
        fields[name] = limited(arguments, name, arguments.list(qPrintable(name)).join(','), maxFieldLength);
    fields[field::verified] = arguments.raw("verified").isBool() ? arguments.raw("verified").toVariant().toString()
                                                                 : arguments.identifier("verified").toLower();
    if (fields.value(field::status) == "open" && fields.value(field::assignee) == "")
        arguments.fail(QObject::tr("An open entry needs assigned_to: the agent that is to take it up."));
    if (fields.value(field::type) == "review" && fields.value(field::reviewOf) == "")
        arguments.fail(QObject::tr("A review needs review_of: the agent:id of its subject."));
    return fields;
}

Reply write(ToolCall &call)
{
    Params &arguments = call.arguments;
    const QJsonObject fields = fieldsIn(arguments);
    const QString content = arguments.requiredText("content");
    const auto entry =
        arguments ? FabricLayer::of(call).service.write(call.caller, fields, content) : arguments.error();
    if (!entry)
        return entry.error();
    return QJsonObject{{"status", "written"},
                       {"path", FabricLayer::of(call).service.folders().path(entry->file)},
                       {"id", entry->key()},
                       {"ref", entry->ref()}};
}

Reply recall(ToolCall &call)
{
    Params &arguments = call.arguments;
    const QString project = arguments.identifier("project");
    const EntryRecall request{arguments.requiredText("query"), arguments.count("max_results", 5, maxMatches),
                              arguments.identifier("agent"), project.isEmpty() ? call.caller.project : project};
    const auto recalled = arguments ? FabricLayer::of(call).service.recall(call.caller, request) : arguments.error();
    if (!recalled)
        return recalled.error();
    const FabricFolders folders = FabricLayer::of(call).service.folders();
    const QJsonArray entries = toJsonArray(*recalled, [&](const RecalledEntry &each) {
        QJsonObject object = entryJson(folders, each.entry);
        object["text"] = each.text;
        object["score"] = roundedScore(each.score);
        return object;
    });
    return QJsonObject{{"query", request.text}, {"count", entries.size()}, {"entries", entries}};
}

Reply search(ToolCall &call)
{
    const QString query = call.arguments.requiredText("query");
    auto matches = call.arguments ? FabricLayer::of(call).service.search(call.caller.scope, query, maxMatches + 1)
                                  : call.arguments.error();
    if (!matches)
        return matches.error();
    const bool more = matches->size() > maxMatches;
    if (more)
        matches->pop_back();
    const FabricFolders folders = FabricLayer::of(call).service.folders();
    const QJsonArray results = toJsonArray(*matches, [&](const EntryMatch &match) {
        QJsonObject object = outlineJson(match.entry);
        object["file"] = shownPath(folders, match.entry);
        object["agent"] = match.entry.agent();
        object["matches"] = QJsonArray::fromStringList(match.lines);
        return object;
    });
    return QJsonObject{{"query", query}, {"count", results.size()}, {"results", results}, {"more", more}};
}

Reply pending(ToolCall &call)
{
    const QString customer = call.arguments.identifier("customer_id");
    const auto work =
        call.arguments ? FabricLayer::of(call).service.pending(call.caller, customer) : call.arguments.error();
    if (!work)
        return work.error();
    const FabricFolders folders = FabricLayer::of(call).service.folders();
    QJsonObject reply;
    qint64 total = 0;
    for (const auto &[kind, handOffs] : work->newest) {
        total += work->counts.at(kind);
        reply[handOffNames[kind]] = toJsonArray(handOffs, [&](const HandOff &handOff) {
            QJsonObject object = entryJson(folders, handOff.entry);
            if (handOff.addressed)
                object["addressed"] = true;
            return object;
        });
    }
    reply["total"] = total;
    return reply;
}

Reply brief(ToolCall &call)
{
    static const Names<HandOffKind> advice = {
        "Take up the open task %1, and then write an entry that revises it.",
        "Read the review %1. If it asks for changes, write an entry that revises its subject.",
        "Follow up your ticket %1."};
    const auto found = FabricLayer::of(call).service.brief(call.caller);
    if (!found)
        return found.error();
    QJsonObject waiting;
    QJsonArray items;
    QString action = "Nothing is waiting. Carry on with the work in hand.";
    for (const auto &[kind, handOffs] : found->pending.newest) {
        waiting[handOffNames[kind]] = found->pending.counts.at(kind);
        for (const HandOff &handOff : handOffs) {
            action = items.isEmpty() ? advice[kind].arg(handOff.entry.ref()) : action;
            QJsonObject item = outlineJson(handOff.entry);
            item["from"] = handOff.entry.agent();
            items.append(item);
        }
    }
    waiting["items"] = items;
    return QJsonObject{{"pending", waiting},
                       {"recent_work", toJsonArray(found->own, outlineJson)},
                       {"from_others", toJsonArray(found->others,
                                                   [](const FabricEntry &entry) {
                                                       return QString(entry.agent() + ": " + entry.summary());
                                                   })},
                       {"suggested_action", action}};
}

Reply curate(ToolCall &call)
{
    Params &arguments = call.arguments;
    const QString name = arguments.require("entry_id").identifier("entry_id");
    arguments.requiredText("training_value");
    const QString value = arguments.choice("training_value", trainingValues);
    const auto entry =
        arguments ? FabricLayer::of(call).service.setTrainingValue(call.caller.scope, name, value) : arguments.error();
    if (!entry)
        return entry.error();
    return QJsonObject{{"status", "updated"},
                       {"file", shownPath(FabricLayer::of(call).service.folders(), *entry)},
                       {"training_value", value}};
}

QJsonObject eventJson(const EntryEvent &event, const std::map<qint64, FabricEntry> &entries)
{
    QJsonArray ids;
    QJsonArray summaries;
    for (const qint64 id : event.entryIds) {
        if (const auto entry = entries.find(id); entry != entries.end()) {
            ids.append(entry->second.key());
            summaries.append(abridged(entry->second.summary(), 80));
        }
    }
    QJsonObject object{{"event", event.isUse() ? "usage" : "recall"},
                       {"timestamp", entryTimestamp(event.time)},
                       {"session_id", event.session}};
    object[event.isUse() ? "action" : "source"] = entryEventNames[event.kind];
    if (event.isUse()) {
        object["entry_id"] = ids.at(0).toString();
    } else {
        object["result_ids"] = ids;
        object["result_summaries"] = summaries;
    }
    return object;
}

Reply telemetry(ToolCall &call)
{
    const int limit = call.arguments.count("last_n", 50, 500);
    const auto found =
        call.arguments ? FabricLayer::of(call).service.telemetry(call.caller.scope, limit) : call.arguments.error();
    if (!found)
        return found.error();
    const RecallUse &use = found->use;
    return QJsonObject{
        {"events",
         toJsonArray(found->events, [&](const EntryEvent &event) { return eventJson(event, found->entries); })},
        {"summary", QJsonObject{{"total_recalls", use.recalls},
                                {"total_usages", use.uses},
                                {"unique_entries_recalled", use.entriesRecalled},
                                {"unique_entries_used", use.entriesUsed},
                                {"usage_rate", roundedScore(use.rate())}}}};
}

Reply report(ToolCall &call)
{
    auto found = FabricLayer::of(call).service.report(call.caller.scope);
    if (!found)
        return found.error();
    QJsonObject pairs;
    for (const auto &[mode, count] : found->pairs)
        pairs[exportModeNames[mode]] = count;
    const qint64 problemCount = std::ssize(found->problems);
    found->problems.resize(std::min(found->problems.size(), maxProblems));
    return QJsonObject{{"total_entries", found->entries},
                       {"cold_entries", found->cold},
                       {"by_type", countsJson(found->byType)},
                       {"by_training_value", countsJson(found->byTrainingValue)},
                       {"verified_entries", found->verified},
                       {"verified_share", roundedScore(found->verifiedShare())},
                       {"recall_to_use_rate", roundedScore(found->use.rate())},
                       {"trainable_pairs", pairs},
                       {"problem_count", problemCount},
                       {"problems", toJsonArray(found->problems, [](const FileProblem &problem) {
                            return QJsonObject{{"file", problem.path}, {"problem", problem.what}};
                        })}};
}

Reply initObsidian(ToolCall &call)
{
    const auto changed = FabricLayer::of(call).service.makeVault();
    if (!changed)
        return changed.error();
    const FabricFolders folders = FabricLayer::of(call).service.folders();
    return QJsonObject{{"status", *changed > 0 ? "initialized" : "already_initialized"},
                       {"path", folders.folder(folders.sharedPlace())},
                       {"changed_files", *changed}};
}

} // namespace

std::vector<Tool> FabricLayer::entryTools()
{
    const QJsonObject text{{"type", "string"}};
    const QJsonObject commaSeparated = property("string", "Comma-separated.");
    const QJsonObject ref = property("string", "An entry's agent:id.");
    return {
        {"fabric_write",
         "fabric",
         "Write an entry that later sessions and other agents can recall. To hand work over, set status open and "
         "assigned_to; to finish a task, set revises to it. A review needs review_of.",
         {{"type", choiceOf(entryTypes)},
          {"summary", property("string", "One line.")},
          {"content", property("string", "Markdown.")},
          {"status", choiceOf(entryStatuses)},
          {"assigned_to", property("string", "An agent's name.")},
          {"review_of", ref},
          {"revises", ref},
          {"outcome", text},
          {"tags", commaSeparated},
          {"artifact_paths", commaSeparated},
          {"customer_id", text},
          {"training_value", choiceOf(trainingValues)},
          {"verified", choiceOf({"true", "false"})},
          {"evidence", text},
          {"source_tool", text}},
         {"type", "content", "summary"},
         storingTool<write>,
         Tool::Effect::Adding},
        {"fabric_recall",
         "fabric",
         "Find entries by words or meaning, best first.",
         {{"query", text},
          {"max_results", property("integer", "Default 5.")},
          {"agent", property("string", "Ranks higher.")},
          {"project", property("string", "Ranks higher.")}},
         {"query"},
         recall,
         Tool::Effect::Reading},
        {"fabric_search",
         "fabric",
         "Find entries that contain an exact text, newest first.",
         {{"query", text}},
         {"query"},
         search,
         Tool::Effect::Reading},
        {"fabric_pending",
         "fabric",
         "List open work assigned to you, reviews of your work and your open tickets.",
         {{"customer_id", text}},
         {},
         pending,
         Tool::Effect::Reading},
        {"fabric_brief",
         "fabric",
         "Catch up: what waits for you, recent work and what to do next.",
         {},
         {},
         brief,
         Tool::Effect::Reading},
        {"fabric_curate",
         "fabric",
         "Set an entry's training value.",
         {{"entry_id", text}, {"training_value", choiceOf(trainingValues)}},
         {"entry_id", "training_value"},
         curate,
         Tool::Effect::Adding},
        {"fabric_telemetry",
         "fabric",
         "Show which entries were recalled, and which were then used.",
         {{"last_n", property("integer", "Default 50.")}},
         {},
         telemetry,
         Tool::Effect::Reading},
        {"fabric_report",
         "fabric",
         "Count the entries and training pairs, and list broken files.",
         {},
         {},
         report,
         Tool::Effect::Reading,
         slowToolSeconds},
        {"fabric_init_obsidian",
         "fabric",
         "Make the fabric's folder an Obsidian vault. Safe to repeat.",
         {},
         {},
         ownersTool<initObsidian>,
         Tool::Effect::Adding,
         slowToolSeconds},
    };
}

} // namespace mos
