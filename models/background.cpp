#include "models/background.h"

#include <QFutureWatcher>
#include <QPointer>
#include <QScopedValueRollback>
#include <QtConcurrentRun>

namespace mos {

namespace {

// Shared by the work that a Throttle's call starts, and by what its answers start. The last holder ends the round.
std::shared_ptr<void> &currentRound()
{
    thread_local std::shared_ptr<void> round;
    return round;
}

} // namespace

void startInBackground(QThreadPool &pool, QObject *receiver, std::function<void()> work, std::function<void()> done)
{
    // A watcher, because QFuture::then() is unsafe in Qt 6.4 when its context dies first.
    auto *watcher = new QFutureWatcher<void>(receiver);
    QObject::connect(watcher, &QFutureWatcherBase::finished, receiver,
                     [watcher, round = currentRound(), done = std::move(done)]() mutable {
                         watcher->deleteLater();
                         const QScopedValueRollback within(currentRound(), std::move(round));
                         done();
                     });
    watcher->setFuture(QtConcurrent::run(&pool, std::move(work)));
}

Throttle::Throttle(int delayMs, std::function<void()> call) : m_call(std::move(call))
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(delayMs);
    connect(&m_delay, &QTimer::timeout, this, &Throttle::startRound);
}

void Throttle::request()
{
    m_isWanted = true;
    if (!m_isInRound && !m_delay.isActive())
        m_delay.start();
}

void Throttle::startRound()
{
    m_isWanted = false;
    m_isInRound = true;
    const auto endRound = [self = QPointer(this)](void *) {
        if (!self)
            return;
        self->m_isInRound = false;
        if (self->m_isWanted)
            self->request();
    };
    const QScopedValueRollback within(currentRound(), std::shared_ptr<void>(nullptr, endRound));
    m_call();
}

} // namespace mos
