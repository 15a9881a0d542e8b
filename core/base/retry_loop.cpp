#include "base/retry_loop.h"

#include <cmath>

namespace mos {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr double firstPauseSeconds = 1;
constexpr double maxPauseSeconds = 30;

} // namespace

void RetryLoop::start()
{
    const std::scoped_lock lock(m_mutex);
    m_working = true;
    m_thread = std::thread([this] { run(); });
}

void RetryLoop::stop()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_stopping = true;
        m_changed.notify_one();
    }
    if (m_thread.joinable())
        m_thread.join();
}

void RetryLoop::wake()
{
    const std::scoped_lock lock(m_mutex);
    m_woken = true;
    m_changed.notify_one();
}

void RetryLoop::restart()
{
    const std::scoped_lock lock(m_mutex);
    m_restarting = true;
    m_changed.notify_one();
}

void RetryLoop::retryNow()
{
    const std::scoped_lock lock(m_mutex);
    if (m_pausing) {
        m_restarting = true;
        m_changed.notify_one();
    }
}

bool RetryLoop::isBusy() const
{
    const std::scoped_lock lock(m_mutex);
    return m_restarting || (m_failures == 0 && (m_working || m_woken));
}

void RetryLoop::run()
{
    const auto cancelled = [this] { return m_stopping || m_restarting; };
    const auto hasWork = [&] { return m_woken || cancelled(); };
    std::unique_lock lock(m_mutex);
    while (!m_stopping) {
        const bool restarted = m_restarting.exchange(false);
        m_failures = restarted ? 0 : m_failures;
        m_working = std::exchange(m_woken, false) || restarted || m_working;
        lock.unlock();
        const Result<bool> more = m_step({.shouldStop = cancelled});
        lock.lock();
        m_working = more.valueOr(true);
        if (cancelled())
            continue;
        if (!more) {
            if (m_failures == 0)
                qWarning("%s", qPrintable(more.error().message));
            const double pause = std::min(firstPauseSeconds * std::pow(2, m_failures++), maxPauseSeconds);
            m_pausing = true;
            m_changed.wait_for(lock, Seconds(std::max(pause, more.error().retryAfterSeconds)), cancelled);
            m_pausing = false;
            continue;
        }
        m_failures = 0;
        if (!*more && m_pollSeconds > 0)
            m_changed.wait_for(lock, Seconds(m_pollSeconds), hasWork);
        else if (!*more)
            m_changed.wait(lock, hasWork);
    }
}

} // namespace mos
