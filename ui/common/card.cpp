#include "ui/common/card.h"

#include "ui/common/label.h"
#include "ui/common/painting.h"

#include <QBoxLayout>

namespace mos {

Card::Card(const QString &heading, QWidget *beside) : m_column(new QVBoxLayout(this))
{
    m_column->setContentsMargins(14, 12, 14, 12);
    m_column->setSpacing(theme::gap);
    if (heading.isEmpty())
        return;
    auto *row = new QHBoxLayout;
    row->addWidget(new Label(Label::Style::Heading, heading), 1);
    if (beside)
        row->addWidget(beside);
    m_column->addLayout(row);
}

void Card::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    paint::card(painter, rect(), palette().base().color(), theme::hairline(palette()));
}

} // namespace mos
