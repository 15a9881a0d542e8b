#include "ui/window/appearance.h"

#include "ui/common/theme.h"

#include <QApplication>
#include <QStyle>

namespace mos {
namespace {

QPalette paletteOf(const QColor &window, const QColor &base, const QColor &button, const QColor &text,
                   const QColor &accent)
{
    QPalette palette(button, window);
    const QColor faint = theme::mix(text, window, 0.55F);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, faint);
    }
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::AlternateBase, theme::mix(base, text, 0.04F));
    palette.setColor(QPalette::PlaceholderText, faint);
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, theme::mix(accent, text, 0.25F));
    return palette;
}

} // namespace

void applyAppearance(Appearance appearance)
{
    static const QString systemStyle = QApplication::style()->name();
    static Appearance applied = Appearance::System;
    if (std::exchange(applied, appearance) == appearance)
        return;
    const QString style = appearance == Appearance::System ? systemStyle : "fusion"; // which obeys any palette
    if (QApplication::style()->name() != style)
        QApplication::setStyle(style);
    if (appearance == Appearance::Dark)
        QApplication::setPalette(paletteOf(0x2b2e33, 0x1f2125, 0x3a3e45, 0xe4e6ea, 0x3f87e0));
    else if (appearance == Appearance::Light)
        QApplication::setPalette(paletteOf(0xf2f3f5, 0xffffff, 0xf2f3f5, 0x1c1e21, 0x2a72d0));
    else
        QApplication::setPalette(QPalette());
}

} // namespace mos
