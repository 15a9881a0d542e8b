#include "cli/host_link.h"

#include "api/services/health_service.h"

#include <QThread>

namespace mos::cli {
namespace {

constexpr int handOverTimeoutMs = 60'000;
constexpr int indexTimeoutMs = 500; // a larger index is not worth waiting for: FTS5 answers
constexpr int modelTimeoutMs = 3000;
constexpr int maxTries = 5;

void waitForIndex(Services &services)
{
    const QDeadlineTimer forIndex(indexTimeoutMs);
    // Polls, since no one event says that the indexes and the model are all loaded.
    for (const QDeadlineTimer forModel(modelTimeoutMs); !forModel.hasExpired(); QThread::msleep(2)) {
        const auto status = services.status();
        if (!status)
            return;
        const bool hasWork = status->index.loading || status->embedding.busy;
        if (!status->embedding.loading && (!hasWork || forIndex.hasExpired()))
            return;
    }
}

} // namespace

Result<QJsonObject> HostLink::call(const QString &method, const QJsonObject &params)
{
    for (int tries = 1;; ++tries) {
        if (m_askedToStandBy.exchange(false))
            release();
        if (const auto connected = m_client ? Result<>() : connect(); !connected)
            return connected.error();
        const QDeadlineTimer timeout(callTimeoutSeconds * 1000LL);
        auto reply = m_client->call(method, params); // NOLINT(bugprone-unchecked-optional-access): just connected
        if (reply || reply.error().code != ErrorCode::Interrupted || tries == maxTries || timeout.hasExpired())
            return reply;
        m_client.reset();
    }
}

void HostLink::release()
{
    m_client.reset();
    m_host.reset();
}

Result<> HostLink::connect()
{
    for (const QDeadlineTimer deadline(handOverTimeoutMs); !deadline.hasExpired();) {
        m_client = Client::connect(m_home, callTimeoutSeconds);
        if (m_client)
            return {};
        m_host.reset();
        auto host = Host::tryStart(m_home, {HostKind::Command, [this](const QString &) { m_askedToStandBy = true; }},
                                   m_loadIndex);
        if (!host)
            return host.error();
        m_host = std::move(*host);
        if (m_host)
            waitForIndex(m_host->services());
        else
            QThread::msleep(10); // another process is starting or leaving, and gives no notice
    }
    return Error{ErrorCode::Unavailable, QObject::tr("Another program holds %1, but does not answer on %2.")
                                             .arg(m_home.lockPath(lock::host), m_home.socketPath())};
}

} // namespace mos::cli
