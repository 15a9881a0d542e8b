#include "ui/common/label.h"

#include "ui/common/painting.h"

#include <QApplication>

namespace mos {

Label::Label(Style style, const QString &text, QWidget *parent) : QLabel(parent)
{
    setTextFormat(Qt::PlainText);
    setText(text);
    if (style == Style::Title)
        setFont(theme::scaled(font(), 1.5, QFont::DemiBold));
    else if (style == Style::Heading)
        setFont(theme::scaled(font(), 1.05, QFont::DemiBold));
    else if (style == Style::Muted)
        m_tone = theme::Tone::Neutral;
}

void Label::setTone(std::optional<theme::Tone> tone)
{
    m_tone = tone;
    update();
}

Label *Label::wrapped()
{
    setWordWrap(true);
    setMinimumWidth(1); // a long path must not widen the window
    return this;
}

Label *Label::selectable()
{
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    return this;
}

Label *Label::elided()
{
    m_elided = true;
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return this;
}

void Label::paintEvent(QPaintEvent *event)
{
    const QPalette scheme = QApplication::palette();
    const QColor wanted = m_tone ? theme::ink(scheme, *m_tone) : scheme.windowText().color();
    if (palette().color(foregroundRole()) != wanted) {
        QPalette own;
        own.setColor(foregroundRole(), wanted);
        setPalette(own);
    }
    if (!m_elided || fontMetrics().horizontalAdvance(text()) <= width())
        return QLabel::paintEvent(event);
    QPainter painter(this);
    paint::line(painter, rect(), text(), font(), wanted);
}

} // namespace mos
