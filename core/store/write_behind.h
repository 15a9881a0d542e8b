#pragma once

#include "base/result.h"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace mos {

// Calls `flush` on a thread of its own soon after each request, again after a failure, and once more at the end.
// Declare it after the members that `flush` uses.
class WriteBehind
{
public:
    explicit WriteBehind(std::function<Result<>()> flush);
    ~WriteBehind();
    Q_DISABLE_COPY_MOVE(WriteBehind)

    void request();

private:
    void run();

    std::function<Result<>()> m_flush;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    bool m_requested = false;
    bool m_stopping = false;
    std::thread m_thread;
};

} // namespace mos
