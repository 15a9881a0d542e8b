#include "net/transfer.h"

#include <QNetworkProxy>
#include <QNetworkReply>
#include <QRegularExpression>
#include <QSslConfiguration>

namespace mos {
namespace {

constexpr qsizetype maxReplySize = 64 << 20;
constexpr int connectMs = 10'000;
constexpr int silenceMs = 300'000; // a model on a slow CPU says nothing until its batch is done
constexpr int downloadSilenceMs = 30'000;
constexpr qint64 maxRetryAfterSeconds = 3600;

// Not Qt's system proxy, which follows the desktop's settings and may block to fetch a script.
class EnvironmentProxies : public QNetworkProxyFactory
{
public:
    QList<QNetworkProxy> queryProxy(const QNetworkProxyQuery &query) override
    {
        const QString forScheme = variable(query.url().scheme().toLatin1() + "_proxy");
        const QString address = forScheme.isEmpty() ? variable("all_proxy") : forScheme;
        if (address.isEmpty() || isExempt(query.url().host()))
            return {QNetworkProxy(QNetworkProxy::NoProxy)};
        const QUrl url(address.contains(u"://") ? address : "http://" + address);
        return {QNetworkProxy(url.scheme().startsWith(u"socks") ? QNetworkProxy::Socks5Proxy : QNetworkProxy::HttpProxy,
                              url.host(), static_cast<quint16>(url.port(1080)), url.userName(), url.password())};
    }

private:
    static QString variable(const QByteArray &name)
    {
        // By convention HTTP_PROXY is not read, and plain HTTP is how servers in the house are reached.
        const QString inCapitals = name == "http_proxy" ? QString() : qEnvironmentVariable(name.toUpper().constData());
        return qEnvironmentVariable(name.constData(), inCapitals);
    }

    static bool isExempt(const QString &host)
    {
        static const QRegularExpression separator(R"([,\s]+\.?)");
        const QString exempt = "localhost,127.0.0.1,::1," + variable("no_proxy");
        return std::ranges::any_of(exempt.split(separator, Qt::SkipEmptyParts), [&](const QString &name) {
            return name == u"*" || QString('.' + host).endsWith('.' + name, Qt::CaseInsensitive) ||
                   (name.contains('/') && QHostAddress(host).isInSubnet(QHostAddress::parseSubnet(name)));
        });
    }
};

// Qt sends a request again when the server hangs up without an answer, unless the body cannot be rewound. A second POST
// could be paid for twice.
class SingleUseBody : public QIODevice
{
public:
    explicit SingleUseBody(QByteArray bytes) : m_bytes(std::move(bytes)) { QIODevice::open(ReadOnly | Unbuffered); }

    [[nodiscard]] qint64 size() const override { return m_bytes.size(); }
    bool reset() override { return pos() == 0; }

protected:
    qint64 readData(char *data, qint64 maxSize) override
    {
        const qint64 count = std::min(maxSize, size() - pos());
        std::copy_n(m_bytes.constData() + pos(), count, data);
        return count;
    }
    qint64 writeData(const char * /*data*/, qint64 /*size*/) override { return -1; }

private:
    QByteArray m_bytes;
};

// On the caller's thread, since loading the certificates takes a while.
QNetworkRequest prepared(const HttpRequest &wanted)
{
    const QUrl url(wanted.url);
    QNetworkRequest request(url.adjusted(QUrl::RemoveUserInfo));
    request.setRawHeader("User-Agent", "memory-os/" MEMORY_OS_VERSION);
    request.setRawHeader("Accept-Encoding", "identity"); // so that sizes and ranges count the file's own bytes
    if (!url.userInfo().isEmpty())
        request.setRawHeader("Authorization",
                             "Basic " + QString(url.userName() + ':' + url.password()).toUtf8().toBase64());
    for (const QString &header : wanted.headers)
        request.setRawHeader(header.section(':', 0, 0).toUtf8(), header.section(':', 1).simplified().toUtf8());
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, wanted.followRedirects
                                                                       ? QNetworkRequest::NoLessSafeRedirectPolicy
                                                                       : QNetworkRequest::ManualRedirectPolicy);
    request.setMaximumRedirectsAllowed(10);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    request.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    request.setTransferTimeout(wanted.receive ? downloadSilenceMs : silenceMs);
    if (url.scheme() == u"https") {
        QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
        if (const QString authorities = qEnvironmentVariable("SSL_CERT_FILE"); !authorities.isEmpty())
            tls.setCaCertificates(QSslCertificate::fromPath(authorities));
        request.setSslConfiguration(tls);
    }
    return request;
}

double retryAfterIn(const QString &header)
{
    const QDateTime time = QDateTime::fromString(QString(header).replace("GMT", "+0000"), Qt::RFC2822Date);
    const qint64 seconds = time.isValid() ? QDateTime::currentDateTimeUtc().secsTo(time) : header.toLongLong();
    return static_cast<double>(std::clamp<qint64>(seconds, 0, maxRetryAfterSeconds));
}

} // namespace

QNetworkAccessManager *newNetworkManager()
{
    auto *manager = new QNetworkAccessManager;
    manager->setProxyFactory(new EnvironmentProxies);
    return manager;
}

Transfer::Transfer(const OnLoop<QNetworkAccessManager> &manager, const HttpRequest &request)
    : m_request(request), m_reply([&, ready = prepared(request)] { return start(*manager, ready); })
{}

QNetworkReply *Transfer::start(QNetworkAccessManager &manager, const QNetworkRequest &request)
{
    QNetworkReply *reply = nullptr;
    if (m_request.method == "POST") {
        auto *body = new SingleUseBody(m_request.body);
        reply = manager.post(request, body);
        body->setParent(reply);
    } else {
        reply = m_request.method == "GET" ? manager.get(request)
                                          : manager.sendCustomRequest(request, m_request.method, m_request.body);
    }
    const auto noteSent = [this] {
        const std::scoped_lock lock(m_mutex);
        m_progress.isSent = true;
    };
    QObject::connect(reply, &QNetworkReply::requestSent, noteSent);
    QObject::connect(reply, &QNetworkReply::uploadProgress, noteSent);
    QObject::connect(reply, &QNetworkReply::readyRead, [this, reply] { update(*reply); });
    QObject::connect(reply, &QNetworkReply::finished, [this, reply] { update(*reply); });
    return reply;
}

void Transfer::update(QNetworkReply &reply)
{
    const std::scoped_lock lock(m_mutex);
    m_progress.reply.status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    m_progress.reply.body += reply.isReadable() ? reply.readAll() : QByteArray();
    m_progress.isSent = true;
    m_progress.isFinished = reply.isFinished();
    if (m_progress.isFinished) {
        m_progress.reply.retryAfterSeconds = retryAfterIn(reply.rawHeader("Retry-After"));
        // Qt counts a refusal as an error, and so a redirect that it cannot send the body to again.
        const bool isRefusal = m_progress.reply.status >= (m_request.followRedirects ? 400 : 300);
        const QNetworkReply::NetworkError error = isRefusal ? QNetworkReply::NoError : reply.error();
        if (error == QNetworkReply::OperationCanceledError)
            m_progress.failure = QObject::tr("the server has fallen silent");
        else if (error == QNetworkReply::ContentReSendError)
            m_progress.failure = QObject::tr("the server hung up without an answer");
        else if (error != QNetworkReply::NoError || m_progress.reply.status == 0)
            m_progress.failure = reply.errorString();
    }
    m_changed.notify_one();
}

Result<HttpReply> Transfer::wait(const CancellationToken &cancellation)
{
    const QString server = QUrl(m_request.url).toString(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery);
    const auto failed = [&](const QString &why) {
        return Error{ErrorCode::Unavailable, QObject::tr("The connection to %1 failed: %2.").arg(server, why)};
    };
    const QDeadlineTimer connecting(connectMs);
    for (HttpReply &reply = m_progress.reply;;) {
        if (cancellation.isCancelled())
            return interrupted();
        std::unique_lock lock(m_mutex);
        const auto hasPiece = [&] { return m_request.receive && reply.isSuccess() && !reply.body.isEmpty(); };
        m_changed.wait_for(lock, cancellation.atMost(cancellationCheckMs).deadline.remainingTimeAsDuration(),
                           [&] { return m_progress.isFinished || hasPiece() || reply.body.size() > maxReplySize; });
        if (hasPiece()) {
            const int status = reply.status;
            const QByteArray piece = std::exchange(reply.body, {});
            lock.unlock();
            if (!m_request.receive(status, piece))
                return failed(QObject::tr("what it sent could not be kept"));
        } else if (reply.body.size() > maxReplySize) {
            return Error{ErrorCode::Unavailable, QObject::tr("%1 sent more than 64 MB.").arg(server)};
        } else if (m_progress.isFinished) {
            return m_progress.failure.isEmpty() ? Result(reply) : failed(m_progress.failure);
        } else if (cancellation.deadline.hasExpired()) {
            return Error{ErrorCode::TimedOut, QObject::tr("%1 did not answer in time.").arg(server)};
        } else if (!m_progress.isSent && connecting.hasExpired()) {
            return failed(QObject::tr("it could not be reached in time"));
        }
    }
}

} // namespace mos
