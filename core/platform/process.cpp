#include "platform/process.h"

#include <algorithm>
#include <atomic>
#include <csignal>

#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

namespace mos::platform {
namespace {

std::atomic<bool> stopSignalled = false;

void handleStopSignals(void (*handler)(int))
{
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(number, handler) == SIG_IGN && number == SIGHUP) // as under nohup
            std::signal(number, SIG_IGN);
    }
}

} // namespace

qint64 userId()
{
    return ::geteuid();
}

bool errorsGoToTerminal()
{
    return ::isatty(STDERR_FILENO) != 0;
}

void lowerThreadPriority()
{
    ::setpriority(PRIO_PROCESS, static_cast<id_t>(::gettid()), 19);
}

qint64 raiseDescriptorLimit(qint64 wanted)
{
    rlimit limit{};
    ::getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = std::clamp(static_cast<rlim_t>(wanted), limit.rlim_cur, limit.rlim_max);
    ::setrlimit(RLIMIT_NOFILE, &limit);
    return static_cast<qint64>(std::min(limit.rlim_cur, static_cast<rlim_t>(wanted)));
}

// Not with QLibrary, which would search Qt's path.
void *loadSymbol(const char *library, const char *name, QString &error)
{
    void *handle = ::dlopen(library, RTLD_NOW);
    void *symbol = handle ? ::dlsym(handle, name) : nullptr;
    if (!symbol)
        error = QString::fromLocal8Bit(::dlerror());
    return symbol;
}

void configureAllocator()
{
#ifdef __GLIBC__
    ::mallopt(M_ARENA_MAX, 4);
    // Left to itself, glibc raises both to the size of the largest block that was ever freed. The model's tensors must
    // stay below them, or each run would fault in its pages anew.
    ::mallopt(M_MMAP_THRESHOLD, 4 << 20);
    ::mallopt(M_TRIM_THRESHOLD, 8 << 20);
#endif
}

void releaseFreedMemory()
{
#ifdef __GLIBC__
    ::malloc_trim(0);
#endif
}

void ignoreWriteSignals()
{
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

int catchStopSignals()
{
    static const int descriptor = ::eventfd(0, EFD_CLOEXEC);
    handleStopSignals([](int) {
        stopSignalled = true;
        ::eventfd_write(descriptor, 1);
    });
    return descriptor;
}

void releaseStopSignals()
{
    handleStopSignals(SIG_DFL);
    stopSignalled = false;
}

bool stopWasSignalled()
{
    return stopSignalled;
}

bool peerIsUser(qintptr socket, qint64 user)
{
    ucred peer = {};
    socklen_t size = sizeof peer;
    return ::getsockopt(static_cast<int>(socket), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == user;
}

int duplicateSocket(qintptr socket)
{
    return ::fcntl(static_cast<int>(socket), F_DUPFD_CLOEXEC, 0);
}

qint64 sendSome(qintptr socket, QByteArrayView bytes)
{
    const ssize_t sent =
        ::send(static_cast<int>(socket), bytes.data(), static_cast<size_t>(bytes.size()), MSG_NOSIGNAL | MSG_DONTWAIT);
    return sent < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : sent;
}

} // namespace mos::platform
