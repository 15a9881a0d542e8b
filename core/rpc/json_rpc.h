#pragma once

#include "rpc/method.h"

namespace mos {

enum RpcErrorCode {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    TryAgain = -32000, // the same request may work later
};

// The reply to one request line, without its newline. Empty for a notification.
QByteArray answerRequest(Services &services, const HostControls &host, const QByteArray &line);

QByteArray errorLine(RpcErrorCode code, const QString &message, const QJsonValue &id = QJsonValue::Null);

} // namespace mos
