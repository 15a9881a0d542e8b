#pragma once

#include "platform/folder_watch.h"
#include "runtime/background_task.h"

#include <QSocketNotifier>

namespace mos {

// Tells when one of some paths comes, goes or is saved, and once a minute for what no watch hears, such as a mount. A
// path need not exist. One that ends in a slash stands for all that is below it too.
class PathWatch
{
public:
    // Both are called on the background pool. The paths are asked for again after each change.
    PathWatch(std::function<QStringList()> paths, std::function<void()> changed);
    ~PathWatch() { stop(); }
    Q_DISABLE_COPY_MOVE(PathWatch)

    void start() { m_task.start(); }
    void stop() { m_task.stop(); }
    // The paths may be others now.
    void follow() { m_task.poll(); }

private:
    void step();

    std::function<QStringList()> m_paths;
    std::function<void()> m_changed;
    FolderWatch m_watch;
    QDeadlineTimer m_nextRoutine;
    BackgroundTask m_task;
    OnLoop<QSocketNotifier> m_notifier;
};

// For the event loop. It calls `heard` when the watch has something to take, and is then off until it is enabled again.
QSocketNotifier *newNotifier(const FolderWatch &watch, std::function<void()> heard);

} // namespace mos
