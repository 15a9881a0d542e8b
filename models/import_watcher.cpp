#include "models/import_watcher.h"

#include "api/services/import_service.h"

namespace mos {

ImportWatcher::ImportWatcher(Backend &backend, QObject *parent) : QObject(parent), m_backend(backend)
{
    m_pollTimer.setSingleShot(true);
    m_pollTimer.setInterval(150);
    connect(&m_pollTimer, &QTimer::timeout, this, &ImportWatcher::poll);
    connect(backend.events(), &CoreEvents::importQueued, this, &ImportWatcher::adoptPending);
    adoptPending();
}

void ImportWatcher::start(const QString &path)
{
    m_backend.run(
        this, [path](Services &services) { return services.imports().start(path); },
        [this](const Result<StartedImport> &started) {
            if (started)
                watch(*started);
            else
                emit refused(started.error().message);
        });
}

void ImportWatcher::cancel()
{
    for (const StartedImport &import : m_imports) {
        m_backend.run(
            this, [id = import.id](Services &services) { return services.imports().cancel(id); },
            [this](const Result<> &cancelled) {
                if (!cancelled)
                    emit refused(cancelled.error().message);
            });
    }
}

void ImportWatcher::adoptPending()
{
    m_backend.run(
        this, [](Services &services) { return services.imports().pending().valueOr({}); },
        [this](const std::vector<StartedImport> &pending) {
            for (const StartedImport &import : pending)
                watch(import);
        });
}

void ImportWatcher::watch(const StartedImport &import)
{
    if (std::ranges::count(m_imports, import.id, &StartedImport::id) > 0)
        return;
    m_imports.push_back(import);
    if (m_imports.size() == 1)
        poll();
}

void ImportWatcher::poll()
{
    const StartedImport import = m_imports.front();
    m_backend.run(
        this, [id = import.id](Services &services) { return services.imports().progress(id); },
        [this, import](const Result<ImportProgress> &progress) {
            const bool goesOn = progress && progress->state == Job::State::Pending;
            if (!goesOn)
                m_imports.pop_front();
            if (!m_imports.empty())
                m_pollTimer.start();
            if (!progress)
                emit refused(progress.error().message);
            else if (goesOn)
                emit progressed(import.file, *progress);
            else
                emit finished(import.file, *progress);
        });
}

} // namespace mos
