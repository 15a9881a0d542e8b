#include "api/connection_keeper.h"

#include "agents/agent_registry.h"
#include "agents/hook_spool.h"
#include "api/json_rpc.h"
#include "api/tools.h"
#include "base/settings.h"
#include "memory/core_events.h"
#include "store/store.h"

namespace mos {
namespace {

constexpr double retrySeconds = 2;

} // namespace

ConnectionKeeper::ConnectionKeeper(Services &services, const HostControls &host)
    : m_services(services), m_host(host), m_task(std::bind_front(&ConnectionKeeper::step, this)),
      m_paths([this] { return watchedPaths(); }, [this] { m_task.poll(); })
{
    for (const auto changed :
         {&CoreEvents::connectionsChanged, &CoreEvents::fabricChanged, &CoreEvents::settingsMayHaveChanged}) {
        QObject::connect(&services.events(), changed, &*m_listener, [this] {
            m_task.poll();
            m_paths.follow();
        });
    }
    m_task.start();
    m_paths.start();
}

Result<std::vector<GuestSocket>> ConnectionKeeper::wantedSockets()
{
    return m_services.store().read([&](Database &db) {
        std::vector<GuestSocket> wanted;
        for (const auto &agent : m_services.agents().all())
            std::ranges::move(agent->guestSockets(db), std::back_inserter(wanted));
        return wanted;
    });
}

QStringList ConnectionKeeper::watchedPaths()
{
    QStringList paths = {HookSpool(m_services.home()).folder() + '/'};
    for (const GuestSocket &socket : wantedSockets().valueOr({}))
        paths << socket.path;
    return paths;
}

Result<bool> ConnectionKeeper::step(const CancellationToken &cancellation)
{
    // A try that fails touches the watched files, and would otherwise bring on the next at once.
    if (!m_nextTry.hasExpired()) {
        m_task.pollAt(m_nextTry);
        return false;
    }
    const auto wanted = wantedSockets();
    const auto needs =
        wanted ? m_services.store().read([](Database &db) { return toolNeeds(db, true); }) : wanted.error();
    if (!needs)
        return needs.error();
    const bool servesAll = serveGuests(*wanted);

    const Settings &settings = m_services.settings();
    const QVariantList choice = {needs->fabric, settings.value(setting::toolGroups), settings.value(setting::training),
                                 settings.value(setting::fabricPath)};
    if (std::exchange(m_toolChoice, choice) != choice) {
        for (const auto &agent : m_services.agents().all())
            agent->refresh();
    }
    if (!replayHookSpool(m_services, cancellation) || !servesAll) { // `status` tells why
        m_nextTry = inSeconds(retrySeconds);
        m_task.pollAt(m_nextTry);
    }
    return false;
}

bool ConnectionKeeper::serveGuests(const std::vector<GuestSocket> &wanted)
{
    m_guests.remove_if([&](const Guest &guest) {
        return std::ranges::count(wanted, guest.socket) == 0 || !QFileInfo::exists(guest.socket.path);
    });
    for (const GuestSocket &socket : wanted) {
        if (!socket.isAskedFor || std::ranges::count(m_guests, socket, &Guest::socket) > 0)
            continue;
        if (const auto listening = listen(m_guests.emplace_back(socket)); !listening) {
            m_guests.pop_back();
            if (!m_failures.contains(socket.path)) {
                m_failures << socket.path;
                qWarning("%s: %s", qPrintable(socket.path), qPrintable(listening.error().message));
            }
        }
    }
    return std::ssize(m_guests) == std::ranges::count(wanted, true, &GuestSocket::isAskedFor);
}

Result<> ConnectionKeeper::listen(Guest &guest)
{
    const QString name = QFileInfo(guest.socket.path).fileName();
    Server::Protocol protocol = jsonRpcProtocol(m_services, m_host, guest.socket.profile);
    protocol.guestId = guest.folder.ownerId();
    auto server = Server::listen(guest.folder.pathOf(name), std::move(protocol));
    if (!server)
        return server.error();
    guest.server = std::move(*server);
    return guest.folder.giveToOwner(name) ? Result<>() : Error{ErrorCode::Storage, qt_error_string()};
}

Result<> replayHookSpool(Services &services, const CancellationToken &cancellation)
{
    return HookSpool(services.home()).replay([&](const QString &method, const QJsonObject &params) -> Result<> {
        const Method hook = hookMethods().value(method);
        if (hook.run == nullptr)
            return invalidInput(QObject::tr("It is not a hook's request."));
        if (cancellation.isCancelled() || cancellation.deadline.hasExpired())
            return interrupted();
        const HostControls none;
        Call call{services, none, Params(params), {}, QDeadlineTimer::current()};
        call.scope = call.params.scope();
        const Reply reply = call.params ? hook.run(call) : call.params.error();
        return reply ? Result<>() : reply.error();
    });
}

} // namespace mos
