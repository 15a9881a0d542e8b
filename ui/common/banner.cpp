#include "ui/common/banner.h"

#include "ui/common/icons.h"
#include "ui/common/painting.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

namespace mos {

Banner::Banner(QWidget *parent)
    : QWidget(parent), m_text(new Label(Label::Style::Body)), m_progress(new QProgressBar),
      m_cancel(new QPushButton(tr("Cancel"))), m_close(new QToolButton)
{
    m_progress->setFixedWidth(180);
    m_progress->setAccessibleName(tr("Progress"));
    m_close->setIcon(iconFor(Glyph::Close));
    m_close->setAutoRaise(true);
    m_close->setAccessibleName(tr("Dismiss"));
    m_close->setToolTip(tr("Dismiss"));
    connect(m_close, &QToolButton::clicked, this, &QWidget::hide);
    connect(m_cancel, &QPushButton::clicked, this, &Banner::cancelled);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 6, 6, 6);
    layout->addWidget(m_text->wrapped()->selectable(), 1);
    layout->addWidget(m_progress);
    layout->addWidget(m_cancel);
    layout->addWidget(m_close, 0, Qt::AlignTop);
    hide();
}

void Banner::showMessage(theme::Tone tone, const QString &text)
{
    present(tone, text, false);
}

void Banner::showProgress(const QString &text, double fraction)
{
    m_progress->setRange(0, fraction > 0 ? 100 : 0);
    m_progress->setValue(static_cast<int>(fraction * 100));
    present(theme::Tone::Accent, text, true);
}

void Banner::present(theme::Tone tone, const QString &text, bool inProgress)
{
    m_tone = tone;
    m_text->setText(text);
    m_progress->setVisible(inProgress);
    m_cancel->setVisible(inProgress);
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
