#include "runtime/background_task.h"

#include <QtConcurrentRun>

#include <cmath>

namespace mos {
namespace {

constexpr double debounceSeconds = 0.05;
constexpr double firstBackoffSeconds = 1;
constexpr double maxBackoffSeconds = 30;
constexpr qint64 maxTimerMs = 3'600'000; // a wrong clock can put work years away, which no timer holds

} // namespace

QDeadlineTimer inSeconds(double seconds)
{
    return QDeadlineTimer(static_cast<qint64>(std::ceil(std::max(seconds, 0.0) * 1000)), Qt::PreciseTimer);
}

BackgroundTask::BackgroundTask(Step step)
    : m_step(std::move(step)), m_timer([this] {
          auto *timer = new QTimer;
          timer->setSingleShot(true);
          timer->setTimerType(Qt::PreciseTimer);
          timer->callOnTimeout([this] { timerFired(); });
          return timer;
      })
{}

BackgroundTask::BackgroundTask(WriteBehind /*kind*/, const std::function<Result<>()> &flush)
    : BackgroundTask([flush](const CancellationToken &) {
          const Result<> flushed = flush();
          return flushed ? Result(false) : flushed.error();
      })
{
    m_isWriteBehind = true;
    m_phase = Phase::Idle;
}

void BackgroundTask::start()
{
    const std::scoped_lock lock(m_mutex);
    m_working = true;
    launch();
}

void BackgroundTask::stop()
{
    std::unique_lock lock(m_mutex);
    const bool wasStopped = m_stopping.exchange(true);
    m_paused.wait(lock, [this] { return m_phase != Phase::Running; });
    m_phase = Phase::Off;
    lock.unlock();
    if (const Result<bool> flushed = m_isWriteBehind && !wasStopped ? m_step({}) : false; !flushed)
        qWarning("%s", qPrintable(flushed.error().message));
}

void BackgroundTask::wake()
{
    const std::scoped_lock lock(m_mutex);
    m_woken = true;
    if (m_phase == Phase::Idle)
        launch();
}

void BackgroundTask::poll()
{
    const std::scoped_lock lock(m_mutex);
    m_polled = true;
    if (m_phase == Phase::Idle)
        launch();
}

void BackgroundTask::pollAt(QDeadlineTimer time)
{
    const std::scoped_lock lock(m_mutex);
    m_nextPoll = std::min(m_nextPoll, time);
}

void BackgroundTask::restart()
{
    const std::scoped_lock lock(m_mutex);
    m_restarting = true;
    if (m_phase != Phase::Off && m_phase != Phase::Running)
        launch();
}

void BackgroundTask::retryNow()
{
    const std::scoped_lock lock(m_mutex);
    m_mayRetryAtOnce = true;
    if (m_phase == Phase::BackingOff) {
        m_restarting = true;
        launch();
    }
}

bool BackgroundTask::isBusy() const
{
    const std::scoped_lock lock(m_mutex);
    return hasWork();
}

void BackgroundTask::waitUntilIdle(QDeadlineTimer deadline) const
{
    std::unique_lock lock(m_mutex);
    m_paused.wait_until(lock, deadline.deadline<std::chrono::steady_clock>(), [this] { return !hasWork(); });
}

void BackgroundTask::launch()
{
    m_phase = Phase::Running;
    std::ignore = QtConcurrent::run(&backgroundPool(), [this] { run(); });
}

void BackgroundTask::pause(Phase phase, QDeadlineTimer until)
{
    m_phase = phase;
    m_pauseEnds = until;
    if (!until.isForever()) {
        m_timer.post(
            [until](QTimer &timer) { timer.start(static_cast<int>(std::min(until.remainingTime(), maxTimerMs)) + 1); });
    }
    m_paused.notify_all();
}

void BackgroundTask::timerFired()
{
    const std::scoped_lock lock(m_mutex);
    if (m_phase == Phase::Off || m_phase == Phase::Running)
        return;
    if (!m_pauseEnds.hasExpired()) // it was for an earlier pause, or a part of this one
        pause(m_phase, m_pauseEnds);
    else if (m_phase == Phase::Debouncing && !m_woken)
        pause(Phase::Idle);
    else
        launch();
}

void BackgroundTask::run()
{
    const auto isCancelled = [this] { return m_stopping || m_restarting; };
    std::unique_lock lock(m_mutex);
    while (!m_stopping) {
        const bool restarted = m_restarting.exchange(false);
        m_failures = restarted ? 0 : m_failures;
        m_working = std::exchange(m_woken, false) || restarted || m_working;
        m_polled = m_mayRetryAtOnce = false;
        m_nextPoll = QDeadlineTimer::Forever;
        lock.unlock();
        const Result<bool> more = m_step({.shouldStop = isCancelled});
        lock.lock();
        m_working = more.valueOr(true);
        if (isCancelled() || (!more && m_mayRetryAtOnce && more.error().retryAfterSeconds == 0))
            continue;
        if (!more) {
            if (m_failures == 0)
                qWarning("%s", qPrintable(more.error().message));
            const double backoff = std::min(firstBackoffSeconds * std::pow(2, m_failures++), maxBackoffSeconds);
            return pause(Phase::BackingOff, inSeconds(std::max(backoff, more.error().retryAfterSeconds)));
        }
        m_failures = 0;
        if (m_isWriteBehind)
            return pause(Phase::Debouncing, inSeconds(debounceSeconds));
        if (!*more && !m_woken && !m_polled)
            return pause(Phase::Idle, m_nextPoll);
    }
    pause(Phase::Off);
}

} // namespace mos
