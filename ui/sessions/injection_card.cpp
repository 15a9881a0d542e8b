#include "ui/sessions/injection_card.h"

#include "ui/common/painting.h"

#include <QAbstractButton>
#include <QBoxLayout>

namespace mos {
namespace {

constexpr size_t mostItemsShown = 3;

class LinkLine : public QAbstractButton
{
public:
    LinkLine(const QString &text, theme::Tone tone) : m_text(text.simplified()), m_tone(tone)
    {
        setAccessibleName(m_text);
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
    }

    [[nodiscard]] QSize sizeHint() const override { return {1, fontMetrics().height()}; }

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        QPainter painter(this);
        QFont small = theme::scaled(font(), 0.9, m_tone == theme::Tone::Good ? QFont::DemiBold : QFont::Normal);
        small.setUnderline(underMouse() || hasFocus());
        paint::line(painter, rect(), m_text, small, theme::ink(palette(), m_tone));
    }

private:
    QString m_text;
    theme::Tone m_tone;
};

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
    for (size_t index = 0; index < std::min(injection.items.size(), mostItemsShown); ++index) {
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
