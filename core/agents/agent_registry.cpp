#include "agents/agent_registry.h"

namespace mos {

std::vector<AgentFactory> &registeredAgents()
{
    static std::vector<AgentFactory> factories;
    return factories;
}

void AgentRegistry::addRegistered(const AgentContext &context)
{
    for (const AgentFactory make : registeredAgents())
        m_agents.push_back(make(context));
}

QStringList AgentRegistry::names() const
{
    QStringList names;
    std::ranges::transform(m_agents, std::back_inserter(names), &AgentHost::name);
    return names;
}

AgentHost *AgentRegistry::named(const QString &name) const
{
    const auto found = std::ranges::find(m_agents, name, &AgentHost::name);
    return found == m_agents.end() ? nullptr : found->get();
}

QHash<QString, AgentMethod> AgentRegistry::methods() const
{
    QHash<QString, AgentMethod> methods;
    for (const auto &agent : m_agents)
        methods.insert(agent->methods());
    return methods;
}

WorkspacePlace AgentRegistry::workspaceOf(Database &db, const QString &profile) const
{
    for (const auto &agent : m_agents) {
        if (const auto place = agent->workspaceOf(db, profile))
            return *place;
    }
    return {};
}

} // namespace mos
