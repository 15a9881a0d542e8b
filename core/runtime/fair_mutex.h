#pragma once

#include <condition_variable>
#include <mutex>

namespace mos {

// First come, first served. With a std::mutex, a loop that takes it again at once would starve the others.
class FairMutex
{
public:
    void lock()
    {
        std::unique_lock guard(m_mutex);
        m_turnChanged.wait(guard, [this, ticket = m_nextTicket++] { return m_turn == ticket; });
    }

    void unlock()
    {
        const std::scoped_lock guard(m_mutex);
        ++m_turn;
        m_turnChanged.notify_all();
    }

private:
    std::mutex m_mutex;
    std::condition_variable m_turnChanged;
    size_t m_nextTicket = 0;
    size_t m_turn = 0;
};

} // namespace mos
