#include "ui/sessions/capture_switch.h"

#include "api/services/hook_service.h"
#include "ui/common/icons.h"

namespace mos {

CaptureSwitch::CaptureSwitch(Backend &backend, const QString &text, QObject *parent)
    : QAction(iconFor(Glyph::Pause), text, parent), m_backend(backend)
{
    setCheckable(true);
    connect(backend.events(), &CoreEvents::healthChanged, this, [this] { m_loadSoon.request(); });
    connect(this, &QAction::triggered, this, [this](bool paused) {
        m_latest.dropPending();
        setChecked(!paused); // until it is so
        m_backend.runInOrder(
            this,
            [session = m_session, paused](Services &services) { return services.hooks().setPaused(session, paused); },
            [this](const Result<> &done) {
                if (!done)
                    emit failed(done.error().message);
                load();
            });
    });
}

void CaptureSwitch::follow(const QString &session)
{
    m_session = session;
    load();
}

void CaptureSwitch::load()
{
    m_backend.runInOrder(
        this, [](Services &services) { return services.hooks().pausedSessions().valueOr({}); },
        m_latest.wrap([this](const QStringList &paused) { setChecked(paused.contains(m_session)); }));
}

} // namespace mos
