#include "rpc/server.h"

#include "rpc/json_rpc.h"

#include <QFile>

#include <sys/resource.h>

namespace mos {
namespace {

constexpr int unreadReplySeconds = 10;
constexpr int idleThreadMs = 10 * 60 * 1000; // a thread's caches are worth keeping between an agent's turns

// The usual limit of 1,024 descriptors is too few, and GLib aborts the process when a new thread cannot have one.
size_t makeRoomForConnections()
{
    constexpr rlim_t wanted = 512;
    constexpr rlim_t each = 4; // the socket, the thread's event loop, and a reader's database and log
    constexpr rlim_t reserved = 256;
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = std::clamp((wanted * each) + reserved, limit.rlim_cur, limit.rlim_max);
    setrlimit(RLIMIT_NOFILE, &limit);
    return std::clamp<rlim_t>((std::max(limit.rlim_cur, reserved) - reserved) / each, 8, wanted);
}

} // namespace

Result<std::unique_ptr<Server>> Server::listen(const QString &path, Responder respond)
{
    auto listener = LineSocket::listen(path);
    if (!listener)
        return listener.error();
    return std::unique_ptr<Server>(new Server(path, std::move(*listener), std::move(respond)));
}

Server::Server(QString path, std::unique_ptr<LineSocket> listener, Responder respond)
    : m_path(std::move(path)), m_listener(std::move(listener)), m_respond(std::move(respond)),
      m_maxConnections(makeRoomForConnections())
{
    m_pool.setMaxThreadCount(static_cast<int>(m_maxConnections));
    m_pool.setExpiryTimeout(idleThreadMs);
    m_acceptor = std::thread([this] { acceptConnections(); });
}

Server::~Server()
{
    m_stopping = true;
    QFile::remove(m_path);
    m_listener->stopReading();
    m_acceptor.join();
    m_listener.reset();
    {
        const std::scoped_lock lock(m_mutex);
        for (const auto &connection : m_connections)
            connection->stopReading();
    }
    m_pool.waitForDone();
}

void Server::acceptConnections()
{
    while (!m_stopping) {
        const std::shared_ptr<LineSocket> connection = m_listener->accept();
        if (!connection) {
            QThread::msleep(m_stopping ? 0 : 20); // out of descriptors, perhaps
            continue;
        }
        connection->setTimeouts(0, unreadReplySeconds);
        const std::scoped_lock lock(m_mutex);
        if (m_connections.size() >= m_maxConnections) {
            connection->writeLine(
                errorLine(TryAgain, QObject::tr("%1 connections are open already.").arg(m_maxConnections)));
            continue;
        }
        m_connections.insert(connection);
        m_pool.start([this, connection] {
            serve(*connection);
            const std::scoped_lock leaving(m_mutex);
            m_connections.erase(connection);
        });
    }
}

void Server::serve(LineSocket &connection)
{
    for (bool open = true; open;) {
        QByteArray line;
        const LineSocket::Read read = connection.readLine(line, LineSocket::maxRequestLength);
        if (read == LineSocket::Read::Closed || m_stopping)
            return;
        QByteArray reply;
        if (read == LineSocket::Read::TooLong)
            reply = tooLongLine();
        else if (!QByteArrayView(line).trimmed().isEmpty())
            reply = m_respond(line);
        open = reply.isEmpty() || connection.writeLine(reply);
    }
}

} // namespace mos
