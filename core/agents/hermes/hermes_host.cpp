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

bool isRememberedAsConnected(Database &db, const QString &home)
{
    return std::ranges::any_of(knownHomes(db),
                               [&](const KnownHome &known) { return known.path == home && known.connected; });
}

Result<QString> homeNamedIn(Params &params)
{
    const QString server = params.text("ssh");
    const QString home = server.isEmpty() ? params.absolutePath("hermes_home") : params.text("hermes_home");
    if (!params || server.isEmpty())
        return params ? Result(home) : params.error();
    const auto remote = RemoteHome::find(server, home);
    return remote ? Result(remote->address()) : remote.error();
}

Reply connectHermes(HermesHost &hermes, Params &params)
{
    const QString profile = params.identifier("profile");
    const bool dryRun = params.flag("dry_run");
    const auto home = homeNamedIn(params);
    if (!home)
        return home.error();
    const auto plan = dryRun ? hermes.plan(*home, profile) : hermes.connect(*home, profile);
    if (!plan)
        return plan.error();
    return QJsonObject{{"hermes_home", plan->hermesHome},
                       {"profile", plan->profile},
                       {"plugin", plan->pluginFolder},
                       {"config", plan->configPath},
                       {"replaces", plan->replaces},
                       {"other_memory", plan->otherMemory},
                       {"connected", plan->connected},
                       {"disabled", plan->disabled},
                       {"guest", plan->isGuest},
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
    // A server that is gone cannot be asked where its home is.
    const QString server = params.text("ssh");
    QStringList known = hermes.findHomes();
    known.removeIf([&](const QString &home) { return server.isEmpty() || !home.startsWith(server + ":/"); });
    const auto home =
        known.size() == 1 && params.text("hermes_home").isEmpty() ? Result(known.front()) : homeNamedIn(params);
    const auto provider = home ? hermes.disconnect(*home) : home;
    return provider ? Reply({{"provider", *provider}}) : provider.error();
}

} // namespace

void registerHermes()
{
    static const HermesFilter filter;
    captureFilters().push_back(&filter);
    clientTitles().insert("hermes", "Hermes");
    registeredAgents().emplace_back([](const AgentContext &context) -> std::unique_ptr<AgentHost> {
        return std::make_unique<HermesHost>(context);
    });
}

HermesHost::HermesHost(const AgentContext &context) : m_parts(context) {}

PluginSetup HermesHost::setupFor(const QString &home) const
{
    const bool isRemote = RemoteHome::at(home).has_value();
    const OriginalData original = isRemote ? OriginalData() : OriginalData::beside(home);
    const ToolNeeds needs{.all =
                              m_parts.store.read([&](Database &db) { return keepsAllTools(db, home); }).valueOr(false),
                          .fabric = original.pluginIsOn || !original.fabric.isEmpty()};
    return {m_parts.home, memoryctlPath(), QJsonDocument(m_parts.listTools(needs)).toJson(), isRemote};
}

QHash<QString, AgentMethod> HermesHost::methods()
{
    return {{"hermes.connect", std::bind_front(connectHermes, std::ref(*this))},
            {"hermes.disconnect", std::bind_front(disconnectHermes, std::ref(*this))}};
}

Result<ConnectPlan> HermesHost::plan(const QString &hermesHome, const QString &profile)
{
    if (const auto remote = RemoteHome::at(hermesHome))
        return planRemote(*remote, profile);
    const QString home = canonicalPath(hermesHome);
    const PluginInstall install = pluginIn(home);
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
        return ConnectPlan{.hermesHome = home,
                           .profile = profile.isEmpty() ? profileOfHome(db, home, true) : profile,
                           .pluginFolder = install.folder(),
                           .configPath = install.configPath(),
                           .replaces = active ? QString() : *provider,
                           .otherMemory = active && !install.pointsAtOurHome() ? install.memoryHome() : QString(),
                           .connected = active && install.pointsAtOurHome(),
                           .remembered = isRememberedAsConnected(db, home),
                           .disabled = isPluginDisabled(home, PluginInstall::providerName),
                           .isGuest = QFileInfo::exists(install.guestFolder()),
                           .sessions = history.sessions,
                           .facts = factsOf(home),
                           .senders = history.senders,
                           .otherHomes = others,
                           .original = original,
                           .wikiPages = original.wiki.isEmpty() ? 0 : pagesIn(m_parts.wiki.vault().root())};
    });
}

Result<ConnectPlan> HermesHost::planRemote(const RemoteHome &remote, const QString &profile)
{
    const auto provider = remote.activeProvider({m_parts.home});
    if (!provider)
        return provider.error();
    const bool active = *provider == PluginInstall::providerName;
    const PluginInstall names = pluginIn(remote.address());
    return m_parts.store.read([&](Database &db) {
        ConnectPlan plan;
        plan.hermesHome = remote.address();
        plan.profile = profile.isEmpty() ? profileOfRemoteHome(db, plan.hermesHome) : profile;
        plan.pluginFolder = names.folder();
        plan.configPath = names.configPath();
        plan.replaces = active ? QString() : *provider;
        plan.remembered = isRememberedAsConnected(db, plan.hermesHome);
        plan.connected = active && plan.remembered;
        plan.isGuest = true;
        return plan;
    });
}

Result<ConnectPlan> HermesHost::connect(const QString &hermesHome, const QString &profile)
{
    auto planned = plan(hermesHome, profile);
    if (!planned)
        return planned;
    const PluginSetup setup = setupFor(planned->hermesHome);
    const auto remote = RemoteHome::at(planned->hermesHome);
    if (const auto sent = remote ? remote->install(setup, planned->profile) : Result<>(); !sent)
        return sent.error();
    // Inside the transaction, so that a Hermes that cannot be changed takes no profile.
    const auto done = m_parts.store.write(Priority::Hook, [&](Database &db) {
        rememberHome(db, planned->hermesHome, planned->profile);
        setConnected(db, planned->hermesHome, true);
        return remote ? Result<>() : PluginInstall(planned->hermesHome, setup).install(planned->profile);
    });
    if (!done)
        return done.error();
    planned->connected = true;
    if (const auto moved = m_parts.workspace.handOverCreative(planned->profile); !moved)
        qWarning("%s", qPrintable(moved.error().message));
    if (const std::scoped_lock lock(m_tunnelsMutex); remote)
        m_tunnels.erase(planned->hermesHome); // installing has removed its socket
    updateTunnels();
    emit m_parts.events.connectionsChanged();
    return planned;
}

Result<QString> HermesHost::disconnect(const QString &hermesHome)
{
    const auto remote = RemoteHome::at(hermesHome);
    const QString home = remote ? hermesHome : canonicalPath(hermesHome);
    auto provider = m_parts.store.write(Priority::Hook, [&](Database &db) {
        setConnected(db, home, false);
        return remote ? Result(QString()) : pluginIn(home).uninstall();
    });
    updateTunnels();
    emit m_parts.events.connectionsChanged();
    if (!remote || !provider)
        return provider;
    provider = remote->uninstall({m_parts.home});
    return provider
               ? provider
               : Error{provider.error().code, QObject::tr("The tunnel is closed, but the plugin is still there. %1")
                                                  .arg(provider.error().message)};
}

QStringList HermesHost::findHomes()
{
    QStringList homes = QStringList{defaultHermesHome()} + hermesHomesBeside(defaultHermesHome());
    for (const KnownHome &home : m_parts.store.read(knownHomes).valueOr({})) {
        if (RemoteHome::at(home.path) ? home.connected : QFileInfo::exists(home.path))
            homes << home.path;
    }
    homes.removeDuplicates();
    return homes;
}

void HermesHost::refresh()
{
    for (const KnownHome &home : m_parts.store.read(knownHomes).valueOr({})) {
        if (!home.connected || !pluginIn(home.path).pointsAtOurHome())
            continue;
        if (const auto written = PluginInstall(home.path, setupFor(home.path)).writeFiles(home.profile); !written)
            qWarning("%s", qPrintable(written.error().message));
    }
    updateTunnels();
}

void HermesHost::start()
{
    m_keepsTunnels = true;
    updateTunnels();
}

void HermesHost::stop()
{
    const std::scoped_lock lock(m_tunnelsMutex);
    m_keepsTunnels = false;
    m_tunnels.clear();
}

void HermesHost::updateTunnels()
{
    const std::scoped_lock lock(m_tunnelsMutex);
    for (const KnownHome &home : m_parts.store.read(knownHomes).valueOr({})) {
        const auto remote = RemoteHome::at(home.path);
        if (!remote || !home.connected || !m_keepsTunnels) {
            m_tunnels.erase(home.path);
            continue;
        }
        const PluginSetup setup = setupFor(home.path);
        if (auto &tunnel = m_tunnels[home.path]; !tunnel || !tunnel->carries(setup, home.profile)) {
            tunnel.reset();
            tunnel =
                std::make_unique<Tunnel>(*remote, setup, home.profile, [this] { emit m_parts.events.healthChanged(); });
        }
    }
}

std::vector<GuestSocket> HermesHost::guestSockets(Database &db) const
{
    std::vector<GuestSocket> sockets;
    for (const KnownHome &home : knownHomes(db)) {
        const PluginInstall install = pluginIn(home.path);
        if (home.connected && RemoteHome::at(home.path))
            sockets.push_back({Tunnel::socketFor(m_parts.home, home.path), home.profile});
        else if (home.connected && install.pointsAtOurHome())
            sockets.push_back({install.guestSocket(), home.profile, QFileInfo::exists(install.guestFolder())});
    }
    return sockets;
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
        const QString spool = pluginIn(home.path).spoolFolder();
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
