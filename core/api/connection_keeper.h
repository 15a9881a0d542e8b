#pragma once

#include "agents/agent_host.h"
#include "api/method.h"
#include "net/server.h"
#include "platform/file_system.h"
#include "runtime/background_task.h"
#include "runtime/path_watch.h"

#include <QFileInfo>
#include <list>

namespace mos {

// What a lasting host does for the agents between their calls: it serves their guest sockets, keeps their lists of
// tools in step with the settings, and takes in the turns that hooks have spooled.
class ConnectionKeeper
{
public:
    ConnectionKeeper(Services &services, const HostControls &host);

private:
    struct Guest
    {
        explicit Guest(GuestSocket wanted) : socket(std::move(wanted)), folder(QFileInfo(socket.path).path()) {}

        GuestSocket socket;
        platform::OpenFolder folder;
        std::unique_ptr<Server> server;
    };

    Result<std::vector<GuestSocket>> wantedSockets();
    QStringList watchedPaths();
    Result<bool> step(const CancellationToken &cancellation);
    // False if one could not be served.
    bool serveGuests(const std::vector<GuestSocket> &wanted);
    Result<> listen(Guest &guest);

    Services &m_services;
    const HostControls &m_host;
    std::list<Guest> m_guests;
    QStringList m_failures; // that are in the log already
    QVariantList m_toolChoice;
    QDeadlineTimer m_nextTry;
    BackgroundTask m_task;
    PathWatch m_paths;
    OnLoop<QObject> m_listener{[] { return new QObject; }};
};

// Stores what `memoryctl hook` has kept for later, in order. Fails at an entry that may work later.
Result<> replayHookSpool(Services &services, const CancellationToken &cancellation);

} // namespace mos
