#pragma once

#include "providers/embedder_choice.h"
#include "runtime/background_task.h"
#include "search/encoder.h"

namespace mos {

// Keeps the embedder that the settings ask for running, and gives each recallable passage a vector. Thread-safe.
class EmbeddingWorker
{
public:
    struct State
    {
        bool off = false;
        bool busy = false;
        std::shared_ptr<Encoder> encoder{};
        std::optional<Error> failure{};
        const CatalogModel *missing = nullptr; // has yet to be downloaded
        qint64 downloadedBytes = 0;
    };

    // `changed` is called when vectors have been stored, and when the state is another.
    EmbeddingWorker(Store &store, const Settings &settings, std::function<void()> changed);

    void start(bool mayDownload);
    void stop() { m_task.stop(); }
    void wake() { m_task.wake(); }
    void poll()
    {
        followSettings();
        m_task.poll();
    }
    void waitUntilIdle(QDeadlineTimer deadline) const { m_task.waitUntilIdle(deadline); }
    void retryNow() { m_task.retryNow(); }

    // Opens the embedder again, which also gives refused passages another try.
    void reopen();

    State state();

    // For a prompt. Each call tries the embedder afresh, unless its server has asked for a pause.
    Result<std::vector<Vector>> encodeQueries(Encoder &encoder, const QStringList &texts,
                                              const CancellationToken &cancellation);

private:
    void followSettings();
    Result<bool> step(const CancellationToken &cancellation);
    Result<bool> open(const EmbedderChoice &choice, const CancellationToken &cancellation);
    Result<bool> embedSome(Encoder &encoder, const CancellationToken &cancellation);
    Result<> checkOnFailure(Encoder &encoder, const CancellationToken &cancellation);
    void setFailure(std::optional<Error> failure, const CancellationToken &cancellation);

    Store &m_store;
    const Settings &m_settings;
    std::function<void()> m_changed;
    bool m_mayDownload = false;

    std::mutex m_mutex;
    std::optional<EmbedderChoice> m_choice; // none until it is started
    State m_state;
    QDeadlineTimer m_pausedUntil;
    int m_recentSwaps = 0;
    QDeadlineTimer m_swapsForgiven;

    QDeadlineTimer m_nextSpeedCheck;
    qint64 m_speedCheckPauseMs = 0;
    BackgroundTask m_task;
};

} // namespace mos
