#pragma once

#include <QFont>
#include <QPalette>

// Colours are worked out from a palette at the moment of painting, so that they follow the system's scheme.
namespace mos::theme {

inline constexpr int pageMargin = 16;
inline constexpr int gap = 8;
inline constexpr qreal cornerRadius = 6;

enum class Tone { Neutral, Good, Warning, Bad, Accent };

bool isDark(const QPalette &palette);
QColor mix(const QColor &from, const QColor &to, float share);

QColor muted(const QPalette &palette);    // secondary text
QColor hairline(const QPalette &palette); // borders and empty bars
QColor ink(const QPalette &palette, Tone tone);
QColor wash(const QPalette &palette, Tone tone); // a background for that ink

QColor searchMark(const QPalette &palette, bool current = false);

QFont scaled(QFont font, qreal factor, QFont::Weight weight = QFont::Normal);
QFont monospace(const QFont &beside);

} // namespace mos::theme
