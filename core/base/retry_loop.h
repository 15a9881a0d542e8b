#pragma once

#include "base/cancellation_token.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace mos {

// A thread that calls `step` until it has nothing left to do, and again when woken. After a failure it waits ever
// longer, but never gives up: this is for work that depends on something that may be away for days.
// Declare it after the members that `step` uses.
class RetryLoop
{
public:
    // Returns whether there is more to do.
    using Step = std::function<Result<bool>(const CancellationToken &)>;

    // With `pollSeconds`, it also takes a step that often while it is idle.
    explicit RetryLoop(Step step, double pollSeconds = 0) : m_step(std::move(step)), m_pollSeconds(pollSeconds) {}
    ~RetryLoop() { stop(); }
    Q_DISABLE_COPY_MOVE(RetryLoop)

    void start();
    void stop();

    // There is new work. It waits if a retry is waiting.
    void wake();

    // What failed is known to work again.
    void retryNow();

    // Calls off the step in hand and starts afresh, with no pause.
    void restart();

    // Whether work is due: false while it is idle, and after a failure until a step succeeds.
    [[nodiscard]] bool isBusy() const;

private:
    void run();

    Step m_step;
    double m_pollSeconds;
    mutable std::mutex m_mutex;
    std::condition_variable m_changed;
    bool m_woken = false;
    bool m_working = false;
    bool m_pausing = false;
    int m_failures = 0;
    std::atomic<bool> m_restarting = false;
    std::atomic<bool> m_stopping = false;
    std::thread m_thread;
};

} // namespace mos
