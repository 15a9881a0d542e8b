#include "providers/endpoint_embedder.h"

#include "text/unicode.h"

#include <QJsonArray>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace mos {
namespace {

constexpr qsizetype maxBatch = 40;
constexpr qsizetype maxDimensions = 16384;
constexpr qint64 requestTimeoutMs = 120'000; // Ollama loads its model during the first one
constexpr qsizetype minCutLength = 80;

// People paste the whole address from a provider's examples.
QString baseOf(EndpointEmbedder::Dialect dialect, QString url)
{
    const bool ollama = dialect == EndpointEmbedder::Dialect::Ollama;
    return url.remove(QRegularExpression(ollama ? "/(v1|api(/embed(dings)?)?)/*$" : "/embeddings/*$"));
}

// llama.cpp answers 500 to a text that is longer than its batch, and a firewall 403 to one that looks like an attack.
bool mayBlameInput(int status)
{
    return status == 400 || status == 403 || status == 413 || status == 422 || status == 500;
}

bool isRefusal(const Result<std::vector<Vector>> &answer)
{
    return !answer && answer.error().code == ErrorCode::InvalidInput;
}

// Empty unless it is a list, and zeros unless all of that is numbers.
Vector vectorIn(const QJsonValue &value)
{
    const QJsonArray numbers = value.toArray();
    Vector vector;
    vector.reserve(static_cast<size_t>(numbers.size()));
    for (const auto &number : numbers)
        vector.push_back(static_cast<float>(number.toDouble(NAN)));
    if (numbers.size() > maxDimensions)
        return {};
    if (!std::isfinite(dot(vector, vector)))
        return Vector(vector.size());
    normalise(vector);
    return vector;
}

} // namespace

EndpointEmbedder::EndpointEmbedder(Dialect dialect, const QString &url, QString model, const QString &key)
    : m_dialect(dialect), m_model(std::move(model)), m_api(baseOf(dialect, url), "Authorization: Bearer", key),
      m_batchSize(maxBatch)
{}

Result<std::vector<Vector>> EndpointEmbedder::embed(const QStringList &texts, Urgency /*urgency*/,
                                                    const CancellationToken &cancellation)
{
    std::vector<Vector> vectors;
    while (std::ssize(vectors) < texts.size()) {
        const QStringList batch = texts.mid(std::ssize(vectors), m_batchSize);
        auto answer = request(batch, cancellation);
        if (isRefusal(answer)) {
            // Is it the texts, or would the server refuse anything?
            if (const auto plain = request({"hello"}, cancellation); !plain)
                return plain.error();
            answer = requestInParts(batch, cancellation);
        }
        if (!answer && answer.error().code == ErrorCode::TimedOut && !cancellation.deadline.hasExpired()) {
            m_batchSize = std::max<qsizetype>(batch.size() / 2, 2); // a large model on a CPU
            return Error{ErrorCode::Unavailable, answer.error().message};
        }
        if (!answer)
            return answer.error();
        std::ranges::move(*answer, std::back_inserter(vectors));
    }
    return vectors;
}

Result<std::vector<Vector>> EndpointEmbedder::requestInParts(const QStringList &texts,
                                                             const CancellationToken &cancellation)
{
    if (texts.size() == 1)
        return requestShortened(texts.front(), cancellation);
    std::vector<Vector> vectors;
    const qsizetype half = (texts.size() + 1) / 2;
    bool tooMany = true;
    for (const QStringList &part : {texts.first(half), texts.sliced(half)}) {
        auto answer = request(part, cancellation);
        if (isRefusal(answer)) {
            tooMany = false;
            answer = requestInParts(part, cancellation);
        }
        if (!answer)
            return answer.error();
        std::ranges::move(*answer, std::back_inserter(vectors));
    }
    // A refusal of a few is likelier to have been chance than a limit.
    if (tooMany && half >= 4)
        m_batchSize = std::min<qsizetype>(m_batchSize, half);
    return vectors;
}

Result<std::vector<Vector>> EndpointEmbedder::requestShortened(const QString &text,
                                                               const CancellationToken &cancellation)
{
    for (qsizetype length = text.size() / 2; length >= minCutLength; length /= 2) {
        if (auto answer = request({safeLeft(text, length).toString()}, cancellation); !isRefusal(answer))
            return answer;
    }
    return std::vector<Vector>(1);
}

Result<std::vector<Vector>> EndpointEmbedder::request(const QStringList &texts, const CancellationToken &cancellation)
{
    const bool ollama = m_dialect == Dialect::Ollama;
    QJsonObject body{{"input", QJsonArray::fromStringList(texts)}};
    if (!m_model.isEmpty())
        body["model"] = m_model;
    if (ollama)
        body["truncate"] = true;
    else
        body["encoding_format"] = "float";
    const auto reply =
        m_api.send("POST", ollama ? "/api/embed" : "/embeddings", body, cancellation.atMost(requestTimeoutMs));
    const auto object = m_api.read(reply);
    if (object)
        return vectorsIn(*object, texts.size());
    if (reply && mayBlameInput(reply->status) && reply->retryAfterSeconds == 0)
        return invalidInput(object.error().message);
    if (reply && reply->status == 404 && !ollama && !m_api.baseUrl().endsWith("/v1"))
        return notFound(object.error().message + ' ' + QObject::tr("The URL usually ends in /v1."));
    return object.error();
}

Result<std::vector<Vector>> EndpointEmbedder::vectorsIn(const QJsonObject &reply, qsizetype count) const
{
    const bool ollama = m_dialect == Dialect::Ollama;
    const QJsonArray items = reply[ollama ? "embeddings" : "data"].toArray();
    std::vector<Vector> vectors(static_cast<size_t>(count));
    for (qsizetype place = 0; items.size() == count && place < count; ++place) {
        const qint64 index = ollama ? place : items[place]["index"].toInteger(place);
        if (index >= 0 && index < count)
            vectors[static_cast<size_t>(index)] = vectorIn(ollama ? items[place] : items[place]["embedding"]);
    }
    const size_t dimensions = vectors.front().size();
    const bool even = std::ranges::all_of(vectors, [&](const Vector &each) { return each.size() == dimensions; });
    for (Vector &vector : vectors) {
        if (dot(vector, vector) == 0) // as good as a refusal
            vector.clear();
    }
    if (even && !std::ranges::all_of(vectors, &Vector::empty))
        return vectors;
    return Error{ErrorCode::Unavailable,
                 QObject::tr("%1 did not answer with one vector of numbers for each text. Is %2 an embedding model?")
                     .arg(m_api.baseUrl(), m_model.isEmpty() ? QObject::tr("its model") : m_model)};
}

} // namespace mos
