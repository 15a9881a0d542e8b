#pragma once

#include "agents/coding/coding_agent.h"
#include "agents/coding/hook_session.h"
#include "agents/hook_spool.h"

namespace mos {

// Turns one event of a coding agent into requests to the host.
class HookRun
{
public:
    // Waits that long at most, or a little longer for a host that it has had to start.
    using Caller = std::function<Result<QJsonObject>(const QString &method, QJsonObject params, int waitMs)>;

    HookRun(const CodingAgent &agent, Home home, QString profile, Caller call);

    // Returns what to print for the agent. Fails only for an event that makes no sense.
    Result<QJsonObject> handle(const QJsonObject &event);

private:
    void start(const QJsonObject &event);
    void joinParent();
    void compact();
    void prompt(const QJsonObject &event);
    bool recall(const QString &typed, bool isOffRecord);
    void stop(const QJsonObject &event);
    void end();

    void giveOpening();
    void catchUp();
    void sendWaiting(HookSession &session, int waitMs);
    void sweepAbandoned();
    // At once or through the spool. `masked` are the parameters as they may be written down.
    QJsonObject send(const QString &method, const QJsonObject &params, const QJsonObject &masked, int waitMs);
    void save();
    void warn(const QString &message);
    [[nodiscard]] QJsonObject paramsWith(const QJsonObject &more) const;

    const CodingAgent &m_agent;
    Home m_home;
    QString m_profile;
    Caller m_call;
    HookSpool m_spool;
    QJsonObject m_common;
    QString m_sessionPath;
    HookSession m_session;
    QStringList m_context;
    QString m_warning;
};

} // namespace mos
