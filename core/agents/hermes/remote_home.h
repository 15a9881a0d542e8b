#pragma once

#include "agents/hermes/plugin_install.h"
#include "runtime/background_task.h"

namespace mos {

// A Hermes home on another machine, reached with the user's own ssh and its keys. Nothing is ever asked for.
class RemoteHome
{
public:
    // `folder` may be empty for the server's default, or start with ~/.
    static Result<RemoteHome> find(const QString &destination, const QString &folder);
    // Nothing for the path of a home on this machine.
    static std::optional<RemoteHome> at(const QString &address);

    // As scp writes it. It stands for the home's path in our records.
    [[nodiscard]] QString address() const { return m_destination + ':' + m_folder; }

    Result<QString> activeProvider(const PluginSetup &setup) const;
    Result<> install(const PluginSetup &setup, const QString &profile) const;
    // Returns the provider that Hermes is left with.
    Result<QString> uninstall(const PluginSetup &setup) const;
    // Brings the plugin up to date, and offers `socket` in the home until ssh ends or the caller stops.
    Result<> forward(const PluginSetup &setup, const QString &profile, const QString &socket,
                     const CancellationToken &cancellation, const std::function<void()> &opened) const;

private:
    class Copy;

    RemoteHome(QString destination, QString folder) : m_destination(std::move(destination)), m_folder(std::move(folder))
    {}

    Result<QByteArray> run(const QString &script, const QByteArray &input = {},
                           const CancellationToken &cancellation = {}) const;
    Result<> sendPlugin(const Copy &copy, const CancellationToken &cancellation = {}) const;
    Result<> sendConfig(const Copy &copy) const;

    QString m_destination;
    QString m_folder;
};

// Keeps one home's guest socket forwarded, and tries again whenever the link fails. Thread-safe.
class Tunnel
{
public:
    Tunnel(RemoteHome home, PluginSetup setup, QString profile, std::function<void()> changed);

    // The end on this machine.
    static QString socketFor(const Home &ours, const QString &address);

    [[nodiscard]] bool carries(const PluginSetup &setup, const QString &profile) const
    {
        return m_setup.toolSchemas == setup.toolSchemas && m_profile == profile;
    }
    // Why it is down; empty while it is up or has not been tried.
    [[nodiscard]] QString error() const;

private:
    Result<bool> keepOpen(const CancellationToken &cancellation);
    void setError(const QString &error);

    RemoteHome m_home;
    PluginSetup m_setup;
    QString m_profile;
    std::function<void()> m_changed;
    mutable std::mutex m_mutex;
    QString m_error;
    BackgroundTask m_task{std::bind_front(&Tunnel::keepOpen, this)};
};

} // namespace mos
