#include "agents/agent_registry.h"

#include "memory/core_events.h"
#include "store/outside_copies.h"
#include "store/store.h"

namespace mos {

QHash<QString, QString> &clientTitles()
{
    static QHash<QString, QString> titles{{"mcp", "MCP"}};
    return titles;
}

std::vector<AgentFactory> &registeredAgents()
{
    static std::vector<AgentFactory> factories;
    return factories;
}

QString titleOfClient(const QString &client)
{
    return clientTitles().value(client, client);
}

Result<StartedImport> AgentContext::queueImport(const QString &agent, const QString &path, const QString &profile) const
{
    auto started = store.write(Priority::Hook, [&](Database &db) {
        noteOutsideCopy(db, path);
        return StartedImport{jobs.enqueue(db, importJob, {{"agent", agent}, {"path", path}, {"profile", profile}}),
                             path, profile};
    });
    jobs.wake();
    emit events.importQueued();
    return started;
}

void AgentRegistry::addRegistered(const AgentContext &context)
{
    for (const AgentFactory &make : registeredAgents())
        m_agents.push_back(make(context));
}

QStringList AgentRegistry::namesWithModel() const
{
    QStringList names;
    for (const auto &agent : m_agents) {
        if (agent->sharesModel())
            names << agent->name();
    }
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
