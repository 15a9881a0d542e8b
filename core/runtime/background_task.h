#pragma once

#include "runtime/cancellation_token.h"
#include "runtime/event_loop.h"

#include <QDeadlineTimer>
#include <QTimer>

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace mos {

QDeadlineTimer inSeconds(double seconds);

// Calls `step` on the background pool until it has nothing left to do, and again when woken; never twice at once. It
// holds no thread while it waits. After a failure it waits ever longer, but never gives up, since a server or a drive
// may be away for days. Thread-safe. Declare it after the members that `step` uses.
class BackgroundTask
{
public:
    // Returns whether there is more to do.
    using Step = std::function<Result<bool>(const CancellationToken &)>;

    static constexpr struct WriteBehind
    {
    } writeBehind{};

    explicit BackgroundTask(Step step);
    // Needs no start. A burst of wakes shares one call of `flush`, and the last is made when the task stops.
    BackgroundTask(WriteBehind kind, const std::function<Result<>()> &flush);
    ~BackgroundTask() { stop(); }
    Q_DISABLE_COPY_MOVE(BackgroundTask)

    void start();
    // Cancels the step in hand and waits for it.
    void stop();

    // There is new work. It waits if a retry is waiting.
    void wake();
    // What failed is known to work again.
    void retryNow();
    // Cancels the step in hand and starts afresh, with no pause.
    void restart();
    // There may be new work. As wake(), but it is not busy until a step says so.
    void poll();
    // For a step to call: unless another step comes first, poll then.
    void pollAt(QDeadlineTimer time);

    // Whether work is due: false while it is idle, and after a failure until a step succeeds.
    [[nodiscard]] bool isBusy() const;
    void waitUntilIdle(QDeadlineTimer deadline) const;

private:
    enum class Phase { Off, Running, Idle, Debouncing, BackingOff };

    // All but run() and timerFired() need the mutex held.
    [[nodiscard]] bool hasWork() const { return m_restarting || (m_failures == 0 && (m_working || m_woken)); }
    void launch();
    void pause(Phase phase, QDeadlineTimer until = QDeadlineTimer::Forever);
    void run();
    void timerFired();

    Step m_step;
    bool m_isWriteBehind = false;
    mutable std::mutex m_mutex;
    mutable std::condition_variable m_paused;
    Phase m_phase = Phase::Off;
    QDeadlineTimer m_pauseEnds{QDeadlineTimer::Forever};
    QDeadlineTimer m_nextPoll{QDeadlineTimer::Forever};
    bool m_woken = false;
    bool m_polled = false;
    bool m_mayRetryAtOnce = false; // if the step in hand fails
    bool m_working = false;
    int m_failures = 0;
    std::atomic<bool> m_restarting = false;
    std::atomic<bool> m_stopping = false;
    OnLoop<QTimer> m_timer;
};

} // namespace mos
