#include "layers/fabric/training_service.h"

#include "agents/agent_registry.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/home.h"
#include "base/settings.h"
#include "layers/fabric/records/scanner.h"
#include "providers/shared_keys.h"
#include "runtime/cancellation_token.h"
#include "store/scopes.h"
#include "store/store.h"

#include <QDir>
#include <QJsonDocument>

namespace mos {

namespace {

constexpr qint64 bytesPerToken = 4;
constexpr qint64 requestTimeoutMs = 540'000; // within what our own clients wait

Result<AnswerScores> scoreModel(Together &together, const QString &model, const std::vector<TrainingPair> &pairs)
{
    AnswerScores sum;
    for (const TrainingPair &pair : pairs) {
        const auto answer = together.answer(model, pair.instruction);
        if (!answer)
            return Error{
                answer.error().code,
                QObject::tr("%1 gave no answer, and no scores were stored. %2").arg(model, answer.error().message)};
        const AnswerScores scores = AnswerScores::of(*answer, pair.output);
        sum = {sum.completion + scores.completion, sum.format + scores.format, sum.style + scores.style};
    }
    const auto count = static_cast<double>(pairs.size());
    return AnswerScores{sum.completion / count, sum.format / count, sum.style / count};
}

} // namespace

Result<std::vector<TrainingPair>> TrainingService::pairsOf(const Scope &scope, ExportMode mode)
{
    return m_parts.store.read([&](Database &db) { return trainingPairs(db, visibleScopeIds(db, scope), mode); });
}

// Changes the latest record that `isIt`, or a new one.
Result<> TrainingService::record(const std::function<bool(const TrainedModel &)> &isIt,
                                 const std::function<void(TrainedModel &)> &change)
{
    return m_parts.store.write(Priority::Hook, [&](Database &db) {
        const std::vector<TrainedModel> all = trainedModels(db);
        const auto found = std::find_if(all.rbegin(), all.rend(), isIt);
        TrainedModel model = found == all.rend() ? TrainedModel{.created = entryTimestamp(m_parts.clock())} : *found;
        change(model);
        saveTrainedModel(db, model);
    });
}

Result<std::unique_ptr<AgentModel>> TrainingService::agentModel(const Scope &scope)
{
    return m_parts.store.read([&](Database &db) -> Result<std::unique_ptr<AgentModel>> {
        for (const auto &agent : m_parts.agents.all()) {
            if (auto model = agent->modelOf(db, scope.profile))
                return model;
        }
        return notFound(QObject::tr("No agent is connected to the profile %1: run `memoryctl connect %2`.")
                            .arg(scope.profile, m_parts.agents.namesWithModel().join('|')));
    });
}

TogetherAddress TrainingService::address(const Scope &scope)
{
    TogetherAddress address = TogetherAddress::from(m_parts.settings);
    if (const auto agent = agentModel(scope); agent && address.key.isEmpty()) // where users of the original keep it
        address.key = (*agent)->variable(sharedKeyVariable(address.url));
    return address;
}

Result<TrainingExport> TrainingService::exportPairs(const Scope &scope, ExportMode mode)
{
    m_parts.scanner.waitUntilCurrent();
    const auto lock = m_parts.scanner.lockFiles(); // or what is being forgotten could come back in the files
    const auto pairs = pairsOf(scope, mode);
    if (!pairs)
        return pairs.error();
    TrainingExport exported{m_parts.home.trainingPath(), {}, {}, std::ssize(*pairs)};
    for (const TrainingPair &pair : *pairs) {
        ++exported.pairsByKind[pairKindNames[pair.kind]];
        exported.tokens += (pair.instruction.toUtf8().size() + pair.output.toUtf8().size()) / bytesPerToken;
    }
    if (const auto made = makeFolder(exported.folder); !made)
        return made.error();
    for (const TrainingFormat format : trainingFormats) {
        const QString &path = exported.files[format] = exported.folder + '/' + trainingFileNames[format];
        if (const auto written = writeFileAtomically(path, asJsonLines(*pairs, format), Access::OwnerOnly); !written)
            return written.error();
    }
    return exported;
}

Result<StartedTraining> TrainingService::train(const Scope &scope, const TrainingRequest &request)
{
    const std::scoped_lock oneAtATime(m_starting);
    m_parts.scanner.waitUntilCurrent();
    ExportMode mode = request.mode.value_or(ExportMode::HighPrecision);
    auto pairs = pairsOf(scope, mode);
    while (pairs && !request.mode && std::ssize(*pairs) < request.minPairs && mode != ExportMode::HighVolume) {
        mode = static_cast<ExportMode>(static_cast<int>(mode) + 1);
        pairs = pairsOf(scope, mode);
    }
    const auto earlier = pairs ? models() : pairs.error();
    if (!earlier)
        return earlier.error();
    if (std::ssize(*pairs) < request.minPairs)
        return invalidInput(QObject::tr("Mode %1 gives only %2 pairs, and min_pairs is %3. Nothing was sent.")
                                .arg(exportModeNames[mode])
                                .arg(pairs->size())
                                .arg(request.minPairs));

    const TogetherAddress where = address(scope);
    const QByteArray lines = asJsonLines(*pairs, TrainingFormat::Together);
    const QString key =
        QString::number(stableHash(QByteArray(lines + QJsonDocument(request.options).toJson() + where.url.toUtf8())));
    for (const TrainedModel &model : *earlier) {
        if (model.requestKey == key && model.isRunning())
            return StartedTraining{model, true};
    }

    // An upload is recorded even if no job comes of it, so that forgetting can name it.
    TrainedModel job{.created = entryTimestamp(m_parts.clock()),
                     .pairs = std::ssize(*pairs),
                     .mode = exportModeNames[mode],
                     .url = where.url,
                     .requestKey = key};
    const auto save = [&] {
        return record([&](const TrainedModel &model) { return model.isOnlyUpload() && model.fileId == job.fileId; },
                      [&](TrainedModel &model) {
                          job.id = model.id;
                          model = job;
                      });
    };
    Together together(where, m_parts.shutdown.atMost(requestTimeoutMs));
    const auto fileId = together.upload(lines, [&](const QString &id) {
        job.fileId = id;
        std::ignore = save();
    });
    if (!fileId)
        return fileId.error();
    QJsonObject options = request.options;
    options["training_file"] = *fileId;
    const auto tune = together.startFineTune(options);
    if (!tune)
        return Error{
            tune.error().code,
            tune.error().message + ' ' +
                QObject::tr("If that does not say why, look at the service's list of jobs before trying again.")};
    job.jobId = tune->id;
    job.baseModel = options.value(u"model").toString();
    job.status = tune->status.isEmpty() ? "pending" : tune->status;
    if (const auto saved = save(); !saved)
        return Error{saved.error().code,
                     QObject::tr("The job %1 was started, but not recorded. %2").arg(job.jobId, saved.error().message)};
    return StartedTraining{job};
}

Result<FineTune> TrainingService::follow(const Scope &scope, const QString &jobId)
{
    QString id = jobId;
    for (const TrainedModel &model : jobId.isEmpty() ? models().valueOr({}) : std::vector<TrainedModel>())
        id = model.jobId.isEmpty() ? id : model.jobId;
    if (id.isEmpty())
        return notFound(QObject::tr("No job has been started here. Give a job_id, or call fabric_train."));
    const TogetherAddress where = address(scope);
    auto tune = Together(where, m_parts.shutdown.atMost(requestTimeoutMs)).fineTune(id);
    const auto saved = !tune
                           ? tune.error()
                           : record([&](const TrainedModel &model) { return model.jobId == id; },
                                    [&](TrainedModel &model) {
                                        model.jobId = id;
                                        model.url = where.url;
                                        model.status = tune->status;
                                        model.baseModel = tune->baseModel.isEmpty() ? model.baseModel : tune->baseModel;
                                        model.outputModel = tune->isComplete() ? tune->outputModel : QString();
                                    });
    return saved ? tune : saved.error();
}

Result<std::vector<TrainedModel>> TrainingService::models()
{
    auto all = m_parts.store.read(trainedModels);
    if (all)
        std::erase_if(*all, [](const TrainedModel &model) { return model.isOnlyUpload(); });
    return all;
}

Result<Evaluation> TrainingService::evaluate(const Scope &scope, const QString &candidate, const QString &base,
                                             int samples)
{
    m_parts.scanner.waitUntilCurrent();
    auto pairs = pairsOf(scope, ExportMode::HighPrecision);
    if (!pairs)
        return pairs.error();
    std::erase_if(*pairs, [](const TrainingPair &pair) {
        return pair.kind != TrainingPair::Kind::Basic || pair.trainingValue != u"high";
    });
    if (pairs->empty())
        return notFound(
            QObject::tr("No entry has a high training value, so there is nothing to ask. Use fabric_curate."));
    pairs->erase(pairs->begin(), pairs->end() - std::min<qsizetype>(std::ssize(*pairs), samples));

    const auto isCandidate = [&](const TrainedModel &model) { return model.outputModel == candidate; };
    Evaluation evaluation{base.isEmpty() ? m_parts.settings.text(setting::trainingModel) : base,
                          static_cast<int>(pairs->size())};
    for (const TrainedModel &model : models().valueOr({})) {
        if (base.isEmpty() && isCandidate(model) && !model.baseModel.isEmpty())
            evaluation.baseModel = model.baseModel;
    }
    const TogetherAddress where = address(scope);
    Together together(where, m_parts.shutdown.atMost(requestTimeoutMs));
    for (const auto &[model, scores] :
         {std::pair(candidate, &evaluation.candidate), std::pair(evaluation.baseModel, &evaluation.base)}) {
        const auto scored = scoreModel(together, model, *pairs);
        if (!scored)
            return scored.error();
        *scores = *scored;
    }
    const auto saved = record(isCandidate, [&](TrainedModel &model) {
        model.outputModel = candidate;
        model.status = model.jobId.isEmpty() ? "evaluated" : model.status;
        model.url = where.url;
        model.scores = evaluation.candidate;
    });
    return saved ? Result(evaluation) : saved.error();
}

Result<QString> TrainingService::switchModel(const Scope &scope, const QString &model, double minScore)
{
    const std::scoped_lock oneAtATime(m_switching);
    const auto agent = agentModel(scope);
    const auto all = agent ? models() : agent.error();
    if (!all)
        return all.error();
    const TogetherAddress where = address(scope);
    std::optional<AnswerScores> scores;
    for (const TrainedModel &each : *all)
        scores = each.outputModel == model && each.url == where.url && each.scores ? each.scores : scores;
    if (!scores)
        return invalidInput(QObject::tr("%1 has no scores. Run fabric_eval on it first.").arg(model));
    if (scores->mean() < minScore)
        return invalidInput(QObject::tr("%1 scored %2, and min_eval_score is %3.")
                                .arg(model)
                                .arg(scores->mean(), 0, 'f', 3)
                                .arg(minScore));
    const auto done = (*agent)->switchTo(model, where.chatUrl, where.key);
    return done ? Result((*agent)->configPath()) : done.error();
}

Result<QString> TrainingService::rollBack(const Scope &scope)
{
    const std::scoped_lock oneAtATime(m_switching);
    const auto agent = agentModel(scope);
    const auto done = agent ? (*agent)->rollBack() : agent.error();
    return done ? Result((*agent)->configPath()) : done.error();
}

QString TrainingService::activeModel(const Scope &scope)
{
    const auto agent = agentModel(scope);
    return agent ? (*agent)->activeModel() : QString();
}

} // namespace mos
