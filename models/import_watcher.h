#pragma once

#include "memory/import_progress.h"
#include "models/backend.h"

#include <QTimer>

#include <deque>

namespace mos {

// The window's imports, which run one after another. It also picks up one that another host began.
class ImportWatcher : public QObject
{
    Q_OBJECT

public:
    explicit ImportWatcher(Backend &backend, QObject *parent = nullptr);

    void start(const QString &path);
    void cancel();

signals:
    void progressed(const QString &file, const mos::ImportProgress &progress);
    void finished(const QString &file, const mos::ImportProgress &progress);
    void refused(const QString &message);

private:
    void adoptPending();
    void watch(const StartedImport &import);
    void poll();

    Backend &m_backend;
    std::deque<StartedImport> m_imports;
    QTimer m_pollTimer;
};

} // namespace mos
