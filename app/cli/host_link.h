#pragma once

#include "api/client.h"
#include "api/host.h"

namespace mos::cli {

inline constexpr int callTimeoutSeconds = 600;

// A command's way to the core: always through the socket, of the running host or else of one that lives in this
// process until the command ends or a window asks for it.
class HostLink
{
public:
    explicit HostLink(Home home, bool loadIndex = false) : m_home(std::move(home)), m_loadIndex(loadIndex) {}

    // Follows the socket from one host to the next.
    Result<QJsonObject> call(const QString &method, const QJsonObject &params = {});

    // Call it before waiting for the user, who would otherwise keep a window from opening.
    void release();

private:
    Result<> connect();

    Home m_home;
    bool m_loadIndex;
    std::atomic<bool> m_askedToStandBy = false;
    std::unique_ptr<Host> m_host;
    std::optional<Client> m_client;
};

} // namespace mos::cli
