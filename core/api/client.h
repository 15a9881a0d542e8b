#pragma once

#include "base/home.h"

#include <QDeadlineTimer>
#include <QJsonObject>
#include <QLocalSocket>

namespace mos {

// A connection to whichever program hosts a home. It blocks, and belongs to the thread that made it.
class Client
{
public:
    // Nothing if no host listens. `timeoutSeconds` is for each call; 0 waits for as long as it takes.
    static std::optional<Client> connect(const Home &home, int timeoutSeconds = 0);

    // Fails with Interrupted if the connection is lost, after which the client is of no more use.
    Result<QJsonObject> call(const QString &method, const QJsonObject &params = {});
    Result<QJsonObject> call(const QString &method, const QJsonObject &params, QDeadlineTimer deadline);

private:
    explicit Client(int timeoutSeconds) : m_timeoutMs(timeoutSeconds > 0 ? timeoutSeconds * 1000 : -1) {}

    std::unique_ptr<QLocalSocket> m_socket = std::make_unique<QLocalSocket>();
    int m_timeoutMs;
    qint64 m_lastId = 0;
};

} // namespace mos
