#pragma once

#include "api/method.h"
#include "net/server.h"

namespace mos {

enum RpcErrorCode {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    TryAgain = -32000, // the same request may work later
};

struct RpcRequest
{
    static RpcRequest parse(const QByteArray &line);

    QByteArray refusal{}; // the reply, if the line is not a request
    QJsonValue id{};
    QString method{};
    QJsonObject params{};
    bool isNotification = false;
    bool isResponse = false;
};

QStringList methodNames(Services &services);

// With a `guestProfile`, only the hooks and the tools, and only of that profile.
Server::Protocol jsonRpcProtocol(Services &services, const HostControls &host, const QString &guestProfile = {});

// The reply to one request line, without its newline. Empty for a notification.
QByteArray answerRequest(Services &services, const HostControls &host, const QByteArray &line);

QByteArray errorLine(RpcErrorCode code, const QString &message, const QJsonValue &id = QJsonValue::Null);

QByteArray replyLine(const QJsonValue &id, const char *key, const QJsonObject &value);
QByteArray tooLongLine();

} // namespace mos
