#pragma once

#include "base/home.h"
#include "rpc/line_socket.h"

#include <QJsonObject>

namespace mos {

// A connection to whichever program hosts a home.
class Client
{
public:
    // Nothing if no host listens. `timeoutSeconds` is for each call; 0 waits for as long as it takes.
    static std::optional<Client> connect(const Home &home, int timeoutSeconds = 0);

    // Fails with Interrupted if the connection is lost, after which the client is of no more use.
    Result<QJsonObject> call(const QString &method, const QJsonObject &params = {});

private:
    explicit Client(std::unique_ptr<LineSocket> socket) : m_socket(std::move(socket)) {}

    std::unique_ptr<LineSocket> m_socket;
    qint64 m_lastId = 0;
};

} // namespace mos
