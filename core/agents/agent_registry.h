#pragma once

#include "agents/agent_host.h"
#include "memory/tool.h"

namespace mos {

using ToolLister = std::function<QJsonArray(ToolNeeds)>;

// What a registered agent is made with.
struct AgentContext
{
    const Home &home;
    Store &store;
    JobQueue &jobs;
    PassageIndex &index;
    const Settings &settings;
    const Workspace &workspace;
    VaultScanner &wiki;
    CoreEvents &events;
    const Clock &clock;
    ToolLister listTools; // for an agent that must list them before the host is up

    // Of a file or folder that the agent has found to be its history.
    [[nodiscard]] Result<StartedImport> queueImport(const QString &agent, const QString &path,
                                                    const QString &profile) const;
};

using AgentFactory = std::function<std::unique_ptr<AgentHost>(const AgentContext &)>;

// An agent's own folder adds to these, at the start of main().
std::vector<AgentFactory> &registeredAgents();
QHash<QString, QString> &clientTitles();

// As people know the client of a session or a trace.
QString titleOfClient(const QString &client);

// The agents of one open memory. It does not change once the memory is open.
class AgentRegistry
{
public:
    void addRegistered(const AgentContext &context);

    [[nodiscard]] const std::vector<std::unique_ptr<AgentHost>> &all() const { return m_agents; }
    [[nodiscard]] QStringList namesWithModel() const;
    // Null if there is none.
    [[nodiscard]] AgentHost *named(const QString &name) const;
    [[nodiscard]] QHash<QString, AgentMethod> methods() const;
    // Of the first agent that is connected to the profile.
    [[nodiscard]] WorkspacePlace workspaceOf(Database &db, const QString &profile) const;

private:
    std::vector<std::unique_ptr<AgentHost>> m_agents;
};

} // namespace mos
