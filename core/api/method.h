#pragma once

#include "api/services.h"
#include "layers/facts/records/fact.h"
#include "memory/params.h"
#include "memory/trace.h"

#include <QDeadlineTimer>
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
QJsonObject recallReply(const Trace &trace);
QJsonObject sourceJson(const FactSource &source);

Result<> checkOwner(Services &services, const Scope &scope);

inline Reply changeReply(const Result<qint64> &change)
{
    return change ? Reply({{"change_id", *change}}) : change.error();
}

inline Reply emptyReply(const Result<> &done)
{
    return done ? Reply(QJsonObject()) : done.error();
}

} // namespace mos
