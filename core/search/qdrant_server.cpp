#include "search/qdrant_server.h"

#include "base/hash.h"

#include <QJsonArray>
#include <QVersionNumber>

#include <map>

namespace mos {
namespace {

constexpr qint64 requestTimeoutMs = 30'000;

QString pathOf(const QString &collection, const char *rest = "")
{
    return "/collections/" + collection + rest;
}

QJsonArray denseVector(const Vector &vector)
{
    QJsonArray values;
    for (const float value : vector)
        values.append(std::round(static_cast<double>(value) * 1e5) / 1e5); // a third of the digits
    return values;
}

// Qdrant's own IDF would count every scope's points, so the query brings the weights. The collection's name salts the
// hashes, so that no ready table turns them back into words.
QJsonObject sparseVector(const QString &collection, const std::vector<LexicalQuery::Term> &terms)
{
    std::map<quint32, double> weights;
    for (const LexicalQuery::Term &term : terms)
        weights[static_cast<quint32>(stableHash(collection.toUtf8() + term.text.c_str()))] += term.weight;
    QJsonArray indices;
    QJsonArray values;
    for (const auto &[index, weight] : weights) {
        indices.append(static_cast<qint64>(index));
        values.append(std::round(weight * 1e3) / 1e3);
    }
    return {{"indices", indices}, {"values", values}};
}

// BM25's term weights, with a fixed length in place of the store's average, which keeps changing.
std::vector<LexicalQuery::Term> weighted(const PassageTerms &terms)
{
    constexpr double usualLength = 20;
    std::vector<LexicalQuery::Term> weights;
    weights.reserve(terms.counts.size());
    for (const auto &[term, count] : terms.counts)
        weights.push_back({term, static_cast<float>(termFrequencyWeight(count, terms.length / usualLength))});
    return weights;
}

} // namespace

QdrantAddress QdrantAddress::from(const Settings &settings)
{
    return {withoutTrailingSlashes(settings.text(setting::qdrantUrl)), settings.text(setting::qdrantKey)};
}

Result<QJsonObject> QdrantServer::call(const QByteArray &method, const QString &path, const QJsonObject &body,
                                       const CancellationToken &cancellation)
{
    if (m_api.baseUrl().isEmpty())
        return invalidInput(QObject::tr("Set qdrant.url, for example to http://localhost:6333."));
    auto reply = m_api.read(m_api.send(method, path, body, cancellation.atMost(requestTimeoutMs)));
    if (!reply)
        return Error{reply.error().code, "Qdrant: " + reply.error().message, reply.error().retryAfterSeconds};
    if (!reply->contains(path == u"/" ? u"version" : u"result"))
        return Error{ErrorCode::Unavailable, QObject::tr("%1 is not a Qdrant server.").arg(m_api.baseUrl())};
    return reply;
}

Result<> QdrantServer::change(const QByteArray &method, const QString &path, const QJsonObject &body,
                              const CancellationToken &cancellation)
{
    const auto reply = call(method, path, body, cancellation);
    return reply ? Result<>() : reply.error();
}

Result<QString> QdrantServer::version(const CancellationToken &cancellation)
{
    const auto listed = call("GET", "/collections", {}, cancellation);
    const auto about = listed ? call("GET", "/", {}, cancellation) : listed;
    if (!about)
        return about.error();
    const QString version = (*about)["version"].toString();
    if (QVersionNumber::fromString(version) < QVersionNumber(1, 10))
        return invalidInput(QObject::tr("This is Qdrant %1, and the Query API needs 1.10 or later.").arg(version));
    return version;
}

Result<bool> QdrantServer::exists(const QString &collection, const CancellationToken &cancellation)
{
    const auto reply = call("GET", pathOf(collection, "/exists"), {}, cancellation);
    return reply ? Result<bool>((*reply)["result"]["exists"].toBool()) : reply.error();
}

Result<> QdrantServer::create(const QString &collection, size_t dimensions, const CancellationToken &cancellation)
{
    const QJsonObject dense{{"size", static_cast<qint64>(dimensions)}, {"distance", "Cosine"}};
    const QJsonObject layout{{"vectors", QJsonObject{{"dense", dense}}},
                             {"sparse_vectors", QJsonObject{{"sparse", QJsonObject()}}}};
    if (auto made = change("PUT", pathOf(collection), layout, cancellation); !made)
        return made;
    return change("PUT", pathOf(collection, "/index?wait=true"), {{"field_name", "shelf"}, {"field_schema", "integer"}},
                  cancellation);
}

Result<> QdrantServer::drop(const QString &collection, const CancellationToken &cancellation)
{
    const auto present = exists(collection, cancellation);
    if (!present)
        return present.error();
    return *present ? change("DELETE", pathOf(collection), {}, cancellation) : Result<>();
}

Result<> QdrantServer::upsert(const QString &collection, const std::vector<Point> &points,
                              const CancellationToken &cancellation)
{
    QJsonArray list;
    for (const auto &[stored, terms] : points) {
        const QJsonObject vectors{{"dense", denseVector(stored.vector.restored())},
                                  {"sparse", sparseVector(collection, weighted(terms))}};
        list.append(QJsonObject{
            {"id", stored.passageId}, {"vector", vectors}, {"payload", QJsonObject{{"shelf", stored.partition}}}});
    }
    return change("PUT", pathOf(collection, "/points?wait=true"), {{"points", list}}, cancellation);
}

Result<> QdrantServer::remove(const QString &collection, const std::vector<StoredVector> &points,
                              const CancellationToken &cancellation)
{
    QJsonArray ids;
    for (const StoredVector &point : points)
        ids.append(point.passageId);
    return change("POST", pathOf(collection, "/points/delete?wait=true"), {{"points", ids}}, cancellation);
}

Result<qint64> QdrantServer::count(const QString &collection, const CancellationToken &cancellation)
{
    const auto reply = call("POST", pathOf(collection, "/points/count"), {{"exact", true}}, cancellation);
    return reply ? Result<qint64>((*reply)["result"]["count"].toInteger()) : reply.error();
}

Result<std::vector<qint64>> QdrantServer::query(const QString &collection, const VectorQuery &query,
                                                const CancellationToken &cancellation)
{
    QJsonArray partitions;
    for (const Partition partition : query.partitions)
        partitions.append(partition);
    const QJsonObject inScope{{"key", "shelf"}, {"match", QJsonObject{{"any", partitions}}}};
    const QJsonObject filter{{"must", QJsonArray{inScope}}};
    // Twice as deep, so that the nearest `limit` are still there when half of the places have gone to keywords.
    const qint64 depth = 2 * static_cast<qint64>(query.limit);
    const auto search = [&](const char *name, const QJsonValue &vector) {
        return QJsonObject{{"query", vector}, {"using", name}, {"filter", filter}, {"limit", depth}};
    };
    QJsonObject body = search("dense", denseVector(query.vector));
    if (const auto terms = query.terms(); !terms.empty()) {
        body = {{"prefetch", QJsonArray{body, search("sparse", sparseVector(collection, terms))}},
                {"query", QJsonObject{{"fusion", "rrf"}}},
                {"filter", filter},
                {"limit", depth}};
    }
    const auto reply = call("POST", pathOf(collection, "/points/query"), body, cancellation);
    if (!reply)
        return reply.error();
    std::vector<qint64> ids;
    for (const auto &point : (*reply)["result"]["points"].toArray())
        ids.push_back(point[u"id"].toInteger());
    return ids;
}

} // namespace mos
