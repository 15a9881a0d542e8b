#pragma once

#include "api/method.h"
#include "automation/backup/backup.h"
#include "base/file_lock.h"
#include "net/server.h"

namespace mos {

class ConnectionKeeper;

// The three locks of a home. `host` is held by whoever serves the socket. The window and `serve` each hold their own
// for as long as they run, hosting or not: that keeps a second one out, and tells the others to leave `host` to a
// window.
namespace lock {
inline const QString host = QStringLiteral("host");
inline const QString window = QStringLiteral("window");
inline const QString serve = QStringLiteral("serve");
} // namespace lock

// This program's turn at hosting a home: the lock, the core and the socket. Destroying it finishes the writes in
// flight and leaves the jobs to the next host.
class Host
{
public:
    // Null if another program is the host, or a window is about to be.
    static Result<std::unique_ptr<Host>> tryStart(const Home &home, HostControls controls, bool loadIndex = true);

    // For a program that holds the window lock: asks the present host to stand by, and waits for it.
    static Result<std::unique_ptr<Host>> takeOver(const Home &home, const HostControls &controls);

    ~Host();
    Q_DISABLE_COPY_MOVE(Host)

    Services &services() { return *m_services; }

private:
    Host(const Home &home, HostControls controls);

    FileLock m_lock;
    HostControls m_controls;
    std::unique_ptr<Services> m_services;
    std::unique_ptr<Server> m_server;
    std::unique_ptr<ConnectionKeeper> m_keeper;
};

// For a program that holds the window lock and hosts nothing. Returns where the state before was set aside.
Result<QString> restoreHome(const Home &home, const Backup &backup);

// Starts a `memoryctl serve` that outlives this program. It stands by while a window runs.
// An agent has its API keys in its environment, so a host that is started for one gets only what it needs of that.
enum class Environment { Whole, WithoutKeys };
bool startServe(const Home &home, Environment environment = Environment::Whole);

} // namespace mos
