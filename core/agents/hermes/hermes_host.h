#pragma once

#include "agents/agent_registry.h"
#include "agents/hermes/homes.h"
#include "agents/hermes/original_data.h"
#include "agents/hermes/plugin_install.h"
#include "agents/hermes/remote_home.h"
#include "layers/sessions/records/session_reader.h"

namespace mos {

// What connecting one Hermes home would do.
struct ConnectPlan
{
    QString hermesHome;
    QString profile;
    QString pluginFolder;
    QString configPath;
    QString replaces;    // the provider that is switched off; empty if none
    QString otherMemory; // the home of another Memory OS that it is taken from; empty if none
    bool connected = false;
    bool remembered = false; // as connected, whether or not it still is
    bool disabled = false;   // under plugins.disabled
    bool isGuest = false;    // it runs where it cannot start a host
    qint64 sessions = 0;     // of history to import
    qint64 facts = 0;        // of the holographic provider, likewise
    std::vector<Sender> senders;
    QStringList otherHomes; // its sibling profiles
    OriginalData original;  // without the folders for which the user has chosen one already
    qint64 wikiPages = 0;   // that taking on the original's wiki would put out of sight
};

// Makes Hermes one of this program's agents. Call it at the start of main().
void registerHermes();

class HermesHost : public AgentHost
{
public:
    explicit HermesHost(const AgentContext &context);
    // Hermes must have been registered.
    static HermesHost &in(const AgentRegistry &agents) { return dynamic_cast<HermesHost &>(*agents.named("hermes")); }

    // A home is a path, or a RemoteHome's address. This changes nothing. An empty `profile` lets us choose.
    Result<ConnectPlan> plan(const QString &hermesHome, const QString &profile = {});
    Result<ConnectPlan> connect(const QString &hermesHome, const QString &profile = {});

    // Returns the provider that Hermes is left with.
    Result<QString> disconnect(const QString &hermesHome);

    [[nodiscard]] QString name() const override { return "hermes"; }
    // The default home, its profiles, and those that we have met.
    QStringList findHomes();
    QHash<QString, AgentMethod> methods() override;
    std::vector<KnownHome> homes(Database &db) const override { return knownHomes(db); }
    void refresh() override;
    void start() override;
    void stop() override;
    std::vector<GuestSocket> guestSockets(Database &db) const override;
    void checkHealth(Database &db, AgentHealth &health) const override;
    QStringList copies(Database &db, const std::function<bool(const QString &)> &holdsIt) const override;
    [[nodiscard]] bool hasHistoryAt(const QString &path) const override;
    Result<StartedImport> startImport(const QString &path, const QString &profile) override;
    Result<> runImport(RunningJob &job) override;
    [[nodiscard]] bool keepsWorkspaceFiles() const override { return true; }
    std::optional<WorkspacePlace> workspaceOf(Database &db, const QString &profile) const override;
    [[nodiscard]] bool sharesModel() const override { return true; }
    std::optional<ChatChoice> chatModel(const QString &home) override;
    std::unique_ptr<AgentModel> modelOf(Database &db, const QString &profile) const override;

private:
    void checkHome(const KnownHome &home, AgentHealth &health) const;
    void checkTunnel(const KnownHome &home, AgentHealth &health) const;
    void checkSpool(const KnownHome &home, AgentHealth &health) const;
    Result<> readHistory(RunningJob &job);
    [[nodiscard]] PluginSetup setupFor(const QString &home) const;
    // For looking at what is installed.
    [[nodiscard]] PluginInstall pluginIn(const QString &home) const { return {home, {m_parts.home}}; }
    Result<ConnectPlan> planRemote(const RemoteHome &remote, const QString &profile);
    void updateTunnels();

    AgentContext m_parts;
    mutable std::mutex m_tunnelsMutex;
    std::atomic<bool> m_keepsTunnels = false;
    std::map<QString, std::unique_ptr<Tunnel>> m_tunnels; // by address
};

} // namespace mos
