#pragma once

#include "base/result.h"
#include "runtime/event_loop.h"

#include <QDeadlineTimer>
#include <QThreadPool>

#include <array>
#include <atomic>
#include <condition_variable>
#include <mutex>

namespace mos {

// Serves lines on a local socket, to this user. The event loop reads and writes, so an idle connection holds no
// thread. A connection's requests are answered one after another.
class Server
{
public:
    static constexpr qsizetype maxRequestLength = 16 << 20;

    // Each has a pool of its own, so that requests which wait for a server or for the disk cannot starve the quick
    // ones.
    enum class Lane { Quick, Writing, Other };

    struct Request
    {
        Lane lane = Lane::Other;
        std::function<QByteArray()> answer; // an empty one is not sent
    };

    struct Protocol
    {
        std::function<Request(const QByteArray &line, QDeadlineTimer received)> parse;
        QByteArray tooLong;
        std::function<QByteArray(qint64 connections)> tooMany;
        qint64 guestId = -1; // one other user who may connect
    };

    // The caller must know that no other server has that path.
    static Result<std::unique_ptr<Server>> listen(const QString &path, Protocol protocol);

    // Requests that have begun are answered. Others see the connection close, and can safely be sent again.
    ~Server();
    Q_DISABLE_COPY_MOVE(Server)

private:
    class Listener;
    class Connection;

    Server(const QString &path, Protocol protocol);

    Protocol m_protocol;
    qint64 m_maxConnections;
    std::atomic<bool> m_stopping = false;
    std::mutex m_mutex;
    std::condition_variable m_connectionClosed;
    qint64 m_connections = 0;
    std::array<QThreadPool, 3> m_pools; // by lane
    OnLoop<Listener> m_listener;
};

} // namespace mos
