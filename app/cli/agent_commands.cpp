#include "agents/coding/coding_agent.h"
#include "agents/hermes/homes.h"
#include "cli/command.h"

#include <QFileInfo>

namespace mos::cli {
namespace {

ExitCode checkAgentAndOptions(const Invocation &invocation)
{
    const QString &name = invocation.arguments[0];
    if (CodingAgent::named(name) == nullptr) {
        QStringList known = {"hermes"};
        std::ranges::transform(CodingAgent::all(), std::back_inserter(known), &CodingAgent::name);
        return wrongUsage(
            QObject::tr("\"%1\" is not an agent that we know. They are: %2.").arg(name, known.join(", ")));
    }
    for (const char *option : {"hermes-home", "ssh", "docker", "owner", "llm", "all"}) {
        if (invocation.options.isSet(option))
            return wrongUsage(QObject::tr("--%1 is only for Hermes.").arg(option));
    }
    return Success;
}

QJsonObject agentParams(const Invocation &invocation, const CodingAgent &agent, bool dryRun)
{
    QJsonObject params{{"profile", invocation.options.value("profile")}, {"dry_run", dryRun}};
    // The host may have been started with another environment.
    if (!qEnvironmentVariableIsEmpty(agent.homeVariable) || QFileInfo::exists(agent.defaultHome())) {
        params["agent_home"] = agent.defaultHome();
        params["mcp_file"] = agent.mcpFile(agent.defaultHome());
    }
    return params;
}

// Returns whether there are any.
bool showChanges(const QJsonObject &plan)
{
    const QJsonArray changes = plan["changes"].toArray();
    for (const QJsonValue change : changes)
        say(QObject::tr("In %1:").arg(change["file"].toString()) + '\n' + change["diff"].toString());
    return !changes.isEmpty();
}

Result<> offerTranscripts(const Invocation &invocation, HostLink &link, const CodingAgent &agent, QJsonObject &plan)
{
    const int sessions = plan["sessions"].toInt();
    const QString home = plan["agent_home"].toString();
    if (sessions == 0 || invocation.options.isSet("no-import"))
        return {};
    link.release();
    const QString question =
        QObject::tr("Import the %Ln session(s) that %1 already has?", nullptr, sessions).arg(agent.title);
    if (!invocation.options.isSet("yes") && ask(question, true) != true) {
        say(QObject::tr("To import them later: memoryctl import %1").arg(home));
        return {};
    }
    const auto report = runImport(link, home, {});
    if (report)
        plan["import"] = *report;
    return report ? Result<>() : report.error();
}

ExitCode connectCodingAgent(const Invocation &invocation, const CodingAgent &agent)
{
    HostLink link(invocation.home);
    auto plan = link.call(agent.name + ".connect", agentParams(invocation, agent, true));
    if (!plan)
        return fail(plan.error());
    const bool changes = showChanges(*plan);
    if (const QString other = plan->value(u"other_memory").toString(); !other.isEmpty())
        say(QObject::tr("This replaces the hooks that run %1.").arg(other));
    if (invocation.options.isSet("dry-run"))
        return finish(invocation, plan, QObject::tr("Nothing was changed."));
    link.release();
    if (changes && !invocation.confirm(QObject::tr("Connect %1?").arg(agent.title), true))
        return Failure;
    plan = link.call(agent.name + ".connect", agentParams(invocation, agent, false));
    if (!plan)
        return fail(plan.error());
    say(QObject::tr("%1 is connected, with the profile %2.").arg(agent.title, plan->value(u"profile").toString()));
    const auto imported = offerTranscripts(invocation, link, agent, *plan);
    finish(invocation, plan, agent.nextStep());
    return imported ? Success : fail(imported.error());
}

// One that fails or is turned down does not stop the others.
ExitCode connectAllFound(const Invocation &invocation)
{
    if (invocation.wantsJson())
        return wrongUsage(QObject::tr("With --json, name an agent."));
    std::vector<ExitCode> outcomes;
    const bool namesHermes = invocation.options.isSet("hermes-home") || invocation.options.isSet("ssh");
    if (namesHermes || looksLikeHermesHome(defaultHermesHome()))
        outcomes.push_back(connectHermes(invocation));
    for (const CodingAgent &agent : CodingAgent::all()) {
        if (agent.isInstalled()) {
            say('\n' + agent.title);
            outcomes.push_back(connectCodingAgent(invocation, agent));
        }
    }
    if (outcomes.empty())
        return fail(notFound(QObject::tr("No Hermes, Claude Code, Codex or Gemini CLI was found. Run yours once.")));
    return std::ranges::max(outcomes);
}

} // namespace

ExitCode connectAgent(const Invocation &invocation)
{
    if (invocation.arguments.isEmpty())
        return connectAllFound(invocation);
    if (invocation.arguments[0] == u"hermes")
        return connectHermes(invocation);
    const ExitCode usage = checkAgentAndOptions(invocation);
    return usage == Success ? connectCodingAgent(invocation, *CodingAgent::named(invocation.arguments[0])) : usage;
}

ExitCode disconnectAgent(const Invocation &invocation)
{
    if (invocation.arguments[0] == u"hermes")
        return disconnectHermes(invocation);
    if (const ExitCode usage = checkAgentAndOptions(invocation); usage != Success)
        return usage;
    const CodingAgent &agent = *CodingAgent::named(invocation.arguments[0]);
    const bool dryRun = invocation.options.isSet("dry-run");
    const auto plan =
        HostLink(invocation.home).call(agent.name + ".disconnect", agentParams(invocation, agent, dryRun));
    const bool changes = plan && showChanges(*plan);
    return finish(invocation, plan,
                  dryRun || !changes
                      ? QObject::tr("Nothing was changed.")
                      : QObject::tr("%1 is disconnected. What Memory OS stored is kept.").arg(agent.title));
}

} // namespace mos::cli
