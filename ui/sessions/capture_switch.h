#pragma once

#include "models/backend.h"

#include <QAction>

namespace mos {

// Checked while capture is paused, whoever paused it.
class CaptureSwitch : public QAction
{
    Q_OBJECT
public:
    CaptureSwitch(Backend &backend, const QString &text, QObject *parent);

    // By its name; an empty one stands for all.
    void follow(const QString &session);

signals:
    void failed(const QString &message);

private:
    void load();

    Backend &m_backend;
    QString m_session;
    LatestOnly m_latest;
    Throttle m_loadSoon{200, [this] { load(); }};
};

} // namespace mos
