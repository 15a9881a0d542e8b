#pragma once

#include "memory/trace.h"

#include <QObject>

namespace mos {

// Emitted from the core's threads: connect with a context object, which makes the connection a queued one.
class CoreEvents : public QObject
{
    Q_OBJECT

signals:
    void traceAdded(const mos::TraceSummary &trace);
    void tracesWritten();
    void sessionsChanged();
    void factsChanged();
    void fabricChanged();
    void wikiChanged();
    void curationChanged();
    void lessonsChanged();
    void forgotten();
    void importQueued();
    void connectionsChanged();
    void healthChanged();
    void settingsMayHaveChanged(); // also once a minute
};

} // namespace mos

Q_DECLARE_METATYPE(mos::TraceSummary)
