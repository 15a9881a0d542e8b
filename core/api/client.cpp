#include "api/client.h"

#include "api/json_rpc.h"
#include "platform/process.h"

#include <QJsonDocument>

namespace mos {

std::optional<Client> Client::connect(const Home &home, int timeoutSeconds)
{
    Client client(timeoutSeconds);
    client.m_socket->connectToServer(home.socketPath());
    if (!client.m_socket->waitForConnected() || !platform::peerIsUser(client.m_socket->socketDescriptor()))
        return std::nullopt;
    return client;
}

Result<QJsonObject> Client::call(const QString &method, const QJsonObject &params)
{
    return call(method, params, QDeadlineTimer(m_timeoutMs));
}

Result<QJsonObject> Client::call(const QString &method, const QJsonObject &params, QDeadlineTimer deadline)
{
    const QJsonObject request{{"jsonrpc", "2.0"}, {"id", ++m_lastId}, {"method", method}, {"params", params}};
    if (m_socket->state() == QLocalSocket::ConnectedState)
        m_socket->write(QJsonDocument(request).toJson(QJsonDocument::Compact) + '\n');
    QByteArray line;
    while (!line.endsWith('\n') &&
           (m_socket->bytesAvailable() > 0 || m_socket->waitForReadyRead(static_cast<int>(deadline.remainingTime()))))
        line += m_socket->readAll();
    const QJsonObject reply = QJsonDocument::fromJson(line).object();
    if (reply.isEmpty()) // cut short
        return Error{ErrorCode::Interrupted, QObject::tr("The host did not answer.")};
    if (reply["result"].isObject())
        return reply["result"].toObject();
    return Error{reply["error"]["code"] == TryAgain ? ErrorCode::Unavailable : ErrorCode::InvalidInput,
                 reply["error"]["message"].toString()};
}

} // namespace mos
