#pragma once

#include "agents/agent_registry.h"
#include "agents/coding/agent_settings.h"

namespace mos {

// Makes Claude Code, Codex and Gemini CLI agents of this program. Call it at the start of main().
void registerCodingAgents();

// Connects one of them, which then calls `memoryctl hook`, and imports its transcripts.
class CodingHost : public AgentHost
{
public:
    struct Plan
    {
        QString home;
        QString profile;
        AgentSettings::Edit edit{};
        bool connected = false;
        qint64 sessions = 0; // of history to import
    };

    CodingHost(const CodingAgent &agent, AgentContext context) : m_agent(agent), m_parts(std::move(context)) {}
    // They must have been registered.
    static CodingHost &in(const AgentRegistry &agents, const QString &name)
    {
        return dynamic_cast<CodingHost &>(*agents.named(name));
    }

    // An empty folder or `profile` is the one that it has, else the default.
    Result<Plan> connect(AgentHome home, const QString &profile, bool dryRun);
    Result<Plan> disconnect(AgentHome home, bool dryRun);

    [[nodiscard]] QString name() const override { return m_agent.name; }
    QHash<QString, AgentMethod> methods() override;
    std::vector<KnownHome> homes(Database &db) const override;
    void checkHealth(Database &db, AgentHealth &health) const override;
    void eraseFromOwnFiles(const std::function<bool(const QString &)> &isIn) override;
    QStringList copies(Database &db, const std::function<bool(const QString &)> &holdsIt) const override;
    [[nodiscard]] bool hasHistoryAt(const QString &path) const override;
    Result<StartedImport> startImport(const QString &path, const QString &profile) override;
    Result<> runImport(RunningJob &job) override;

private:
    struct Connection
    {
        QString home;
        QString profile;
        QStringList created;
    };

    // That of the default folder first.
    [[nodiscard]] std::vector<Connection> connections(Database &db) const;
    [[nodiscard]] Connection connectionOrDefault(const QString &home) const;

    const CodingAgent &m_agent;
    AgentContext m_parts;
    std::mutex m_editing;
};

// The lines that it adds and removes, as a diff, with secrets masked.
QString describe(const AgentSettings::FileChange &change);

} // namespace mos
