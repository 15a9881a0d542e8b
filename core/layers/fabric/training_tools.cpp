#include "layers/fabric/fabric_layer.h"

#include <QRegularExpression>

namespace mos {

namespace {

constexpr qsizetype maxSuffixLength = 40;

std::optional<ExportMode> modeIn(Params &arguments)
{
    return exportModeNames.find(arguments.choice("mode", exportModeNames.all()));
}

Reply exportPairs(ToolCall &call)
{
    const ExportMode mode = modeIn(call.arguments).value_or(ExportMode::Normal);
    const auto exported =
        call.arguments ? FabricLayer::of(call).training.exportPairs(call.caller.scope, mode) : call.arguments.error();
    if (!exported)
        return exported.error();
    QJsonObject files;
    for (const auto &[format, path] : exported->files)
        files[trainingFormatNames[format]] = path;
    return QJsonObject{{"mode", exportModeNames[mode]},
                       {"pairs", exported->pairs},
                       {"pair_types", countsJson(exported->pairsByKind)},
                       {"estimated_tokens", exported->tokens},
                       {"files", files}};
}

QJsonObject optionsIn(ToolCall &call)
{
    Params &arguments = call.arguments;
    const QString model = arguments.identifier("model").trimmed();
    QJsonObject options{
        {"model", model.isEmpty() ? FabricLayer::of(call).settings.text(setting::trainingModel) : model},
        {"n_epochs", arguments.integer("epochs", 1, 100).value_or(3)},
        {"learning_rate", arguments.number("learning_rate", 1e-9, 1).value_or(1e-5)}};
    // Unless it is given, the service takes the largest that the model allows.
    if (const auto size = arguments.integer("batch_size", 1, 100'000))
        options["batch_size"] = *size;
    if (const qint64 checkpoints = arguments.integer("n_checkpoints", 0, 1000).value_or(0); checkpoints > 0)
        options["n_checkpoints"] = checkpoints;
    const QString suffix = arguments.identifier("suffix").trimmed();
    if (suffix.size() > maxSuffixLength)
        arguments.fail(QObject::tr("%1 must be at most %2 characters.").arg("suffix").arg(maxSuffixLength));
    if (!suffix.isEmpty())
        options["suffix"] = suffix;
    return options;
}

Reply train(ToolCall &call)
{
    Params &arguments = call.arguments;
    const TrainingRequest request{optionsIn(call), modeIn(arguments),
                                  std::max<qint64>(arguments.integer("min_pairs", 0).value_or(10), 1)};
    const auto started =
        arguments ? FabricLayer::of(call).training.train(call.caller.scope, request) : arguments.error();
    if (!started)
        return started.error();
    QJsonObject reply = request.options;
    reply["epochs"] = reply.take("n_epochs");
    reply["job_id"] = started->job.jobId;
    reply["file_id"] = started->job.fileId;
    reply["mode"] = started->job.mode;
    reply["pairs"] = started->job.pairs;
    if (started->wasRunning)
        reply["already_started"] = true;
    return reply;
}

Reply trainStatus(ToolCall &call)
{
    static const QRegularExpression plainId(R"(\A(?:\w[\w.-]*)?\z)");
    const QString id = call.arguments.identifier("job_id").trimmed();
    if (!id.contains(plainId))
        call.arguments.fail(QObject::tr("job_id must be an id that fabric_train gave."));
    const auto tune =
        call.arguments ? FabricLayer::of(call).training.follow(call.caller.scope, id) : call.arguments.error();
    if (!tune)
        return tune.error();
    QJsonObject reply{{"job_id", tune->id}, {"status", tune->status}};
    if (tune->isComplete()) {
        reply["model_id"] = tune->outputModel;
        reply["next"] = QString("Together AI serves a tuned model only once it is deployed. Have the user deploy %1, "
                                "then give fabric_eval the name that it is served under.")
                            .arg(tune->objectId.isEmpty() ? tune->outputModel : tune->objectId);
    } else if (tune->status.endsWith(u"error")) {
        reply["error"] =
            tune->failure.isEmpty() ? QObject::tr("The job failed, and the service did not say why.") : tune->failure;
    }
    return reply;
}

Reply listModels(ToolCall &call)
{
    const auto models = FabricLayer::of(call).training.models();
    if (!models)
        return models.error();
    const QString active = FabricLayer::of(call).training.activeModel(call.caller.scope);
    return QJsonObject{{"active_model", active.isEmpty() ? QJsonValue() : active},
                       {"models", toJsonArray(*models, [&](const TrainedModel &model) {
                            QJsonObject object = model.toJson();
                            object.remove("request_key");
                            object["active"] = !active.isEmpty() && model.outputModel == active;
                            return object;
                        })}};
}

Reply evaluate(ToolCall &call)
{
    Params &arguments = call.arguments;
    const QString candidate = arguments.requiredText("candidate_model").trimmed();
    const QString base = arguments.identifier("base_model").trimmed();
    const auto samples = static_cast<int>(arguments.integer("sample_count", 1, 100).value_or(10));
    const auto result = arguments ? FabricLayer::of(call).training.evaluate(call.caller.scope, candidate, base, samples)
                                  : arguments.error();
    if (!result)
        return result.error();
    return QJsonObject{{"candidate_model", candidate},
                       {"base_model", result->baseModel},
                       {"sample_count", result->samples},
                       {"candidate_scores", result->candidate.toJson()},
                       {"base_scores", result->base.toJson()}};
}

Reply switchModel(ToolCall &call)
{
    const QString model = call.arguments.requiredText("model_id").trimmed();
    const double minScore = call.arguments.number("min_eval_score", 0, 1).value_or(0.7);
    const auto config = call.arguments ? FabricLayer::of(call).training.switchModel(call.caller.scope, model, minScore)
                                       : call.arguments.error();
    return config ? Reply({{"status", "switched"},
                           {"model_id", model},
                           {"config", *config},
                           {"note", "The agent uses it from its next start."}})
                  : config.error();
}

Reply rollBack(ToolCall &call)
{
    const auto config = FabricLayer::of(call).training.rollBack(call.caller.scope);
    return config ? Reply({{"status", "rolled_back"}, {"config", *config}}) : config.error();
}

} // namespace

std::vector<Tool> FabricLayer::trainingTools()
{
    const QJsonObject text{{"type", "string"}};
    const QJsonObject mode = choiceOf(exportModeNames.all());
    return {
        {"fabric_export",
         "fabric",
         "Write the entries as training pairs to local JSONL files.",
         {{"mode", mode}},
         {},
         ownersTool<exportPairs>,
         Tool::Effect::Adding,
         slowToolSeconds},
        {"fabric_train",
         trainingGroup,
         "Upload the entries to Together AI and start a fine-tune. It sends private data and costs money: ask the user "
         "first.",
         {{"model", property("string", "The base model.")},
          {"suffix", property("string", "For the new model's name.")},
          {"epochs", property("integer", "Default 3.")},
          {"mode", mode},
          {"min_pairs", property("integer", "Default 10.")},
          {"batch_size", QJsonObject{{"type", "integer"}}},
          {"learning_rate", property("number", "Default 1e-5.")},
          {"n_checkpoints", QJsonObject{{"type", "integer"}}}},
         {},
         ownersTool<train>,
         Tool::Effect::Remote,
         slowToolSeconds},
        {"fabric_train_status",
         trainingGroup,
         "Check a fine-tune.",
         {{"job_id", property("string", "Default: the last.")}},
         {},
         ownersTool<trainStatus>,
         Tool::Effect::Remote,
         slowToolSeconds},
        {"fabric_models",
         trainingGroup,
         "List the trained models, their scores and the active one.",
         {},
         {},
         ownersTool<listModels>,
         Tool::Effect::Reading},
        {"fabric_eval",
         trainingGroup,
         "Score a model against its base on high-value entries. It sends their summaries and costs money.",
         {{"candidate_model", text}, {"base_model", text}, {"sample_count", property("integer", "Default 10.")}},
         {"candidate_model"},
         ownersTool<evaluate>,
         Tool::Effect::Remote,
         slowToolSeconds},
        {"fabric_switch_model",
         trainingGroup,
         "Point the agent's settings at a model that has been scored. Ask the user first.",
         {{"model_id", text}, {"min_eval_score", property("number", "Default 0.7.")}},
         {"model_id"},
         ownersTool<switchModel>},
        {"fabric_rollback_model", trainingGroup, "Undo the last switch of models.", {}, {}, ownersTool<rollBack>},
    };
}

} // namespace mos
