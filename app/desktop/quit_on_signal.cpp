#include "desktop/quit_on_signal.h"

#include <QCoreApplication>
#include <QSocketNotifier>

#include <csignal>

#include <sys/eventfd.h>

namespace mos {

void quitOnSignal()
{
    static const int signalled = ::eventfd(0, EFD_CLOEXEC);
    auto *notifier = new QSocketNotifier(signalled, QSocketNotifier::Read, QCoreApplication::instance());
    QObject::connect(notifier, &QSocketNotifier::activated, notifier, [notifier] {
        notifier->setEnabled(false);
        QCoreApplication::exit();
    });
    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, [](int) { ::eventfd_write(signalled, 1); });
}

} // namespace mos
