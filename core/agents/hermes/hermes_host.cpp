#include "agents/hermes/hermes_host.h"

#include "agents/hermes/fact_store_file.h"
#include "agents/hermes/hermes_config.h"
#include "agents/hermes/hermes_filter.h"
#include "agents/hermes/model_switch.h"
#include "agents/hermes/state_db.h"
#include "base/files.h"
#include "layers/sessions/session_record.h"
#include "layers/wiki/records/vault_scanner.h"
#include "memory/core_events.h"
#include "store/scopes.h"

#include <QDirIterator>

namespace mos {
namespace {

StateDb::Summary historyOf(const QString &hermesHome)
{
    const auto history = StateDb::open(hermesHome + "/state.db", [](const QString &) { return QString(); });
    return history && *history ? (*history)->summary().valueOr({}) : StateDb::Summary();
}

qint64 factsOf(const QString &hermesHome)
{
    const auto file = FactStoreFile::open(factStoreOf(hermesHome));
    return file && *file ? (*file)->count().valueOr(0) : 0;
}

// On disk, since the first scan may not have finished.
qint64 pagesIn(const QString &vault)
{
    qint64 count = 0;
    for (QDirIterator pages(vault, {"*.md"}, QDir::Files, QDirIterator::Subdirectories); pages.hasNext(); pages.next())
        ++count;
    return count;
}

Reply connectHermes(HermesHost &hermes, Params &params)
{
    const QString home = params.absolutePath("hermes_home");
    const QString profile = params.identifier("profile");
    const bool dryRun = params.flag("dry_run");
    if (!params)
        return params.error();
    const auto plan = dryRun ? hermes.plan(home, profile) : hermes.connect(home, profile);
    if (!plan)
        return plan.error();
    return QJsonObject{{"hermes_home", plan->hermesHome},
                       {"profile", plan->profile},
                       {"plugin", plan->pluginFolder},
                       {"config", plan->configPath},
                       {"replaces", plan->replaces},
                       {"other_memory", plan->otherMemory},
                       {"connected", plan->connected},
                       {"sessions", plan->sessions},
                       {"facts", plan->facts},
                       {"senders", toJsonArray(plan->senders, senderJson)},
                       {"other_homes", QJsonArray::fromStringList(plan->otherHomes)},
                       {"original", QJsonObject{{"fabric", plan->original.fabric},
                                                {"wiki", plan->original.wiki},
                                                {"hides_pages", plan->wikiPages},
                                                {"plugin", plan->original.pluginIsOn}}}};
}

Reply disconnectHermes(HermesHost &hermes, Params &params)
{
    const QString home = params.absolutePath("hermes_home");
    const auto provider = params ? hermes.disconnect(home) : params.error();
    return provider ? Reply({{"provider", *provider}}) : provider.error();
}

} // namespace

void registerHermes()
{
    static const HermesFilter filter;
    captureFilters().push_back(&filter);
    registeredAgents().push_back([](const AgentContext &context) -> std::unique_ptr<AgentHost> {
        return std::make_unique<HermesHost>(context);
    });
}

HermesHost::HermesHost(const AgentContext &context)
    : m_parts(context), m_setup{context.home, memoryctlPath(), context.toolSchemas}
{}

QHash<QString, AgentMethod> HermesHost::methods()
{
    return {{"hermes.connect", std::bind_front(connectHermes, std::ref(*this))},
            {"hermes.disconnect", std::bind_front(disconnectHermes, std::ref(*this))}};
}

Result<ConnectPlan> HermesHost::plan(const QString &hermesHome, const QString &profile)
{
    const QString home = canonicalPath(hermesHome);
    const PluginInstall install(home, m_setup);
    const auto provider = install.activeProvider();
    if (!provider)
        return provider.error();
    const bool active = *provider == PluginInstall::providerName;
    StateDb::Summary history = historyOf(home);
    QStringList others = hermesHomesBeside(home);
    others.removeAll(home);
    OriginalData original = OriginalData::beside(home);
    // Pointing a setting elsewhere would put what it has now out of sight.
    if (!m_parts.settings.text(setting::fabricPath).isEmpty())
        original.fabric.clear();
    if (!m_parts.settings.text(setting::wikiPath).isEmpty())
        original.wiki.clear();

    return m_parts.store.read([&](Database &db) {
        const QStringList aliases = ownerAliases(db);
        for (Sender &sender : history.senders)
            sender.isOwner = aliases.contains(sender.user);
        return ConnectPlan{
            .hermesHome = home,
            .profile = profile.isEmpty() ? profileOfHome(db, home, true) : profile,
            .pluginFolder = install.folder(),
            .configPath = install.configPath(),
            .replaces = active ? QString() : *provider,
            .otherMemory = active && !install.pointsAtOurHome() ? install.memoryHome() : QString(),
            .connected = active && install.pointsAtOurHome(),
            .remembered = std::ranges::any_of(
                knownHomes(db), [&](const KnownHome &known) { return known.path == home && known.connected; }),
            .sessions = history.sessions,
            .facts = factsOf(home),
            .senders = history.senders,
            .otherHomes = others,
            .original = original,
            .wikiPages = original.wiki.isEmpty() ? 0 : pagesIn(m_parts.wiki.vault().root())};
    });
}

Result<ConnectPlan> HermesHost::connect(const QString &hermesHome, const QString &profile)
{
    auto planned = plan(hermesHome, profile);
    if (!planned)
        return planned;
    // Inside the transaction, so that a Hermes that cannot be changed takes no profile.
    const auto done = m_parts.store.write(Priority::Hook, [&](Database &db) {
        rememberHome(db, planned->hermesHome, planned->profile);
        setConnected(db, planned->hermesHome, true);
        return PluginInstall(planned->hermesHome, m_setup).install(planned->profile);
    });
    if (!done)
        return done.error();
    planned->connected = true;
    if (const auto moved = m_parts.workspace.handOverCreative(planned->profile); !moved)
        qWarning("%s", qPrintable(moved.error().message));
    emit m_parts.events.connectionsChanged();
    return planned;
}

Result<QString> HermesHost::disconnect(const QString &hermesHome)
{
    const QString home = canonicalPath(hermesHome);
    auto provider = m_parts.store.write(Priority::Hook, [&](Database &db) {
        setConnected(db, home, false);
        return PluginInstall(home, m_setup).uninstall();
    });
    emit m_parts.events.connectionsChanged();
    return provider;
}

QStringList HermesHost::findHomes()
{
    QStringList homes = QStringList{defaultHermesHome()} + hermesHomesBeside(defaultHermesHome());
    for (const KnownHome &home : m_parts.store.read(knownHomes).valueOr({})) {
        if (QFileInfo::exists(home.path))
            homes << home.path;
    }
    homes.removeDuplicates();
    return homes;
}

void HermesHost::refresh()
{
    for (const KnownHome &home : m_parts.store.read(knownHomes).valueOr({})) {
        const PluginInstall install(home.path, m_setup);
        if (!home.connected || !install.pointsAtOurHome())
            continue;
        if (const auto written = install.writeFiles(home.profile); !written)
            qWarning("%s", qPrintable(written.error().message));
    }
}

void HermesHost::checkHealth(Database &db, AgentHealth &health) const
{
    for (const KnownHome &home : knownHomes(db)) {
        if (home.connected)
            checkHome(home, health);
    }
}

void HermesHost::checkHome(const KnownHome &home, AgentHealth &health) const
{
    const PluginInstall install(home.path, m_setup);
    if (install.isActive()) {
        health.active.push_back(home);
    } else if (QFileInfo::exists(home.path)) {
        health.problems.push_back(
            {Problem::Kind::Connection,
             QObject::tr("The Hermes in %1 no longer uses this memory: its plugin or its memory.provider was changed.")
                 .arg(home.path),
             QObject::tr("Connect it again, or disconnect it if that was meant.")});
    }
    const auto countTurns = [](const QString &folder) {
        return QDir(folder).entryList({"*.json"}, QDir::Files, QDir::Unsorted).size();
    };
    health.spooledTurns += countTurns(install.spoolFolder());
    for (const QString &notice : {install.spoolNearlyFullNotice(), install.spoolFullNotice()}) {
        if (const QString warning = legibleTextIn(notice).simplified(); !warning.isEmpty())
            health.problems.push_back({Problem::Kind::Spool, warning, {}});
    }
    const QString setAside = install.spoolFolder() + "/set-aside";
    if (const auto count = static_cast<int>(countTurns(setAside)); count > 0) {
        health.problems.push_back(
            {Problem::Kind::Spool, QObject::tr("%Ln spooled turn(s) could not be stored.", nullptr, count),
             QObject::tr("Import %1 to get them from Hermes's history, then delete %2.").arg(home.path, setAside)});
    }
}

QStringList HermesHost::copies(Database &db, const std::function<bool(const QString &)> &holdsIt) const
{
    QStringList paths;
    for (const KnownHome &home : knownHomes(db)) {
        paths << home.path + "/state.db";
        for (const QString name : {"MEMORY.md", "USER.md", "CREATIVE.md"}) {
            if (const QString path = home.path + "/memories/" + name; holdsIt(path))
                paths << path;
        }
        const QString spool = PluginInstall(home.path, m_setup).spoolFolder();
        if (QDirIterator(spool, {"*.json"}, QDir::Files, QDirIterator::Subdirectories).hasNext())
            paths << spool;
    }
    return paths;
}

std::optional<WorkspacePlace> HermesHost::workspaceOf(Database &db, const QString &profile) const
{
    const WorkspacePlace place = workspaceOfProfile(db, m_parts.home, profile);
    return place.folder.isEmpty() ? std::nullopt : std::optional(place);
}

std::optional<ChatChoice> HermesHost::chatModel(const QString &home)
{
    QString chosen = home;
    for (const KnownHome &known : m_parts.store.read(knownHomes).valueOr({}))
        chosen = chosen.isEmpty() && known.connected ? known.path : chosen;
    return chosen.isEmpty() ? std::nullopt : chatModelOf(chosen);
}

std::unique_ptr<AgentModel> HermesHost::modelOf(Database &db, const QString &profile) const
{
    const QString home = hermesHomeOf(db, m_parts.home, profile);
    return home.isEmpty() ? nullptr : std::make_unique<ModelSwitch>(home);
}

} // namespace mos
