#include "base/files.h"
#include "net/http.h"
#include "net/server.h"
#include "support/test_core.h"

#include <QLocalSocket>
#include <QProcess>
#include <QSemaphore>
#include <QSslKey>
#include <QSslServer>
#include <QTcpServer>
#include <QTcpSocket>
#include <QtConcurrentRun>

#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace mos::test {

// Gives every request the same bytes and hangs up.
template <typename Base = QTcpServer>
class CannedServer : public Base
{
public:
    explicit CannedServer(const QByteArray &answer, const QString &address = "127.0.0.1")
    {
        this->listen(QHostAddress(address));
        QObject::connect(this, &QTcpServer::pendingConnectionAvailable, this, [this, answer] {
            QTcpSocket *socket = this->nextPendingConnection();
            QObject::connect(socket, &QTcpSocket::readyRead, this, [this, socket, answer] {
                requests << socket->readAll();
                socket->write(answer);
                socket->disconnectFromHost();
            });
        });
    }

    [[nodiscard]] QString url() const
    {
        return QString("http://%1:%2").arg(this->serverAddress().toString()).arg(this->serverPort());
    }

    QByteArrayList requests;
};

class NetTest : public QObject
{
    Q_OBJECT

    static QByteArray answer(const QByteArray &status, const QByteArray &headers = {}, const QByteArray &body = {})
    {
        return "HTTP/1.1 " + status + "\r\n" + headers + "Content-Length: " + QByteArray::number(body.size()) +
               "\r\n\r\n" + body;
    }

    // The canned servers need this thread's event loop meanwhile.
    static Result<HttpReply> post(const QString &url)
    {
        Result<HttpReply> reply = interrupted();
        QFuture<void> sent = QtConcurrent::run(
            [&] { reply = JsonApi(url, "Authorization: Bearer", "k3y").send("POST", "/v1", {{"a", 1}}, {}); });
        if (!QTest::qWaitFor([&] { return sent.isFinished(); }, 60'000))
            qFatal("The request did not end");
        sent.waitForFinished(); // which ThreadSanitizer can see
        return reply;
    }

    static QByteArray lineFrom(QLocalSocket &socket)
    {
        while (!socket.canReadLine() && socket.waitForReadyRead())
            continue;
        return socket.readLine();
    }

    // Echoes a line; "slow" waits for the semaphore first.
    static std::unique_ptr<Server> echo(const QString &path, QSemaphore &slowMayEnd)
    {
        const auto parse = [&](const QByteArray &line, QDeadlineTimer) {
            return Server::Request{line == "slow" ? Server::Lane::Other : Server::Lane::Quick, [&, line] {
                                       slowMayEnd.acquire(line == "slow" ? 1 : 0);
                                       return line;
                                   }};
        };
        return must(Server::listen(path, {parse, "too long", [](qint64) { return QByteArray("too many"); }}));
    }

private slots:
    void init()
    {
        for (const char *name : {"http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY", "no_proxy", "NO_PROXY",
                                 "https_proxy", "HTTPS_PROXY", "SSL_CERT_FILE"})
            qunsetenv(name);
    }

    void aPostIsNotSentAgainWhenTheServerHangsUp()
    {
        const CannedServer server(QByteArray{});
        QCOMPARE(post(server.url()).error().code, ErrorCode::Unavailable);
        QCOMPARE(server.requests.size(), 1);
    }

    void aKeyFollowsNoRedirect()
    {
        const CannedServer other(answer("200 OK"));
        const CannedServer server(answer("307 Moved", "Location: " + other.url().toUtf8() + "\r\n"));
        QCOMPARE(must(post(server.url())).status, 307);
        QCOMPARE(other.requests.size(), 0);
    }

    void aRefusalComesWithItsBodyAndItsWait_data()
    {
        QTest::addColumn<QByteArray>("status");
        QTest::addColumn<QByteArray>("wait");
        const QDateTime later = QDateTime::currentDateTimeUtc().addDays(1);
        QTest::newRow("seconds") << QByteArray("401 Unauthorized") << QByteArray("7200");
        QTest::newRow("date") << QByteArray("429 Busy")
                              << QLocale::c().toString(later, "ddd, dd MMM yyyy hh:mm:ss 'GMT'").toUtf8();
    }

    void aRefusalComesWithItsBodyAndItsWait()
    {
        QFETCH(QByteArray, status);
        QFETCH(QByteArray, wait);
        const CannedServer server(answer(status, "WWW-Authenticate: Bearer\r\nRetry-After: " + wait + "\r\n", "why"));
        const HttpReply reply = must(post(server.url()));
        QCOMPARE(reply.status, status.left(3).toInt());
        QCOMPARE(reply.body, "why");
        QCOMPARE(reply.retryAfterSeconds, 3600);
    }

    void aReplyThatIsCutShortOrTooLargeFails()
    {
        const CannedServer cut(answer("200 OK", {}, "whole").chopped(2));
        QVERIFY(!post(cut.url()));
        const CannedServer huge(answer("200 OK", {}, QByteArray(65 << 20, 'x')));
        VERIFY_HAS(post(huge.url()).error().message, "more than 64 MB");
    }

    void theEnvironmentsProxyIsUsedButNotForThisMachine()
    {
        const CannedServer proxy(answer("200 OK", {}, "proxy"));
        const CannedServer local(answer("200 OK", {}, "direct"));
        const CannedServer remote(answer("200 OK", {}, "direct"), "127.0.0.2");
        qputenv("HTTP_PROXY", proxy.url().toUtf8());
        QCOMPARE(must(post(remote.url())).body, "direct");
        qputenv("http_proxy", proxy.url().toUtf8());
        qputenv("no_proxy", "example.org");
        QCOMPARE(must(post(local.url())).body, "direct");
        QCOMPARE(must(post(remote.url())).body, "proxy");
        qputenv("no_proxy", "example.org, 127.0.0.0/8");
        QCOMPARE(must(post(remote.url())).body, "direct");
    }

    void aCertificateMustBeTrustedAndForThatServer()
    {
        const QTemporaryDir folder;
        const QString key = folder.filePath("key.pem");
        const QString certificate = folder.filePath("certificate.pem");
        QCOMPARE(
            QProcess::execute(
                "openssl", QProcess::splitCommand(
                               u"req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1")
                               << "-keyout" << key << "-out" << certificate),
            0);
        QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
        tls.setLocalCertificateChain(QSslCertificate::fromPath(certificate));
        tls.setPrivateKey(QSslKey(must(readFile(key)), QSsl::Rsa));
        tls.setPeerVerifyMode(QSslSocket::VerifyNone);
        CannedServer<QSslServer> named(answer("200 OK", {}, "safe"));
        CannedServer<QSslServer> other(answer("200 OK"), "127.0.0.2");
        named.setSslConfiguration(tls);
        other.setSslConfiguration(tls);
        QVERIFY(!post(named.url().replace("http", "https")));
        qputenv("SSL_CERT_FILE", certificate.toUtf8());
        QCOMPARE(must(post(named.url().replace("http", "https"))).body, "safe");
        QVERIFY(!post(other.url().replace("http", "https")));
        QCOMPARE(named.requests.size() + other.requests.size(), 1);
    }

    void slowRequestsCannotStarveAnUrgentOne()
    {
        const QTemporaryDir folder;
        QSemaphore slowMayEnd;
        const auto server = echo(folder.filePath("s"), slowMayEnd);
        std::array<QLocalSocket, 101> clients;
        for (QLocalSocket &client : clients) {
            client.connectToServer(folder.filePath("s"));
            client.write(&client == &clients.back() ? "hook\n" : "slow\n");
            client.flush();
        }
        const QByteArray urgent = lineFrom(clients.back());
        slowMayEnd.release(100);
        QCOMPARE(urgent, "hook\n");
        QCOMPARE(lineFrom(clients[99]), "slow\n");
    }

    void theSocketOutlivesAFailedAccept()
    {
        const QTemporaryDir folder;
        QSemaphore unused;
        const QString path = folder.filePath("s");
        const auto server = echo(path, unused);
        sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
        qstrncpy(address.sun_path, qPrintable(path), sizeof address.sun_path);
        const int descriptor = ::socket(AF_UNIX, SOCK_STREAM, 0);
        rlimit usual{};
        ::getrlimit(RLIMIT_NOFILE, &usual);
        const rlimit none{static_cast<rlim_t>(descriptor) + 1, usual.rlim_max};
        ::setrlimit(RLIMIT_NOFILE, &none);
        const int connected = ::connect(descriptor, reinterpret_cast<sockaddr *>(&address), sizeof address);
        char byte = 0;
        const ssize_t got = ::recv(descriptor, &byte, 1, 0); // until the server has given it up
        ::setrlimit(RLIMIT_NOFILE, &usual);
        ::close(descriptor);
        QVERIFY(connected == 0 && got <= 0);

        QLocalSocket client;
        QVERIFY(QTest::qWaitFor([&] {
            client.connectToServer(path);
            return client.waitForConnected();
        }));
        client.write("again\n");
        QCOMPARE(lineFrom(client), "again\n");
    }
};

TEST_SUITE(NetTest)

} // namespace mos::test

#include "net_test.moc"
