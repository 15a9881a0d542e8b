#include "runtime/path_watch.h"

#include <QDirIterator>
#include <QFileInfo>

namespace mos {
namespace {

constexpr int routineSeconds = 60;
constexpr int unwatchedSeconds = 2; // if the system has no watches left

// A save through a link happens in its target's folder.
QStringList withLinkTargets(QStringList paths)
{
    for (const QString &path : QStringList(paths)) {
        if (const QFileInfo file(path); file.isSymLink())
            paths << file.symLinkTarget();
    }
    return paths;
}

QStringList foldersToWatch(const QStringList &paths)
{
    QStringList folders;
    for (const QString &path : paths) {
        QString above = QFileInfo(path).absolutePath();
        while (!QFileInfo(above).isDir())
            above = QFileInfo(above).absolutePath();
        folders << above;
        for (QDirIterator below(path, QDir::Dirs | QDir::NoDotAndDotDot, QDirIterator::Subdirectories);
             path.endsWith('/') && below.hasNext();)
            folders << below.next();
    }
    return folders;
}

bool bearsOn(const QString &changed, const QString &path)
{
    return changed == path || path.startsWith(changed + '/') || (path.endsWith('/') && changed.startsWith(path));
}

} // namespace

QSocketNotifier *newNotifier(const FolderWatch &watch, std::function<void()> heard)
{
    auto *notifier = new QSocketNotifier(watch.descriptor(), QSocketNotifier::Read);
    QObject::connect(notifier, &QSocketNotifier::activated, [notifier, heard = std::move(heard)] {
        notifier->setEnabled(false);
        heard();
    });
    return notifier;
}

PathWatch::PathWatch(std::function<QStringList()> paths, std::function<void()> changed)
    : m_paths(std::move(paths)), m_changed(std::move(changed)), m_task([this](const CancellationToken &) {
          step();
          return false;
      }),
      m_notifier([this] { return newNotifier(m_watch, [this] { m_task.poll(); }); })
{}

void PathWatch::step()
{
    const QStringList paths = withLinkTargets(m_paths());
    const FolderWatch::Changes changes = m_watch.take(foldersToWatch(paths));
    m_notifier.post([](QSocketNotifier &notifier) { notifier.setEnabled(true); });
    const auto isOurs = [&](const QString &changed) {
        return std::ranges::any_of(paths, std::bind_front(bearsOn, changed));
    };
    if (changes.unknown || m_nextRoutine.hasExpired() || std::ranges::any_of(changes.paths, isOurs)) {
        m_nextRoutine.setRemainingTime(std::chrono::seconds(m_watch.hearsAll() ? routineSeconds : unwatchedSeconds));
        m_changed();
    }
    if (changes.unknown) // a folder that has just come may have more in it
        m_task.poll();
    m_task.pollAt(m_nextRoutine);
}

} // namespace mos
