#pragma once

#include "rpc/line_socket.h"

#include <QThreadPool>

#include <atomic>
#include <functional>
#include <mutex>
#include <set>
#include <thread>

namespace mos {

// Serves each connection on a thread of the pool, one request after another.
class Server
{
public:
    using Responder = std::function<QByteArray(const QByteArray &line)>;

    static Result<std::unique_ptr<Server>> listen(const QString &path, Responder respond);

    // Requests that have begun are answered. Others see the connection close, and can safely be sent again.
    ~Server();
    Q_DISABLE_COPY_MOVE(Server)

private:
    Server(QString path, std::unique_ptr<LineSocket> listener, Responder respond);

    void acceptConnections();
    void serve(LineSocket &connection);

    QString m_path;
    std::unique_ptr<LineSocket> m_listener;
    Responder m_respond;
    size_t m_maxConnections;
    std::atomic<bool> m_stopping = false;
    std::mutex m_mutex;
    std::set<std::shared_ptr<LineSocket>> m_connections;
    QThreadPool m_pool;
    std::thread m_acceptor;
};

} // namespace mos
