#include "models/backend.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace mos {

void Backend::start(QObject *receiver, std::function<void(Services &)> work, std::function<void()> done)
{
    // A watcher, because QFuture::then() is unsafe in Qt 6.4 when its context dies first.
    auto *watcher = new QFutureWatcher<void>(receiver);
    QObject::connect(watcher, &QFutureWatcherBase::finished, receiver, [watcher, done = std::move(done)] {
        watcher->deleteLater();
        done();
    });
    watcher->setFuture(QtConcurrent::run(&m_pool, [this, work = std::move(work)] { work(m_services); }));
}

} // namespace mos
