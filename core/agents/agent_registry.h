#pragma once

#include "agents/agent_host.h"

namespace mos {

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
    QByteArray toolSchemas; // for an agent that must list the tools before the host is up
};

using AgentFactory = std::unique_ptr<AgentHost> (*)(const AgentContext &);

// An agent's own folder adds to this, at the start of main().
std::vector<AgentFactory> &registeredAgents();

// The agents of one open memory. It does not change once the memory is open.
class AgentRegistry
{
public:
    void addRegistered(const AgentContext &context);

    [[nodiscard]] const std::vector<std::unique_ptr<AgentHost>> &all() const { return m_agents; }
    [[nodiscard]] QStringList names() const;
    // Null if there is none.
    [[nodiscard]] AgentHost *named(const QString &name) const;
    [[nodiscard]] QHash<QString, AgentMethod> methods() const;
    // Of the first agent that is connected to the profile.
    [[nodiscard]] WorkspacePlace workspaceOf(Database &db, const QString &profile) const;

private:
    std::vector<std::unique_ptr<AgentHost>> m_agents;
};

} // namespace mos
