#pragma once

#include "layers/fabric/records/answer_scores.h"
#include "store/database.h"

namespace mos {

// A fine-tuning job and its model, or a model that was only scored.
struct TrainedModel
{
    [[nodiscard]] bool isRunning() const;
    [[nodiscard]] bool isOnlyUpload() const { return jobId.isEmpty() && outputModel.isEmpty(); }
    // As it is stored, and as the tools show it.
    [[nodiscard]] QJsonObject toJson() const;

    qint64 id = 0;
    QString jobId{};
    QString baseModel{};
    QString outputModel{};
    QString status{};
    QString created{};
    qint64 pairs = 0;
    QString mode{};
    QString url{};        // of the service
    QString fileId{};     // of the upload
    QString requestKey{}; // a hash of its data and arguments
    std::optional<AnswerScores> scores{};
};

// Oldest first.
std::vector<TrainedModel> trainedModels(Database &db);
void saveTrainedModel(Database &db, const TrainedModel &model);

} // namespace mos
