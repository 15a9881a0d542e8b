#include "runtime/event_loop.h"

#include "platform/process.h"

#include <QCoreApplication>
#include <QThread>
#include <QThreadPool>

#include <latch>

namespace mos {
namespace {

constexpr int maxBackgroundThreads = 32;

// Never destroyed, since static objects may outlive it. Its threads end with the application.
struct Runtime
{
    Runtime()
    {
        background.setMaxThreadCount(maxBackgroundThreads);
        lowPriority.setMaxThreadCount(std::clamp(QThread::idealThreadCount() / 2, 2, 4));
        thread.setObjectName("core loop");
        context.moveToThread(&thread);
        thread.start();
        qAddPostRoutine([] {
            instance().background.waitForDone();
            instance().lowPriority.waitForDone();
            instance().thread.quit();
            instance().thread.wait();
        });
    }

    static Runtime &instance()
    {
        static auto *const runtime = new Runtime;
        return *runtime;
    }

    QThread thread;
    QObject context;
    QThreadPool background;
    QThreadPool lowPriority;
};

} // namespace

void runOnLoop(const std::function<void()> &work)
{
    Runtime &runtime = Runtime::instance();
    if (QThread::currentThread() == &runtime.thread || runtime.thread.isFinished())
        work();
    else
        QMetaObject::invokeMethod(&runtime.context, work, Qt::BlockingQueuedConnection);
}

QThreadPool &backgroundPool()
{
    return Runtime::instance().background;
}

// Not with a QFuture: waiting for one may run its work on the caller's thread, whose priority would then stay low.
void runAtLowPriority(const std::function<void()> &work, qsizetype maxThreads)
{
    QThreadPool &pool = Runtime::instance().lowPriority;
    const qsizetype count = std::min<qsizetype>(maxThreads, pool.maxThreadCount());
    const auto finished = std::make_shared<std::latch>(count);
    for (qsizetype started = 0; started < count; ++started) {
        pool.start([&work, finished] {
            platform::lowerThreadPriority();
            work();
            finished->count_down();
        });
    }
    finished->wait();
}

} // namespace mos
