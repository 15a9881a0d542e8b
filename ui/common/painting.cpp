#include "ui/common/painting.h"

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

void markedLine(QPainter &painter, const QRect &rect, const QString &text, const TypedWords &typed, const QFont &font,
                const QColor &colour, const QPalette &palette)
{
    const QFontMetrics metrics(font);
    QString shown = text;
    if (const auto spans = typed.spansIn(text);
        !spans.empty() && metrics.horizontalAdvance(text.left(spans.front().end + 3)) > rect.width()) {
        const qsizetype lead = rect.width() / metrics.averageCharWidth() / 4;
        const qsizetype from = std::max<qsizetype>(spans.front().begin - lead, 0);
        const qsizetype space = text.indexOf(' ', from);
        shown = u'…' + text.mid(space >= 0 && space < spans.front().begin ? space + 1 : from);
    }
    shown = metrics.elidedText(shown.left(300), Qt::ElideRight, rect.width());
    for (const TypedWords::Span &span : typed.spansIn(shown)) {
        const int left = metrics.horizontalAdvance(shown, span.begin);
        painter.fillRect(rect.left() + left - 1, rect.top(), metrics.horizontalAdvance(shown, span.end) - left + 2,
                         rect.height(), theme::searchMark(palette));
    }
    line(painter, rect, shown, font, colour);
}

QRect footOf(const QRect &content, const QStyleOptionViewItem &option)
{
    const int height = option.fontMetrics.height() + 2;
    return {content.left(), content.bottom() + 1 - height, content.width(), height};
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
