#include "store/write_behind.h"

namespace mos {

using namespace std::chrono_literals;

WriteBehind::WriteBehind(std::function<Result<>()> flush) : m_flush(std::move(flush)), m_thread([this] { run(); }) {}

WriteBehind::~WriteBehind()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_stopping = true;
        m_changed.notify_one();
    }
    m_thread.join();
}

void WriteBehind::request()
{
    const std::scoped_lock lock(m_mutex);
    if (!std::exchange(m_requested, true))
        m_changed.notify_one();
}

void WriteBehind::run()
{
    std::unique_lock lock(m_mutex);
    for (bool last = false; !last;) {
        m_changed.wait(lock, [this] { return m_requested || m_stopping; });
        last = m_stopping;
        m_requested = false;
        lock.unlock();
        const auto flushed = m_flush();
        if (!flushed)
            qWarning("%s", qPrintable(flushed.error().message));
        lock.lock();
        m_requested = m_requested || !flushed;
        // The pause lets a burst of requests share one commit.
        m_changed.wait_for(lock, flushed ? 50ms : 5000ms, [this] { return m_stopping; });
    }
}

} // namespace mos
