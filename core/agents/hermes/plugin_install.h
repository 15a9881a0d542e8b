#pragma once

#include "base/home.h"

#include <QByteArray>

namespace mos {

// What the plugin must be told, since Hermes runs it with its own PATH and asks for tools before the host is up.
struct PluginSetup
{
    Home home;
    QString memoryctl{};
    QByteArray toolSchemas{};
    bool isRemote = false; // then it has only its guest socket
};

// Our plugin and its line in config.yaml, in one Hermes home.
class PluginInstall
{
public:
    static inline const QString providerName = QStringLiteral("memoryos");

    PluginInstall(QString hermesHome, PluginSetup setup)
        : m_hermesHome(std::move(hermesHome)), m_setup(std::move(setup))
    {}

    [[nodiscard]] QString folder() const { return m_hermesHome + "/plugins/" + providerName; }
    [[nodiscard]] QString configPath() const { return m_hermesHome + "/config.yaml"; }
    [[nodiscard]] QString spoolFolder() const { return m_hermesHome + '/' + providerName + "/spool"; }
    // The plugin's warnings. The second stays until an import has brought in the turns that it had no room for.
    [[nodiscard]] QString spoolNearlyFullNotice() const { return spoolFolder() + "/NEARLY-FULL.txt"; }
    [[nodiscard]] QString spoolFullNotice() const { return spoolFolder() + "/FULL.txt"; }

    // Why the plugin last failed to reach a host.
    [[nodiscard]] QString outageNotice() const { return m_hermesHome + '/' + providerName + "/unreachable.txt"; }
    // A plugin that cannot see our home makes this folder, to ask for a socket in it. Hermes's backup would trip over
    // a socket in a folder of another name.
    [[nodiscard]] QString guestFolder() const { return m_hermesHome + '/' + providerName + "/.cache"; }
    [[nodiscard]] QString guestSocket() const { return guestFolder() + "/host.sock"; }

    // The provider that Hermes uses now; empty if none.
    Result<QString> activeProvider() const;
    [[nodiscard]] QString memoryHome() const; // that the installed plugin talks to; empty if there is none
    [[nodiscard]] bool pointsAtOurHome() const { return memoryHome() == m_setup.home.path(); }
    [[nodiscard]] bool isActive() const; // installed for our home, and chosen in config.yaml

    Result<> install(const QString &profile) const;

    // Writes only the files that differ from this version's.
    Result<> writeFiles(const QString &profile) const;

    // Returns the provider that Hermes is left with.
    Result<QString> uninstall() const;

private:
    Result<QByteArray> readConfig() const;
    [[nodiscard]] QString restorePath() const { return folder() + "/restore.json"; }

    QString m_hermesHome;
    PluginSetup m_setup;
};

} // namespace mos
