#pragma once

#include "runtime/cancellation_token.h"
#include "runtime/event_loop.h"

#include <QJsonObject>
#include <QStringList>

#include <memory>
#include <mutex>
#include <vector>

class QNetworkAccessManager;

namespace mos {

QString withoutTrailingSlashes(QString url);

struct HttpRequest
{
    QByteArray method = "GET";
    QString url{};
    QStringList headers{};
    QByteArray body{};
    bool followRedirects = false; // never with a key, which would go along

    // Takes a successful reply's body piece by piece, in place of HttpReply::body. False ends the transfer.
    std::function<bool(int status, QByteArrayView piece)> receive{};
};

struct HttpReply
{
    int status = 0;
    QByteArray body;
    double retryAfterSeconds = 0;

    [[nodiscard]] bool isSuccess() const { return status / 100 == 2; }
};

// Blocking HTTP that keeps its connections open. Any status is a reply; an error means that none came. Thread-safe.
class HttpClient
{
public:
    HttpClient();
    ~HttpClient();
    Q_DISABLE_COPY_MOVE(HttpClient)

    Result<HttpReply> send(const HttpRequest &request, const CancellationToken &cancellation);

private:
    // One for each request at a time, since a manager makes a seventh request to a server wait for the others.
    using Connections = std::unique_ptr<OnLoop<QNetworkAccessManager>>;

    Connections takeConnections();

    std::mutex m_mutex;
    std::vector<Connections> m_idle;
};

// A server that takes and gives JSON, and may want a key. No error that this makes contains the key. Thread-safe.
class JsonApi
{
public:
    // The key is sent after `keyHeader`, such as "Authorization: Bearer".
    JsonApi(QString baseUrl, QString keyHeader, QString key, QStringList headers = {});

    Result<HttpReply> send(const QByteArray &method, const QString &path, const QJsonObject &body,
                           const CancellationToken &cancellation);
    Result<HttpReply> send(const QByteArray &method, const QString &path, const QString &contentType,
                           const QByteArray &body, const CancellationToken &cancellation);

    // The object of a successful reply; else what the server said was wrong.
    [[nodiscard]] Result<QJsonObject> read(const Result<HttpReply> &reply) const;

    [[nodiscard]] const QString &baseUrl() const { return m_baseUrl; }
    // What the server said, fit to be shown.
    [[nodiscard]] QString withoutSecrets(QString said) const;

private:
    QString m_baseUrl;
    QString m_keyHeader;
    QString m_key;
    QStringList m_headers;
    HttpClient m_client;
};

} // namespace mos
