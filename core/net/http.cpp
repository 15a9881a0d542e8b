#include "net/http.h"

#include "net/transfer.h"
#include "text/secrets.h"
#include "text/unicode.h"

#include <QJsonDocument>

namespace mos {
namespace {

constexpr qsizetype maxComplaintLength = 240;

// Where OpenAI, Ollama, Qdrant and FastAPI servers put it.
QString complaintIn(const QByteArray &body)
{
    const QJsonObject reply = QJsonDocument::fromJson(body).object();
    for (const QJsonValue &said :
         {reply["error"]["message"], reply["error"], reply["status"]["error"], reply["message"], reply["detail"]}) {
        if (said.isString())
            return said.toString();
    }
    return body.trimmed().startsWith('<') ? QString() : QString::fromUtf8(body.left(64 << 10));
}

} // namespace

QString withoutTrailingSlashes(QString url)
{
    while (url.endsWith('/'))
        url.chop(1);
    return url;
}

HttpClient::HttpClient() = default;
HttpClient::~HttpClient() = default;

HttpClient::Connections HttpClient::takeConnections()
{
    const std::scoped_lock lock(m_mutex);
    if (m_idle.empty())
        return std::make_unique<OnLoop<QNetworkAccessManager>>(newNetworkManager);
    Connections connections = std::move(m_idle.back());
    m_idle.pop_back();
    return connections;
}

Result<HttpReply> HttpClient::send(const HttpRequest &request, const CancellationToken &cancellation)
{
    Connections connections = takeConnections();
    auto reply = Transfer(*connections, request).wait(cancellation);
    const std::scoped_lock lock(m_mutex);
    m_idle.push_back(std::move(connections));
    return reply;
}

JsonApi::JsonApi(QString baseUrl, QString keyHeader, QString key, QStringList headers)
    : m_baseUrl(withoutTrailingSlashes(std::move(baseUrl))), m_keyHeader(std::move(keyHeader)), m_key(std::move(key)),
      m_headers(std::move(headers))
{}

Result<HttpReply> JsonApi::send(const QByteArray &method, const QString &path, const QJsonObject &body,
                                const CancellationToken &cancellation)
{
    return send(method, path, "application/json",
                body.isEmpty() ? QByteArray() : QJsonDocument(body).toJson(QJsonDocument::Compact), cancellation);
}

Result<HttpReply> JsonApi::send(const QByteArray &method, const QString &path, const QString &contentType,
                                const QByteArray &body, const CancellationToken &cancellation)
{
    HttpRequest request{method, m_baseUrl + path, {"Content-Type: " + contentType, "Accept: application/json"}, body};
    request.headers << m_headers;
    if (!m_key.isEmpty())
        request.headers << m_keyHeader + ' ' + m_key;

    return m_client.send(request, cancellation);
}

Result<QJsonObject> JsonApi::read(const Result<HttpReply> &reply) const
{
    if (!reply)
        return reply.error();
    if (reply->isSuccess()) {
        const QJsonDocument document = QJsonDocument::fromJson(reply->body);
        if (document.isObject())
            return document.object();
        return Error{ErrorCode::Unavailable,
                     QObject::tr("%1 did not answer with a JSON object. Is that the right address?").arg(m_baseUrl)};
    }
    const QString complaint = withoutSecrets(complaintIn(reply->body));
    QString message = QObject::tr("%1 answered HTTP %2").arg(m_baseUrl, QString::number(reply->status));
    message += complaint.isEmpty() ? "." : ": " + complaint + (complaint.endsWith('.') ? "" : ".");
    if (reply->status == 401 || reply->status == 403)
        message += ' ' + (m_key.isEmpty() ? QObject::tr("No API key is set.") : QObject::tr("Check the API key."));
    return Error{reply->status == 404 ? ErrorCode::NotFound : ErrorCode::Unavailable, message,
                 reply->retryAfterSeconds};
}

QString JsonApi::withoutSecrets(QString said) const
{
    if (!m_key.isEmpty())
        said.replace(m_key, "[secret]");
    return safeLeft(maskSecrets(said).simplified(), maxComplaintLength).toString();
}

} // namespace mos
