#include "models/background.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace mos {

void startInBackground(QThreadPool &pool, QObject *receiver, std::function<void()> work, std::function<void()> done)
{
    // A watcher, because QFuture::then() is unsafe in Qt 6.4 when its context dies first.
    auto *watcher = new QFutureWatcher<void>(receiver);
    QObject::connect(watcher, &QFutureWatcherBase::finished, receiver, [watcher, done = std::move(done)] {
        watcher->deleteLater();
        done();
    });
    watcher->setFuture(QtConcurrent::run(&pool, std::move(work)));
}

} // namespace mos
