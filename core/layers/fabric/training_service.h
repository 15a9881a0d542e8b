#pragma once

#include "agents/agent_host.h"
#include "layers/fabric/records/model_registry.h"
#include "layers/fabric/records/training_pairs.h"
#include "memory/forward.h"
#include "providers/together.h"

#include <QMap>

namespace mos {

struct TrainingExport
{
    QString folder;
    std::map<TrainingFormat, QString> files;
    QMap<QString, int> pairsByKind;
    qint64 pairs = 0;
    qint64 tokens = 0; // roughly
};

struct TrainingRequest
{
    QJsonObject options;            // of the fine-tune, as the service names them
    std::optional<ExportMode> mode; // with none, the strictest that has enough pairs
    qint64 minPairs = 0;
};

struct StartedTraining
{
    TrainedModel job;
    bool wasRunning = false; // with the same data and options, so that none was started
};

struct Evaluation
{
    QString baseModel;
    int samples = 0;
    AnswerScores candidate{};
    AnswerScores base{};
};

// From the owner's entries to a model that Hermes uses. Callers check that the scope is the owner's.
class TrainingService
{
public:
    struct Parts
    {
        const Home &home;
        const Clock &clock;
        const CancellationToken &shutdown;
        Settings &settings;
        Store &store;
        const AgentRegistry &agents;
        FabricScanner &scanner;
    };

    explicit TrainingService(const Parts &parts) : m_parts(parts) {}

    Result<TrainingExport> exportPairs(const Scope &scope, ExportMode mode);
    Result<StartedTraining> train(const Scope &scope, const TrainingRequest &request);
    // Of the latest job, if the id is empty.
    Result<FineTune> follow(const Scope &scope, const QString &jobId);
    Result<std::vector<TrainedModel>> models();
    Result<Evaluation> evaluate(const Scope &scope, const QString &candidate, const QString &base, int samples);

    // These two return the path of the file that they changed.
    Result<QString> switchModel(const Scope &scope, const QString &model, double minScore);
    Result<QString> rollBack(const Scope &scope);
    QString activeModel(const Scope &scope);

private:
    Result<std::vector<TrainingPair>> pairsOf(const Scope &scope, ExportMode mode);
    Result<> record(const std::function<bool(const TrainedModel &)> &isIt,
                    const std::function<void(TrainedModel &)> &change);
    Result<std::unique_ptr<AgentModel>> agentModel(const Scope &scope);
    TogetherAddress address(const Scope &scope);

    Parts m_parts;
    std::mutex m_starting;
    std::mutex m_switching;
};

} // namespace mos
