#include "api/json_rpc.h"

#include "agents/agent_registry.h"
#include "api/services/session_service.h"

#include <QJsonDocument>

namespace mos {
namespace {

const MethodTable &methodTable()
{
    static const MethodTable table = [] {
        MethodTable all = hookMethods();
        all.insert(memoryMethods());
        all.insert(factMethods());
        all.insert(learningMethods());
        all.insert(setupMethods());
        all.insert(wikiMethods());
        all.insert(upkeepMethods());
        all.insert(profileMethods());
        return all;
    }();
    return table;
}

Server::Lane laneOf(const QString &method)
{
    static const MethodTable hooks = hookMethods();
    if (method == u"pre_llm_call" || method.startsWith(u"host."))
        return Server::Lane::Quick;
    return hooks.contains(method) ? Server::Lane::Writing : Server::Lane::Other;
}

QByteArray dispatch(Call call, const QString &name, const QJsonValue &id)
{
    const Method method = methodTable().value(name);
    const AgentMethod ofAgent = method.run ? nullptr : call.services.agents().methods().value(name);
    if (!method.run && !ofAgent)
        return errorLine(MethodNotFound, QObject::tr("There is no method \"%1\".").arg(name.left(100)), id);
    call.scope = call.params.scope();
    Result<> allowed = call.params ? Result<>() : call.params.error();
    if (allowed && !method.isScoped)
        allowed = checkOwner(call.services, call.scope);
    const Reply reply = !allowed ? allowed.error() : ofAgent ? ofAgent(call.params) : method.run(call);
    if (reply)
        return replyLine(id, "result", *reply);
    if (reply.error().code == ErrorCode::Storage)
        qWarning("%s failed: %s", qPrintable(name), qPrintable(reply.error().message));
    return errorLine(reply.error().isTransient() ? TryAgain : InvalidParams, reply.error().message, id);
}

// Whoever put an agent into a container did not mean it to reach other profiles, or to have us read and write files.
RpcRequest asGuest(RpcRequest request, const QString &profile)
{
    static const QStringList allowed = hookMethods().keys() + QStringList{"tools.list", "tools.call"};
    if (request.refusal.isEmpty() && !allowed.contains(request.method))
        request.refusal =
            errorLine(MethodNotFound, QObject::tr("This socket serves only hooks and tools."), request.id);
    QJsonObject scope = request.params["scope"].toObject();
    scope["profile"] = profile;
    request.params["scope"] = scope;
    return request;
}

} // namespace

Result<> checkOwner(Services &services, const Scope &scope)
{
    const auto isOwner = scope.isOwner() ? true : services.sessions().maySee(scope, {scope.profile, {}});
    if (!isOwner)
        return isOwner.error();
    return *isOwner ? Result<>() : invalidInput(QObject::tr("Only the owner may do that."));
}

QStringList methodNames(Services &services)
{
    return methodTable().keys() + services.agents().methods().keys();
}

QByteArray errorLine(RpcErrorCode code, const QString &message, const QJsonValue &id)
{
    return replyLine(id, "error", {{"code", code}, {"message", message}});
}

QByteArray replyLine(const QJsonValue &id, const char *key, const QJsonObject &value)
{
    return QJsonDocument(QJsonObject{{"jsonrpc", "2.0"}, {"id", id}, {key, value}}).toJson(QJsonDocument::Compact);
}

QByteArray tooLongLine()
{
    return errorLine(InvalidRequest, QObject::tr("The line is too long: the limit is 16 MiB. It was dropped."));
}

RpcRequest RpcRequest::parse(const QByteArray &line)
{
    QJsonParseError failure;
    const QJsonDocument document = QJsonDocument::fromJson(line, &failure);
    if (failure.error == QJsonParseError::DeepNesting) // Qt's own limit
        return {errorLine(ParseError, QObject::tr("The line is nested too deeply: the limit is 1,024 levels."))};
    if (failure.error != QJsonParseError::NoError)
        return {errorLine(ParseError, QObject::tr("The line is not a JSON object: %1.").arg(failure.errorString()))};
    if (!document.isObject())
        return {errorLine(InvalidRequest, QObject::tr("Send one request object a line, not a list."))};

    const QJsonObject request = document.object();
    const QJsonValue given = request["id"];
    const QJsonValue id = given.isString() || given.isDouble() ? given : QJsonValue::Null;
    const QJsonValue params = request["params"];
    if (id != given && !given.isUndefined())
        return {errorLine(InvalidRequest, QObject::tr("id must be a string or a number."))};
    if (request["jsonrpc"] != "2.0")
        return {errorLine(InvalidRequest, QObject::tr("jsonrpc must be \"2.0\"."), id)};
    if (!request["method"].isString())
        return {.refusal = errorLine(InvalidRequest, QObject::tr("method must be a string."), id),
                .isResponse = request.contains(u"result") || request.contains(u"error")};
    const bool named = params.isObject() || params.isUndefined() || params.isNull() || params == QJsonArray();
    return {named ? QByteArray() : errorLine(InvalidParams, QObject::tr("params must be an object."), id), id,
            request["method"].toString(), params.toObject(), given.isUndefined()};
}

Server::Protocol jsonRpcProtocol(Services &services, const HostControls &host, const QString &guestProfile)
{
    const auto parse = [&services, &host, guestProfile](const QByteArray &line, QDeadlineTimer received) {
        const RpcRequest request =
            guestProfile.isEmpty() ? RpcRequest::parse(line) : asGuest(RpcRequest::parse(line), guestProfile);
        const auto answer = [&services, &host, request, received] {
            const QByteArray reply =
                request.refusal.isEmpty()
                    ? dispatch({services, host, Params(request.params), {}, received}, request.method, request.id)
                    : request.refusal;
            return request.isNotification ? QByteArray() : reply;
        };
        return Server::Request{laneOf(request.method), answer};
    };
    return {parse, tooLongLine(), [](qint64 count) {
                return errorLine(TryAgain, QObject::tr("%1 connections are open already.").arg(count));
            }};
}

QByteArray answerRequest(Services &services, const HostControls &host, const QByteArray &line)
{
    return jsonRpcProtocol(services, host).parse(line, QDeadlineTimer::current(Qt::PreciseTimer)).answer();
}

} // namespace mos
