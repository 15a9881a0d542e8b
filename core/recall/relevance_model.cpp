#include "recall/relevance_model.h"

#include "base/files.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <numeric>

namespace mos {

RelevanceModel::Weights::Weights(const QJsonObject &stored)
{
    for (const QString &name : stored.keys()) {
        const auto feature = featureNames.find(name);
        if (!feature)
            qFatal("Unknown feature %s in the relevance model", qPrintable(name));
        const QJsonValue weight = stored[name]; // one number if it is the same for both
        forRequest[*feature] = static_cast<float>(weight[0].toDouble(weight.toDouble()));
        forQuestion[*feature] = static_cast<float>(weight[1].toDouble(weight.toDouble()));
    }
}

double RelevanceModel::Weights::sum(const Features &features, double recollection) const
{
    const auto sumBy = [&](const Features &weights) {
        return std::transform_reduce(weights.values.begin(), weights.values.end(), features.values.begin(), 0.0F);
    };
    return std::lerp(sumBy(forRequest), sumBy(forQuestion), recollection);
}

RelevanceModel::RelevanceModel(const QJsonObject &stored)
    : m_rank(stored["rank"].toObject()), m_evidence(stored["evidence"].toObject()),
      m_gate{stored["gate"][0].toDouble(), stored["gate"][1].toDouble()},
      m_floor{stored["floor"][0].toDouble(), stored["floor"][1].toDouble()}
{}

const RelevanceModel &RelevanceModel::of(Route route, bool withEmbedding)
{
    static const auto models = [] {
        const QJsonObject all = QJsonDocument::fromJson(readResource("models/relevance.json")).object();
        const auto named = [&](const char *name) { return RelevanceModel(all[QLatin1StringView(name)].toObject()); };
        return std::array{named("excerpts by keyword"), named("excerpts"), named("statements by keyword"),
                          named("statements")};
    }();
    return models[(route == Route::Statement ? 2 : 0) + (withEmbedding ? 1 : 0)];
}

} // namespace mos
