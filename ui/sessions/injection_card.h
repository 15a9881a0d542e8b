#pragma once

#include "layers/sessions/browse_service.h"

#include <QWidget>

namespace mos {

// What was injected for one turn: a link to the trace, and the best items, each a link to where it was said.
class InjectionCard : public QWidget
{
    Q_OBJECT

public:
    InjectionCard(const TurnInjection &injection, QWidget *parent);

signals:
    void traceRequested(qint64 traceId);
    void itemRequested(mos::Source source, qint64 recordId);

protected:
    void paintEvent(QPaintEvent *event) override;
};

} // namespace mos
