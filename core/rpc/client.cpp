#include "rpc/client.h"

#include "rpc/json_rpc.h"

#include <QJsonDocument>

namespace mos {

std::optional<Client> Client::connect(const Home &home, int timeoutSeconds)
{
    auto socket = LineSocket::connect(home.socketPath());
    if (!socket)
        return std::nullopt;
    socket->setTimeouts(timeoutSeconds, timeoutSeconds);
    return Client(std::move(socket));
}

Result<QJsonObject> Client::call(const QString &method, const QJsonObject &params)
{
    const QJsonObject request{{"jsonrpc", "2.0"}, {"id", ++m_lastId}, {"method", method}, {"params", params}};
    QByteArray line;
    if (!m_socket->writeLine(QJsonDocument(request).toJson(QJsonDocument::Compact)) ||
        m_socket->readLine(line, std::numeric_limits<int>::max()) != LineSocket::Read::Line)
        return Error{ErrorCode::Interrupted, QObject::tr("The host did not answer.")};

    const QJsonObject reply = QJsonDocument::fromJson(line).object();
    if (reply.isEmpty()) // cut short
        return Error{ErrorCode::Interrupted, QObject::tr("The host did not answer.")};
    if (reply["result"].isObject())
        return reply["result"].toObject();
    return Error{reply["error"]["code"] == TryAgain ? ErrorCode::Unavailable : ErrorCode::InvalidInput,
                 reply["error"]["message"].toString()};
}

} // namespace mos
