#include "ui/window/appearance.h"

#include "ui/common/theme.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

namespace mos {
namespace {

class WindowStyle : public QProxyStyle
{
public:
    using QProxyStyle::QProxyStyle;

    // Qt's stock button icons do not match ours.
    int styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                  QStyleHintReturn *data) const override
    {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, data);
    }

    // Fusion outlines check boxes and text fields in a darker shade of the window, which in a dark scheme cannot be
    // seen.
    void drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                       const QWidget *widget) const override
    {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        const bool isField = element == PE_FrameLineEdit && !(option->state & State_HasFocus);
        if ((element != PE_IndicatorCheckBox && !isField) || baseStyle()->name() != u"fusion" ||
            !theme::isDark(option->palette))
            return;
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(
            theme::mix(theme::hairline(option->palette), theme::muted(option->palette), isField ? 0.2F : 1));
        painter->setBrush(Qt::NoBrush);
        painter->drawRoundedRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), 2, 2);
        painter->restore();
    }
};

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
    static QString appliedStyle;
    const QString style = appearance == Appearance::System ? systemStyle : "fusion"; // which obeys any palette
    if (std::exchange(appliedStyle, style) != style)
        QApplication::setStyle(new WindowStyle(style));
    if (appearance == Appearance::Dark)
        QApplication::setPalette(paletteOf(0x2b2e33, 0x1f2125, 0x3a3e45, 0xe4e6ea, 0x3f87e0));
    else if (appearance == Appearance::Light)
        QApplication::setPalette(paletteOf(0xf2f3f5, 0xffffff, 0xf2f3f5, 0x1c1e21, 0x2a72d0));
    else
        QApplication::setPalette(QPalette());
}

} // namespace mos
