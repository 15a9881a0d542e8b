#pragma once

#include <QObject>

#include <functional>

class QThreadPool;

namespace mos {

// The core's event loop has one thread, for timers, sockets and HTTP. Nothing on it may block or take long.
// Returns when `work` has run there.
void runOnLoop(const std::function<void()> &work);

// For background tasks and jobs. It has a thread for each of a host's, so one that waits for a server holds up no
// other.
QThreadPool &backgroundPool();

// Runs `work` up to `maxThreads` times at once, at the lowest priority, and waits for that. `work` must take no lock
// that a hook needs.
void runAtLowPriority(const std::function<void()> &work, qsizetype maxThreads);

// Owns an object that is made, used and deleted on the event loop. No slot of it runs once this has been destroyed.
template <typename Object>
class OnLoop
{
public:
    explicit OnLoop(const std::function<Object *()> &make)
    {
        runOnLoop([&] { m_object = make(); });
    }
    ~OnLoop()
    {
        runOnLoop([this] { delete m_object; });
    }
    Q_DISABLE_COPY_MOVE(OnLoop)

    // Only for code that runs on the loop.
    Object &operator*() const { return *m_object; }

    template <typename Work>
    void post(Work work) const
    {
        QMetaObject::invokeMethod(m_object, [object = m_object, work] { work(*object); }, Qt::QueuedConnection);
    }

private:
    Object *m_object = nullptr;
};

} // namespace mos
