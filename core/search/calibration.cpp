#include "search/calibration.h"

#include "base/files.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>
#include <cmath>

namespace mos {
namespace {

constexpr float sameModelCosine = 0.97F; // other hardware or quantisation moves a vector a little
constexpr float minSeparation = 2;       // of related pairs from unrelated ones, in standard deviations
constexpr float minTranslatedSimilarity = 1;

constexpr float harmlessOffset = 0.3F; // as a share of the spread around it

using Vectors = std::span<Vector>;

// A small mean is chance, or what these sentences share with any memory, and recall is better with it left in.
Vector centreOf(Vectors vectors)
{
    const auto count = static_cast<float>(vectors.size());
    Vector mean(vectors.front().size());
    for (const Vector &vector : vectors)
        std::ranges::transform(mean, vector, mean.begin(),
                               [count](float sum, float each) { return sum + (each / count); });
    const float squares = std::clamp(dot(mean, mean), 1e-9F, 1.0F);
    const float share = std::max(1 - (harmlessOffset * std::sqrt((1 - squares) / squares)), 0.0F);
    for (float &value : mean)
        value *= share;
    return mean;
}

void measureScale(Vectors queries, Vectors passages, Calibration &calibration)
{
    const auto count = static_cast<float>(queries.size());
    float related = 0;
    float unrelated = 0;
    float squares = 0;
    for (size_t query = 0; query < queries.size(); ++query) {
        for (size_t passage = 0; passage < passages.size(); ++passage) {
            const float cosine = dot(queries[query], passages[passage]);
            const float share = query == passage ? 1 / count : 1 / (count * (count - 1));
            (query == passage ? related : unrelated) += cosine * share;
            squares += query == passage ? 0 : cosine * cosine * share;
        }
    }
    const float deviation = std::sqrt(std::max(squares - (unrelated * unrelated), 0.0F));
    calibration.discerning = related - unrelated > std::max(minSeparation * deviation, 0.1F);
    if (calibration.discerning)
        std::tie(calibration.unrelated, calibration.related) = std::pair(unrelated, related);
}

QJsonArray toArray(const Vector &vector)
{
    QJsonArray array;
    for (const float value : vector)
        array.append(value);
    return array;
}

Vector toVector(const QJsonValue &array, size_t size)
{
    Vector vector;
    for (const auto &value : array.toArray())
        vector.push_back(static_cast<float>(value.toDouble()));
    vector.resize(size);
    return vector;
}

} // namespace

Result<Calibration> Calibration::measure(Embedder &embedder, const CancellationToken &cancellation)
{
    const QJsonObject sentences = QJsonDocument::fromJson(readResource("calibration.json")).object();
    const QJsonArray pairs = sentences["related"].toArray();
    const QJsonArray translations = sentences["translations"].toArray();
    const Prefixes prefixes = Prefixes::forModel(embedder.modelName());
    QStringList texts;
    for (const auto &pair : pairs)
        texts << prefixes.query + pair[0].toString();
    for (const auto &pair : pairs)
        texts << prefixes.passage + pair[1].toString();
    for (const auto &translation : translations)
        texts << prefixes.query + translation[u"text"].toString();
    auto vectors = embedder.embed(texts << fingerprintText, Urgency::Waiting, cancellation);
    if (!vectors)
        return vectors.error();
    const auto isOdd = [&](const Vector &vector) { return vector.empty() || vector.size() != vectors->back().size(); };
    if (std::ranges::any_of(*vectors, isOdd)) {
        return Error{
            ErrorCode::Unavailable,
            QObject::tr("%1 did not give a vector of one size for each test sentence.").arg(embedder.modelName())};
    }

    const auto count = static_cast<size_t>(pairs.size());
    const Vectors queries = Vectors(*vectors).first(count);
    const Vectors passages = Vectors(*vectors).subspan(count, count);
    Calibration calibration{vectors->back(), centreOf(queries), centreOf(passages)};
    for (size_t at = 0; at < vectors->size(); ++at)
        calibration.centre((*vectors)[at], at / count == 1 ? Purpose::Passage : Purpose::Query);
    measureScale(queries, passages, calibration);

    float translated = 0;
    auto foreign = vectors->begin() + (2 * pairs.size());
    for (const auto &translation : translations)
        translated +=
            calibration.similarity(dot(*foreign++, passages[static_cast<size_t>(translation[u"of"].toInt())]));
    calibration.multilingual = translated / static_cast<float>(translations.size()) >= minTranslatedSimilarity;
    return calibration;
}

Calibration Calibration::fromJson(const QJsonObject &object)
{
    const auto size = static_cast<size_t>(object["fingerprint"].toArray().size());
    return {.fingerprint = toVector(object["fingerprint"], size),
            .queryCentre = toVector(object["query_centre"], size),
            .passageCentre = toVector(object["passage_centre"], size),
            .unrelated = static_cast<float>(object["unrelated"].toDouble()),
            .related = static_cast<float>(object["related"].toDouble(1)),
            .discerning = object["discerning"].toBool(),
            .multilingual = object["multilingual"].toBool()};
}

QJsonObject Calibration::toJson() const
{
    return {{"fingerprint", toArray(fingerprint)},
            {"query_centre", toArray(queryCentre)},
            {"passage_centre", toArray(passageCentre)},
            {"unrelated", unrelated},
            {"related", related},
            {"discerning", discerning},
            {"multilingual", multilingual}};
}

bool Calibration::isSameModel(const Vector &otherFingerprint) const
{
    return otherFingerprint.size() == dimensions() && dot(otherFingerprint, fingerprint) >= sameModelCosine;
}

void Calibration::centre(Vector &vector, Purpose purpose) const
{
    if (vector.empty())
        return;
    std::ranges::transform(vector, purpose == Purpose::Query ? queryCentre : passageCentre, vector.begin(),
                           std::minus());
    normalise(vector);
}

} // namespace mos
