#include "ui/common/theme.h"

#include <QFontDatabase>

namespace mos::theme {

bool isDark(const QPalette &palette)
{
    return palette.text().color().lightness() > palette.base().color().lightness();
}

QColor mix(const QColor &from, const QColor &to, float share)
{
    const auto between = [share](float a, float b) { return a + ((b - a) * share); };
    return QColor::fromRgbF(between(from.redF(), to.redF()), between(from.greenF(), to.greenF()),
                            between(from.blueF(), to.blueF()));
}

QColor muted(const QPalette &palette)
{
    return mix(palette.text().color(), palette.base().color(), 0.38F);
}

QColor hairline(const QPalette &palette)
{
    return mix(palette.base().color(), palette.text().color(), 0.16F);
}

QColor ink(const QPalette &palette, Tone tone)
{
    const bool dark = isDark(palette);
    switch (tone) {
    case Tone::Good:
        return dark ? 0x5fcf8f : 0x17753f;
    case Tone::Warning:
        return dark ? 0xe5b454 : 0x8f5c00;
    case Tone::Bad:
        return dark ? 0xf58a80 : 0xb92b21;
    case Tone::Accent:
        return mix(palette.color(QPalette::Active, QPalette::Highlight), palette.text().color(), dark ? 0.3F : 0.15F);
    case Tone::Neutral:
        break;
    }
    return muted(palette);
}

QColor wash(const QPalette &palette, Tone tone)
{
    return mix(palette.base().color(), ink(palette, tone), isDark(palette) ? 0.2F : 0.13F);
}

QColor searchMark(const QPalette &palette, bool current)
{
    return mix(palette.base().color(), QColor(current ? 0xff9a2e : 0xffd43b),
               isDark(palette) ? (current ? 0.6F : 0.32F) : (current ? 0.8F : 0.55F));
}

QFont scaled(QFont font, qreal factor, QFont::Weight weight)
{
    if (font.pointSizeF() > 0)
        font.setPointSizeF(font.pointSizeF() * factor);
    else
        font.setPixelSize(qRound(font.pixelSize() * factor));
    font.setWeight(weight);
    return font;
}

QFont monospace(const QFont &beside)
{
    QFont font = scaled(beside, 0.95);
    font.setFamilies({QFontDatabase::systemFont(QFontDatabase::FixedFont).family(), "monospace"});
    font.setStyleHint(QFont::Monospace);
    return font;
}

} // namespace mos::theme
