#include "ui/common/painting.h"

#include <QTextLayout>

namespace mos::paint {

QRect rowBackground(QPainter &painter, const QStyleOptionViewItem &option)
{
    const QPalette &palette = option.palette;
    if (option.state & QStyle::State_Selected) {
        painter.fillRect(option.rect, theme::wash(palette, theme::Tone::Accent));
        const bool focused = option.state & QStyle::State_HasFocus;
        painter.fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())),
                         focused ? theme::ink(palette, theme::Tone::Accent) : theme::hairline(palette));
    } else if (option.state & QStyle::State_MouseOver) {
        painter.fillRect(option.rect, theme::mix(palette.base().color(), palette.text().color(), 0.04F));
    }
    painter.fillRect(QRect(option.rect.bottomLeft(), QSize(option.rect.width(), 1)),
                     theme::mix(palette.base().color(), palette.text().color(), 0.08F));
    return option.rect.adjusted(rowPadding + 2, rowPadding - 2, -rowPadding, 2 - rowPadding);
}

int line(QPainter &painter, const QRect &rect, const QString &text, const QFont &font, const QColor &colour,
         Qt::Alignment alignment)
{
    const QFontMetrics metrics(font);
    const QString shown = metrics.elidedText(text, Qt::ElideRight, rect.width());
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(rect, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine, shown);
    return metrics.horizontalAdvance(shown);
}

void paragraph(QPainter &painter, const QRect &rect, const QString &text, const QFont &font, const QColor &colour)
{
    const int height = QFontMetrics(font).height();
    QTextLayout layout(text, font);
    QTextOption wrapping;
    wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(wrapping);
    layout.beginLayout();
    for (int top = rect.top(); top + height <= rect.bottom() + 1; top += height) {
        QTextLine next = layout.createLine();
        if (!next.isValid())
            break;
        next.setLineWidth(rect.width());
        const bool last = top + (2 * height) > rect.bottom() + 1;
        const QString part = text.mid(next.textStart(), last ? -1 : next.textLength());
        line(painter, QRect(rect.left(), top, rect.width() + (last ? 0 : 2), height), part.trimmed(), font, colour);
    }
    layout.endLayout();
}

int pill(QPainter &painter, const QRect &rect, const QString &text, const QStyleOptionViewItem &option,
         theme::Tone tone)
{
    const QFont font = theme::scaled(option.font, 0.88, QFont::Medium);
    const int width = std::min(QFontMetrics(font).horizontalAdvance(text) + 16, rect.width());
    const QRect area(rect.topLeft(), QSize(width, rect.height()));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::wash(option.palette, tone));
    painter.drawRoundedRect(area, area.height() / 2.0, area.height() / 2.0);
    line(painter, area.adjusted(6, 0, -6, 0), text, font, theme::ink(option.palette, tone), Qt::AlignHCenter);
    return width;
}

void bar(QPainter &painter, const QRectF &rect, double share, const QPalette &palette, theme::Tone tone)
{
    const qreal radius = rect.height() / 2;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::hairline(palette));
    painter.drawRoundedRect(rect, radius, radius);
    if (share <= 0)
        return;
    painter.setBrush(theme::ink(palette, tone));
    const qreal width = std::max(rect.height(), rect.width() * std::min(share, 1.0));
    painter.drawRoundedRect(QRectF(rect.topLeft(), QSizeF(width, rect.height())), radius, radius);
}

void card(QPainter &painter, const QRectF &rect, const QColor &fill, const QColor &border)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(border);
    painter.setBrush(fill);
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), theme::cornerRadius, theme::cornerRadius);
}

} // namespace mos::paint
