#pragma once

#include "rpc/params.h"
#include "services/services.h"

#include <QJsonArray>

namespace mos {

enum class HostKind { Window, Serve, Command };

// How a request reaches the program that hosts the core. Both are called on a socket's thread.
struct HostControls
{
    HostKind kind = HostKind::Command;
    std::function<void(const QString &askerVersion)> standBy{};
    std::function<void()> raise{};
};

struct Call
{
    Services &services;
    const HostControls &host;
    Params params;
    Scope scope;
    QDeadlineTimer received; // expired when the request came in
};

using Reply = Result<QJsonObject>;

// Only the owner may call one, unless it is marked as keeping within the caller's scope.
struct Method
{
    Method(Reply (*function)(Call &) = nullptr) : run(function) {} // NOLINT(google-explicit-constructor)

    Reply (*run)(Call &);
    bool isScoped = false;
};

inline Method scoped(Method method)
{
    method.isScoped = true;
    return method;
}

using MethodTable = QHash<QString, Method>;

MethodTable hookMethods();
MethodTable memoryMethods();
MethodTable factMethods();
MethodTable learningMethods();
MethodTable setupMethods();
MethodTable wikiMethods();
MethodTable upkeepMethods();
MethodTable profileMethods();

// Who asks: the scope with its agent and project, the session and the platform.
SessionHeader callerOf(Call &call);
// The host's working folder is not the caller's.
QString absolutePath(Call &call, const char *name);
QJsonObject recallReply(const Trace &trace);
QJsonObject sourceJson(const FactSource &source);

inline Result<> checkOwner(Services &services, const Scope &scope)
{
    if (scope.isOwner())
        return {};
    const auto isOwner = services.sessions().maySee(scope, {scope.profile, {}});
    if (!isOwner)
        return isOwner.error();
    return *isOwner ? Result<>() : invalidInput(QObject::tr("Only the owner may do that."));
}

inline Reply changeReply(const Result<qint64> &change)
{
    return change ? Reply({{"change_id", *change}}) : change.error();
}

inline Reply emptyReply(const Result<> &done)
{
    return done ? Reply(QJsonObject()) : done.error();
}

template <typename Range, typename Convert>
QJsonArray toJsonArray(const Range &range, const Convert &convert)
{
    QJsonArray array;
    for (const auto &element : range)
        array.append(convert(element));
    return array;
}

} // namespace mos
