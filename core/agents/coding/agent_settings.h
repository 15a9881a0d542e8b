#pragma once

#include "agents/coding/coding_agent.h"
#include "base/home.h"

#include <QJsonObject>

namespace mos {

class JsonSettings;

struct AgentHome
{
    QString folder{};
    QString mcpFile{}; // if it is not where this process's environment would have it
};

// Our hooks and our MCP server in one coding agent's settings.
class AgentSettings
{
public:
    struct FileChange
    {
        QString path;
        QByteArray before;
        std::optional<QByteArray> after; // with none, the file goes
    };
    struct Edit
    {
        std::vector<FileChange> files; // only those that change
        QStringList created;           // what holds our entries and was not there before
        QString otherMemory{};         // the command of another Memory OS that it is taken from
    };

    AgentSettings(const CodingAgent &agent, const AgentHome &home, Home ours)
        : m_agent(agent), m_hooksFile(agent.hooksFile(home.folder)),
          m_mcpFile(home.mcpFile.isEmpty() ? agent.mcpFile(home.folder) : home.mcpFile), m_ours(std::move(ours))
    {}

    // These change nothing. `created` is that of the last edit that connected.
    Result<Edit> connecting(const QString &profile, const QStringList &created) const;
    Result<Edit> disconnecting(const QStringList &created) const;
    // Leaves all as it was if a file cannot be written.
    static Result<> apply(const Edit &edit);

    // Why it would not call this memory's hooks; empty if it would.
    [[nodiscard]] QString obstacle() const;

private:
    class Files;

    [[nodiscard]] QStringList commandFor(const QStringList &words, const QString &profile) const;
    [[nodiscard]] bool isOurHook(const QString &command) const;
    [[nodiscard]] bool callsThisMemory(const QString &command) const;
    [[nodiscard]] bool leavesServer(const QJsonValue &present, const QJsonObject &wanted) const;
    [[nodiscard]] Result<> checkAgentReads(const JsonSettings &settings) const;
    Result<> setHooks(Files &files, const QString &command) const;
    Result<> setServer(Files &files, const QStringList &command) const;
    Result<> setTomlServer(Files &files, const QJsonObject &server) const;
    [[nodiscard]] bool isTrusted(int group, int index) const;

    const CodingAgent &m_agent;
    QString m_hooksFile;
    QString m_mcpFile;
    Home m_ours;
};

} // namespace mos
