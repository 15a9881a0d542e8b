#pragma once

#include "runtime/background_task.h"
#include "search/qdrant_server.h"
#include "store/store.h"

namespace mos {

// Keeps the back end that the settings ask for in step with the stored vectors. Loading the embedded index, copying to
// Qdrant and catching up after an outage are all the same work. Thread-safe.
class BackendFeeder
{
public:
    struct State
    {
        bool busy = false;
        std::shared_ptr<VectorBackend> backend{}; // once it has first caught up
        qint64 epoch = 0;
        std::optional<Error> failure{};
    };

    // `changed` is called when the state is another.
    BackendFeeder(Store &store, const Settings &settings, std::function<void()> changed);

    void start();
    void stop() { m_task.stop(); }
    void wake() { m_task.wake(); }
    void poll()
    {
        followSettings();
        m_task.poll();
    }
    void waitUntilIdle(QDeadlineTimer deadline) const { m_task.waitUntilIdle(deadline); }
    void retryNow() { m_task.retryNow(); }
    void rebuild();

    State state();

    // How a search went. A failure has the back end checked, and a success ends the wait for that.
    void report(const VectorBackend &backend, const std::optional<Error> &failure);

    // Takes removed vectors off every server now. Returns the URLs of those where some may remain.
    QStringList purgeServers();

private:
    struct Choice
    {
        QString backend; // empty when there is no embedder to search with
        QdrantAddress address;

        bool operator==(const Choice &) const = default;
    };

    // All that only the loop's thread uses.
    struct Feed
    {
        Choice choice;
        qint64 epoch = 0;
        qint64 spaceId = 0;
        std::shared_ptr<VectorBackend> backend{};
        std::optional<qint64> through{}; // none until it is open
        bool verified = false;
    };

    void followSettings();
    Result<bool> step(const CancellationToken &cancellation);
    Result<> replaceFeed(const CancellationToken &cancellation);
    Result<bool> feedSome(const CancellationToken &cancellation);
    std::vector<QdrantAddress> knownAddresses();

    Store &m_store;
    const Settings &m_settings;
    std::function<void()> m_changed;

    std::mutex m_mutex;
    std::optional<Choice> m_choice;               // none until it is started
    std::vector<QdrantAddress> m_provenAddresses; // latest first: their keys are needed to delete what was left there
    bool m_rebuilding = false;
    State m_state;

    std::optional<Feed> m_feed;
    QDeadlineTimer m_nextCleanUp;
    BackgroundTask m_task;
};

} // namespace mos
