#pragma once

#include "base/settings.h"
#include "net/http.h"
#include "search/backend.h"

namespace mos {

struct QdrantAddress
{
    QString url;
    QString key;

    static QdrantAddress from(const Settings &settings);
    bool operator==(const QdrantAddress &) const = default;
};

// The calls that we make to Qdrant's REST API, which has had all of them since 1.10. Thread-safe.
class QdrantServer
{
public:
    struct Point
    {
        StoredVector stored;
        PassageTerms terms;
    };

    explicit QdrantServer(const QdrantAddress &address) : m_api(address.url, "api-key:", address.key) {}

    // It also tries the key, which the version alone does not need.
    Result<QString> version(const CancellationToken &cancellation);

    Result<bool> exists(const QString &collection, const CancellationToken &cancellation);
    Result<> create(const QString &collection, size_t dimensions, const CancellationToken &cancellation);
    Result<> drop(const QString &collection, const CancellationToken &cancellation);

    Result<> upsert(const QString &collection, const std::vector<Point> &points, const CancellationToken &cancellation);
    Result<> remove(const QString &collection, const std::vector<StoredVector> &points,
                    const CancellationToken &cancellation);
    Result<qint64> count(const QString &collection, const CancellationToken &cancellation);

    // Passage ids: the dense and the sparse hits, fused by the server.
    Result<std::vector<qint64>> query(const QString &collection, const VectorQuery &query,
                                      const CancellationToken &cancellation);

private:
    Result<QJsonObject> call(const QByteArray &method, const QString &path, const QJsonObject &body,
                             const CancellationToken &cancellation);
    Result<> change(const QByteArray &method, const QString &path, const QJsonObject &body,
                    const CancellationToken &cancellation);

    JsonApi m_api;
};

} // namespace mos
