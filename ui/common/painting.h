#pragma once

#include "ui/common/theme.h"

#include <QPainter>
#include <QStyleOptionViewItem>

// What the window's lists have in common.
namespace mos::paint {

inline constexpr int rowPadding = 10;

// Selection is a tint, so that the colours within a row keep their meaning. Returns the area inside the padding.
QRect rowBackground(QPainter &painter, const QStyleOptionViewItem &option);

// One line, elided. Returns the width that it took.
int line(QPainter &painter, const QRect &rect, const QString &text, const QFont &font, const QColor &colour,
         Qt::Alignment alignment = Qt::AlignLeft);

// As many lines as fit, the last one elided.
void paragraph(QPainter &painter, const QRect &rect, const QString &text, const QFont &font, const QColor &colour);

// At the left of `rect`. Returns its width.
int pill(QPainter &painter, const QRect &rect, const QString &text, const QStyleOptionViewItem &option,
         theme::Tone tone);

void bar(QPainter &painter, const QRectF &rect, double share, const QPalette &palette, theme::Tone tone);
void card(QPainter &painter, const QRectF &rect, const QColor &fill, const QColor &border);

} // namespace mos::paint
