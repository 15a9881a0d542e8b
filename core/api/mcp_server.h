#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <QThreadPool>

namespace mos {

// The Model Context Protocol's tools, a message a line. It speaks the versions that open with a handshake and the
// stateless one, and keeps nothing between requests for either.
class McpServer
{
public:
    // These are called from any thread.
    using ToolCaller = std::function<QJsonObject(const QString &name, const QJsonObject &arguments)>;
    using Sender = std::function<void(const QByteArray &line)>;
    using ToolLister = std::function<QJsonArray()>;

    // `isHooked`: the client also calls the hooks.
    McpServer(bool isHooked, ToolLister listTools, ToolCaller callTool, Sender send);

    // A tool is answered when it is done, so that a slow one holds up nothing. Destroying the server waits for those.
    void receive(const QByteArray &line);

private:
    void answer(const QJsonValue &id, const QString &method, const QJsonObject &params);
    void startTool(const QJsonValue &id, const QJsonObject &params, bool isStateless);
    void reply(const QJsonValue &id, QJsonObject result, bool isStateless) const;

    bool m_isHooked;
    ToolLister m_listTools;
    ToolCaller m_callTool;
    Sender m_send;
    QThreadPool m_pool;
};

} // namespace mos
