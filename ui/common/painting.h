#pragma once

#include "text/typed_words.h"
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

// One line with the typed words marked, started late if that is what it takes to show the first of them.
void markedLine(QPainter &painter, const QRect &rect, const QString &text, const TypedWords &typed, const QFont &font,
                const QColor &colour, const QPalette &palette);

// The last line of a row's content, tall enough for a pill.
QRect footOf(const QRect &content, const QStyleOptionViewItem &option);

// At the left of `rect`. Returns its width.
int pill(QPainter &painter, const QRect &rect, const QString &text, const QStyleOptionViewItem &option,
         theme::Tone tone);

void bar(QPainter &painter, const QRectF &rect, double share, const QPalette &palette, theme::Tone tone);
void card(QPainter &painter, const QRectF &rect, const QColor &fill, const QColor &border);

} // namespace mos::paint
