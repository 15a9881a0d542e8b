// ThreadSanitizer cannot see the locks inside an uninstrumented Qt, so it takes each hand-off of work for a race.
// The linker puts these in front of Qt's functions, to tell it of the order that Qt guarantees.

#include <QEvent>
#include <QFutureInterface>
#include <QReadWriteLock>
#include <QSemaphore>
#include <QThreadPool>

#include <sys/syscall.h>
#include <unistd.h>

extern "C" void acquire(const void *address) asm("__tsan_acquire");
extern "C" void release(const void *address) asm("__tsan_release");

// Declares Qt's function as real(), and begins the one that stands in front of it.
#define WRAP(Type, symbol, ...)                                                                                        \
    Type real(__VA_ARGS__) asm("__real_" symbol);                                                                      \
    Type wrapper(__VA_ARGS__) asm("__wrap_" symbol);                                                                   \
    Type wrapper(__VA_ARGS__)

namespace {

using Slot = QtPrivate::QSlotObjectBase;

// A watcher does not say which future it watches.
const char anyFuture = 0;

const void *finishedIn(const QThreadPool *pool)
{
    return reinterpret_cast<const char *>(pool) + sizeof(void *);
}

const bool watchesFutures = QInternal::registerCallback(QInternal::EventNotifyCallback, [](void **call) {
    if (static_cast<QEvent *>(call[1])->type() == QEvent::FutureCallOut)
        acquire(&anyFuture);
    return false;
});

} // namespace

namespace invoke_method {
WRAP(bool, "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv",
     QObject *receiver, Slot *slot, Qt::ConnectionType type, void *result)
{
    struct Ordered : Slot
    {
        Ordered(Slot *slot, QObject *receiver) : Slot(&run), inner(slot), key(receiver) {}
        static void run(int operation, Slot *self, QObject *receiver, void **arguments, bool * /*equal*/)
        {
            auto *ordered = static_cast<Ordered *>(self);
            acquire(ordered->key);
            if (operation == Call) {
                ordered->inner->call(receiver, arguments);
                release(ordered->key);
            } else if (operation == Destroy) {
                ordered->inner->destroyIfLastRef();
                delete ordered;
            }
        }
        Slot *inner;
        const void *key;
    };
    auto *ordered = new Ordered(slot, receiver);
    release(receiver);
    const bool invoked = real(receiver, ordered, type, result);
    if (type == Qt::BlockingQueuedConnection)
        acquire(receiver);
    return invoked;
}
} // namespace invoke_method

namespace pool_start {
struct Ordered : QRunnable
{
    Ordered(QThreadPool *in, QRunnable *work) : pool(in), inner(work) {}
    void run() override
    {
        acquire(pool);
        const bool owns = inner->autoDelete();
        inner->run();
        if (owns)
            delete inner;
        release(finishedIn(pool));
    }
    QThreadPool *pool;
    QRunnable *inner;
};

WRAP(void, "_ZN11QThreadPool5startEP9QRunnablei", QThreadPool *pool, QRunnable *work, int priority)
{
    auto *ordered = new Ordered(pool, work);
    release(pool);
    real(pool, ordered, priority);
}

WRAP(void, "_ZN11QThreadPool5startESt8functionIFvvEEi", QThreadPool *pool, std::function<void()> work, int priority)
{
    wrapper(pool, QRunnable::create(std::move(work)), priority);
}
} // namespace pool_start

namespace pool_wait {
WRAP(bool, "_ZN11QThreadPool11waitForDoneEi", QThreadPool *pool, int milliseconds)
{
    const bool done = real(pool, milliseconds);
    acquire(finishedIn(pool));
    return done;
}

WRAP(void, "_ZN11QThreadPoolD1Ev", QThreadPool *pool)
{
    wrapper(pool, -1);
    real(pool);
}
} // namespace pool_wait

namespace future_finish {
WRAP(void, "_ZN20QFutureInterfaceBase14reportFinishedEv", QFutureInterfaceBase *future)
{
    release(&future->mutex());
    release(&anyFuture);
    real(future);
}
} // namespace future_finish

namespace future_wait {
WRAP(void, "_ZN20QFutureInterfaceBase15waitForFinishedEv", QFutureInterfaceBase *future)
{
    real(future);
    acquire(&future->mutex());
}
} // namespace future_wait

namespace future_let_go {
WRAP(bool, "_ZNK20QFutureInterfaceBase6derefTEv", const QFutureInterfaceBase *future)
{
    release(&future->mutex());
    const bool isShared = real(future);
    if (!isShared)
        acquire(&future->mutex());
    return isShared;
}
} // namespace future_let_go

namespace read_lock {
WRAP(void, "_ZN14QReadWriteLock11lockForReadEv", QReadWriteLock *lock)
{
    real(lock);
    acquire(lock);
}
} // namespace read_lock

namespace write_lock {
WRAP(void, "_ZN14QReadWriteLock12lockForWriteEv", QReadWriteLock *lock)
{
    real(lock);
    acquire(lock);
}
} // namespace write_lock

namespace unlock {
WRAP(void, "_ZN14QReadWriteLock6unlockEv", QReadWriteLock *lock)
{
    release(lock);
    real(lock);
}
} // namespace unlock

namespace semaphore_release {
WRAP(void, "_ZN10QSemaphore7releaseEi", QSemaphore *semaphore, int count)
{
    release(semaphore);
    real(semaphore, count);
}
} // namespace semaphore_release

namespace semaphore_acquire {
WRAP(void, "_ZN10QSemaphore7acquireEi", QSemaphore *semaphore, int count)
{
    real(semaphore, count);
    acquire(semaphore);
}

WRAP(bool, "_ZN10QSemaphore10tryAcquireEii", QSemaphore *semaphore, int count, int milliseconds)
{
    const bool acquired = real(semaphore, count, milliseconds);
    acquire(semaphore);
    return acquired;
}
} // namespace semaphore_acquire

// QProcess starts a child in its parent's memory, where it would overwrite the sanitizer's state.
extern "C" int forkInstead(int (*child)(void *), void *stack, int flags, void *argument, int *pidfd) asm("clone");
int forkInstead(int (*child)(void *), void * /*stack*/, int /*flags*/, void *argument, int *pidfd)
{
    const pid_t pid = fork();
    if (pid == 0)
        _exit(child(argument));
    *pidfd = static_cast<int>(syscall(SYS_pidfd_open, pid, 0));
    return pid;
}
