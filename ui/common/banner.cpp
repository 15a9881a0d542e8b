#include "ui/common/banner.h"

#include "ui/common/icons.h"
#include "ui/common/painting.h"
#include "ui/common/wording.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

namespace mos {

Banner::Banner(QWidget *parent)
    : QWidget(parent), m_text(new Label(Label::Style::Body)), m_progress(new QProgressBar), m_button(new QPushButton),
      m_close(new QToolButton)
{
    m_progress->setFixedWidth(180);
    m_progress->setAccessibleName(tr("Progress"));
    m_close->setIcon(iconFor(Glyph::Close));
    m_close->setAutoRaise(true);
    m_close->setAccessibleName(tr("Dismiss"));
    m_close->setToolTip(tr("Dismiss"));
    connect(m_close, &QToolButton::clicked, this, &QWidget::hide);
    connect(m_button, &QPushButton::clicked, this,
            [this] { std::function<void()>{m_accept}(); }); // a copy, as it may set another

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 6, 6, 6);
    layout->addWidget(m_text->wrapped()->selectable(), 1);
    layout->addWidget(m_progress);
    layout->addWidget(m_button);
    layout->addWidget(m_close);
    hide();
}

void Banner::showMessage(theme::Tone tone, const QString &text, const QString &offer, std::function<void()> accept)
{
    m_button->setText(offer);
    m_accept = std::move(accept);
    present(tone, text, false);
}

void Banner::showProgress(const QString &text, double fraction)
{
    m_progress->setRange(0, fraction > 0 ? 100 : 0);
    m_progress->setValue(static_cast<int>(fraction * 100));
    m_button->setText(tr("Cancel"));
    m_accept = [this] { emit cancelled(); };
    present(theme::Tone::Accent, text, true);
}

void Banner::present(theme::Tone tone, const QString &text, bool inProgress)
{
    m_tone = tone;
    m_text->setText(wording::withLabels(text));
    m_progress->setVisible(inProgress);
    m_button->setVisible(bool(m_accept));
    m_close->setVisible(!inProgress);
    show();
    update();
}

void Banner::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    const QColor fill = theme::wash(palette(), m_tone);
    paint::card(painter, rect(), fill, theme::mix(fill, theme::ink(palette(), m_tone), 0.4F));
}

} // namespace mos
