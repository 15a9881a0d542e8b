#include "layers/fabric/records/model_registry.h"

#include <QJsonDocument>

namespace mos {

bool TrainedModel::isRunning() const
{
    return QStringList{"pending", "queued", "running", "compressing", "uploading"}.contains(status);
}

QJsonObject TrainedModel::toJson() const
{
    const auto orNull = [](const QString &text) { return text.isEmpty() ? QJsonValue() : text; };
    return {{"job_id", orNull(jobId)},
            {"base_model", orNull(baseModel)},
            {"output_model", orNull(outputModel)},
            {"status", status},
            {"created", created},
            {"pair_count", pairs},
            {"export_mode", orNull(mode)},
            {"url", url},
            {"file_id", orNull(fileId)},
            {"request_key", orNull(requestKey)},
            {"eval_scores", scores ? scores->toJson() : QJsonValue()}};
}

std::vector<TrainedModel> trainedModels(Database &db)
{
    return readAll(db.query("SELECT id, record FROM trained_models ORDER BY id"), [](const Rows &row) {
        const QJsonObject record = QJsonDocument::fromJson(row.bytes(1)).object();
        const auto text = [&](const char *name) { return record[name].toString(); };
        const QJsonValue scores = record["eval_scores"];
        return TrainedModel{row.integer(0),
                            text("job_id"),
                            text("base_model"),
                            text("output_model"),
                            text("status"),
                            text("created"),
                            record["pair_count"].toInteger(),
                            text("export_mode"),
                            text("url"),
                            text("file_id"),
                            text("request_key"),
                            scores.isObject() ? std::optional(AnswerScores::fromJson(scores.toObject()))
                                              : std::nullopt};
    });
}

void saveTrainedModel(Database &db, const TrainedModel &model)
{
    db.run("INSERT OR REPLACE INTO trained_models VALUES (nullif(?, 0), ?)", model.id, jsonText(model.toJson()));
}

} // namespace mos
