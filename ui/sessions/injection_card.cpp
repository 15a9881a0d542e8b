#include "ui/sessions/injection_card.h"

#include "ui/common/link_line.h"
#include "ui/common/painting.h"

#include <QBoxLayout>

namespace mos {
namespace {

constexpr size_t maxItemsShown = 3;

} // namespace

InjectionCard::InjectionCard(const TurnInjection &injection, QWidget *parent) : QWidget(parent)
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(9, 6, 9, 6);
    layout->setSpacing(2);
    auto *heading =
        new LinkLine(tr("%Ln injected", nullptr, static_cast<int>(injection.items.size())) + " ›", theme::Tone::Good);
    heading->setToolTip(tr("Open the trace"));
    connect(heading, &QAbstractButton::clicked, this, [this, id = injection.traceId] { emit traceRequested(id); });
    layout->addWidget(heading);
    for (size_t index = 0; index < std::min(injection.items.size(), maxItemsShown); ++index) {
        const Candidate &item = injection.items[index];
        auto *line = new LinkLine(item.text, theme::Tone::Neutral);
        line->setToolTip("<p>" + item.text.toHtmlEscaped());
        connect(line, &QAbstractButton::clicked, this,
                [this, item] { emit itemRequested(item.source, item.recordId); });
        layout->addWidget(line);
    }
}

void InjectionCard::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    const QColor base = palette().base().color();
    const QColor green = theme::ink(palette(), theme::Tone::Good);
    paint::card(painter, rect(), theme::mix(base, green, 0.05F), theme::mix(base, green, 0.3F));
}

} // namespace mos
