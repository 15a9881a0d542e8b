#include "net/server.h"

#include "platform/file_system.h"
#include "platform/process.h"

#include <QChildEvent>
#include <QFile>
#include <QLocalServer>
#include <QLocalSocket>
#include <QSocketNotifier>
#include <QTimer>

namespace mos {
namespace {

constexpr int unreadReplyMs = 10'000;
constexpr int threadsPerPool = 32;
constexpr int idleThreadMs = 10 * 60 * 1000; // a thread's stemmers and compiled patterns are worth keeping
constexpr int relistenMs = 50;
constexpr qint64 readAhead = 1 << 20;

// The usual limit of 1,024 descriptors is too few, and GLib aborts the process when a new thread cannot have one.
qint64 makeRoomForConnections()
{
    constexpr qint64 wanted = 512;
    constexpr qint64 each = 4; // the socket, its copy, and a share of the threads and their readers
    constexpr qint64 reserved = 256;
    return std::max<qint64>((platform::raiseDescriptorLimit((wanted * each) + reserved) - reserved) / each, 8);
}

} // namespace

// QLocalSocket closes when the client has closed its sending side, as `echo … | nc -U` does. So replies go out through
// a copy of its descriptor.
class Server::Connection : public QObject
{
public:
    Connection(Server &server, qintptr descriptor, int copy, QObject *parent)
        : QObject(parent), m_server(server), m_output(copy), m_writable(copy, QSocketNotifier::Write)
    {
        m_writable.setEnabled(false);
        m_unread.setSingleShot(true);
        m_socket.setSocketDescriptor(descriptor, QLocalSocket::ConnectedState, QIODevice::ReadOnly);
        m_socket.setReadBufferSize(readAhead);
        connect(&m_writable, &QSocketNotifier::activated, this, &Connection::write);
        connect(&m_unread, &QTimer::timeout, this, &Connection::close);
        connect(&m_socket, &QLocalSocket::readyRead, this, &Connection::advance);
        connect(&m_socket, &QLocalSocket::disconnected, this, [this] {
            m_input += m_socket.readAll() + '\n'; // the last line needs no newline
            m_inputEnded = true;
            advance();
        });
    }

    ~Connection() override
    {
        m_socket.disconnect(this);
        m_writable.setEnabled(false);
        platform::closeDescriptor(m_output);
        const std::scoped_lock lock(m_server.m_mutex);
        --m_server.m_connections;
        m_server.m_connectionClosed.notify_all();
    }
    Q_DISABLE_COPY_MOVE(Connection)

    // Takes up the next request, unless one is in hand.
    void advance()
    {
        if (m_isBusy)
            return;
        if (m_input.indexOf('\n', m_searched) < 0 && !m_inputEnded)
            m_input += m_socket.readAll();
        const qsizetype end = m_input.indexOf('\n', m_searched);
        if (m_server.m_stopping || (end < 0 && m_inputEnded))
            return close();
        m_isTooLong = m_isTooLong || (end < 0 ? m_input.size() : end) > maxRequestLength;
        if (end < 0) {
            if (m_isTooLong)
                m_input.clear();
            m_searched = m_input.size();
            return;
        }
        const QByteArray line = m_input.first(end);
        m_input = end + 1 == m_input.size() ? QByteArray() : std::move(m_input.remove(0, end + 1));
        m_searched = 0;
        m_isBusy = true;
        if (std::exchange(m_isTooLong, false))
            send(m_server.m_protocol.tooLong);
        else if (QByteArrayView(line).trimmed().isEmpty())
            send({});
        else
            m_server.m_pools.front().start(
                [this, line, received = QDeadlineTimer::current(Qt::PreciseTimer)] { serve(line, received); });
    }

private:
    // On a pool's thread. The connection stays until its reply has been sent.
    void serve(const QByteArray &line, QDeadlineTimer received)
    {
        const Request request = m_server.m_protocol.parse(line, received);
        const auto answer = [this, request] { send(m_server.m_stopping ? QByteArray() : request.answer()); };
        if (request.lane == Lane::Quick)
            answer();
        else
            m_server.m_pools.at(static_cast<size_t>(request.lane)).start(answer);
    }

    // From any thread. Most replies go out whole at once, without waiting for the loop to wake.
    void send(QByteArray reply)
    {
        if (!reply.isEmpty()) {
            reply += '\n';
            reply.remove(0, std::max<qint64>(platform::sendSome(m_output, reply), 0));
        }
        const auto goOn = [this, reply] {
            m_reply = reply;
            write();
        };
        QMetaObject::invokeMethod(this, goOn, Qt::QueuedConnection);
    }

    void write()
    {
        const qint64 sent = m_reply.isEmpty() ? 0 : platform::sendSome(m_output, m_reply);
        if (sent < 0)
            return close();
        m_reply.remove(0, sent);
        m_writable.setEnabled(!m_reply.isEmpty());
        if (!m_reply.isEmpty())
            return m_unread.start(unreadReplyMs);
        m_unread.stop();
        m_reply.clear();
        m_isBusy = false;
        advance();
    }

    void close()
    {
        m_isBusy = true;
        m_writable.setEnabled(false);
        deleteLater();
    }

    Server &m_server;
    int m_output;
    QLocalSocket m_socket;
    QSocketNotifier m_writable;
    QTimer m_unread;
    QByteArray m_input;
    QByteArray m_reply; // what is left to send of it
    qsizetype m_searched = 0;
    bool m_isBusy = false;
    bool m_isTooLong = false;
    bool m_inputEnded = false;
};

class Server::Listener : public QLocalServer
{
public:
    Listener(Server &server, QString path) : m_server(server), m_path(std::move(path)) { setListenBacklogSize(4096); }

    bool start()
    {
        removeServer(m_path); // a dead host's
        return listen(m_path) && QFile::setPermissions(m_path, QFile::ReadOwner | QFile::WriteOwner);
    }

    void stop()
    {
        close();
        for (QObject *child : children()) {
            if (auto *connection = dynamic_cast<Connection *>(child))
                connection->advance();
        }
    }

protected:
    void incomingConnection(quintptr accepted) override
    {
        const auto descriptor = static_cast<qintptr>(accepted);
        const bool isOurs =
            platform::peerIsUser(descriptor) || platform::peerIsUser(descriptor, m_server.m_protocol.guestId);
        const std::scoped_lock lock(m_server.m_mutex);
        const bool hasRoom = m_server.m_connections < m_server.m_maxConnections;
        if (const int copy = isOurs && hasRoom ? platform::duplicateSocket(descriptor) : -1; copy >= 0) {
            ++m_server.m_connections;
            new Connection(m_server, descriptor, copy, this);
            return;
        }
        if (isOurs)
            platform::sendSome(descriptor, QByteArray(m_server.m_protocol.tooMany(m_server.m_connections) + '\n'));
        platform::closeDescriptor(static_cast<int>(descriptor));
    }

    // One failed accept, as when descriptors run out, closes a QLocalServer. The only sign is that its notifier goes.
    void childEvent(QChildEvent *event) override
    {
        if (event->removed())
            keepListening();
    }

private:
    void keepListening()
    {
        if (!m_server.m_stopping && !isListening() && !start())
            QTimer::singleShot(relistenMs, this, &Listener::keepListening);
    }

    Server &m_server;
    QString m_path;
};

Result<std::unique_ptr<Server>> Server::listen(const QString &path, Protocol protocol)
{
    std::unique_ptr<Server> server(new Server(path, std::move(protocol)));
    Result<> listening;
    runOnLoop([&] {
        if (Listener &listener = *server->m_listener; !listener.start())
            listening =
                Error{ErrorCode::Storage,
                      QObject::tr("Cannot listen on %1: %2.").arg(path, listener.errorString().section(": ", -1))};
    });
    return listening ? Result(std::move(server)) : listening.error();
}

Server::Server(const QString &path, Protocol protocol)
    : m_protocol(std::move(protocol)), m_maxConnections(makeRoomForConnections()),
      m_listener([&] { return new Listener(*this, path); })
{
    for (QThreadPool &pool : m_pools) {
        pool.setMaxThreadCount(threadsPerPool);
        pool.setExpiryTimeout(idleThreadMs);
    }
}

Server::~Server()
{
    m_stopping = true;
    runOnLoop([this] { (*m_listener).stop(); });
    for (QThreadPool &pool : m_pools)
        pool.waitForDone();
    std::unique_lock lock(m_mutex);
    m_connectionClosed.wait(lock, [this] { return m_connections == 0; });
}

} // namespace mos
