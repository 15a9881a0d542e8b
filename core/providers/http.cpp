#include "providers/http.h"

#include "text/secrets.h"
#include "text/unicode.h"

#include <QJsonDocument>
#include <QScopeGuard>
#include <QUrl>

#include <curl/curl.h>

#include <array>

namespace mos {
namespace {

constexpr qsizetype maxReplyLength = 64 << 20;
constexpr long connectSeconds = 10;
constexpr long silenceSeconds = 300; // a model on a slow CPU says nothing until its batch is done
constexpr long downloadSilenceSeconds = 30;
constexpr curl_off_t maxRetryAfter = 3600;
constexpr qint64 pollMs = 20; // how soon a caller that gives up is noticed
constexpr qsizetype maxComplaintLength = 240;

class Transfer
{
public:
    explicit Transfer(const HttpRequest &request) : m_request(request)
    {
        for (const QString &header : request.headers + QStringList{"Expect:"})
            m_headers = curl_slist_append(m_headers, header.toUtf8().constData());
        const QUrl url(request.url);
        set(CURLOPT_URL, url.toEncoded().constData());
        set(CURLOPT_CUSTOMREQUEST, request.method.constData());
        set(CURLOPT_HTTPHEADER, m_headers);
        set(CURLOPT_USERAGENT, "memory-os/" MEMORY_OS_VERSION);
        set(CURLOPT_FOLLOWLOCATION, request.followRedirects ? 1L : 0L);
        set(CURLOPT_MAXREDIRS, 10L);
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_QUICK_EXIT, 1L); // or giving up would wait for a name look-up that hangs
        set(CURLOPT_CONNECTTIMEOUT, connectSeconds);
        set(CURLOPT_LOW_SPEED_LIMIT, 1L);
        set(CURLOPT_LOW_SPEED_TIME, request.receive ? downloadSilenceSeconds : silenceSeconds);
        set(CURLOPT_ERRORBUFFER, m_failure.data());
        set(CURLOPT_WRITEFUNCTION, &Transfer::write);
        set(CURLOPT_WRITEDATA, this);
        if (!request.body.isEmpty()) {
            set(CURLOPT_POSTFIELDS, request.body.constData());
            set(CURLOPT_POSTFIELDSIZE, static_cast<long>(request.body.size()));
        }
        if (const QString host = url.host(); host == u"localhost" || host == u"127.0.0.1" || host == u"::1")
            set(CURLOPT_NOPROXY, host.toUtf8().constData());
        if (const QByteArray authorities = qgetenv("SSL_CERT_FILE"); !authorities.isEmpty())
            set(CURLOPT_CAINFO, authorities.constData());
    }

    ~Transfer()
    {
        curl_easy_cleanup(m_handle);
        curl_slist_free_all(m_headers);
    }
    Q_DISABLE_COPY_MOVE(Transfer)

    Result<HttpReply> run(CURLM *connections, const CancellationToken &cancellation)
    {
        curl_multi_add_handle(connections, m_handle);
        const auto remove = qScopeGuard([&] { curl_multi_remove_handle(connections, m_handle); });
        for (int running = 1; curl_multi_perform(connections, &running) == CURLM_OK && running > 0;) {
            if (cancellation.isCancelled())
                return interrupted();
            if (cancellation.deadline.hasExpired())
                return Error{ErrorCode::TimedOut, QObject::tr("%1 did not answer in time.").arg(server())};
            const qint64 wait = cancellation.atMost(pollMs).deadline.remainingTime();
            curl_multi_poll(connections, nullptr, 0, static_cast<int>(wait), nullptr);
        }
        int left = 0;
        const CURLMsg *done = curl_multi_info_read(connections, &left);
        const CURLcode outcome = done ? done->data.result : CURLE_FAILED_INIT;
        if (m_reply.body.size() > maxReplyLength)
            return Error{ErrorCode::Unavailable, QObject::tr("%1 sent more than 64 MB.").arg(server())};
        if (outcome != CURLE_OK) {
            const bool detailIsNoise = outcome == CURLE_COULDNT_CONNECT || m_failure.front() == 0;
            return Error{ErrorCode::Unavailable,
                         QObject::tr("The connection to %1 failed: %2.")
                             .arg(server(), detailIsNoise ? curl_easy_strerror(outcome) : m_failure.data())};
        }
        curl_off_t retryAfter = 0;
        curl_easy_getinfo(m_handle, CURLINFO_RETRY_AFTER, &retryAfter);
        m_reply.retryAfterSeconds = static_cast<double>(std::clamp<curl_off_t>(retryAfter, 0, maxRetryAfter));
        m_reply.status = status();
        return std::move(m_reply);
    }

private:
    template <typename Value>
    void set(CURLoption option, Value value)
    {
        curl_easy_setopt(m_handle, option, value);
    }

    [[nodiscard]] int status() const
    {
        long code = 0;
        curl_easy_getinfo(m_handle, CURLINFO_RESPONSE_CODE, &code);
        return static_cast<int>(code);
    }

    [[nodiscard]] QString server() const
    {
        return QUrl(m_request.url).toString(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery);
    }

    static size_t write(char *data, size_t /*one*/, size_t size, void *transfer)
    {
        auto &self = *static_cast<Transfer *>(transfer);
        const QByteArrayView piece(data, static_cast<qsizetype>(size));
        if (self.m_request.receive && self.status() / 100 == 2)
            return self.m_request.receive(self.status(), piece) ? size : 0;
        return self.m_reply.body.append(piece).size() <= maxReplyLength ? size : 0;
    }

    const HttpRequest &m_request;
    CURL *m_handle = curl_easy_init();
    curl_slist *m_headers = nullptr;
    std::array<char, CURL_ERROR_SIZE> m_failure{};
    HttpReply m_reply;
};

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

HttpClient::Connections HttpClient::takeConnections()
{
    [[maybe_unused]] static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
    const std::scoped_lock lock(m_mutex);
    if (m_idle.empty())
        return {curl_multi_init(), [](void *connections) { curl_multi_cleanup(connections); }};
    Connections connections = std::move(m_idle.back());
    m_idle.pop_back();
    return connections;
}

Result<HttpReply> HttpClient::send(const HttpRequest &request, const CancellationToken &cancellation)
{
    Connections connections = takeConnections();
    auto reply = Transfer(request).run(connections.get(), cancellation);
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
