#include "ui/common/empty_state.h"

#include "ui/common/controls.h"

#include <QAction>
#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>

namespace mos {
namespace {

class IconView : public QWidget
{
public:
    explicit IconView(QIcon icon) : m_icon(std::move(icon)) { setFixedHeight(48); }

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        QPainter painter(this);
        m_icon.paint(&painter, rect(), Qt::AlignCenter, QIcon::Disabled);
    }

private:
    QIcon m_icon;
};

} // namespace

EmptyState::EmptyState(const QIcon &icon, QWidget *parent)
    : QWidget(parent), m_title(new Label(Label::Style::Heading)), m_explanation(new Label(Label::Style::Muted)),
      m_buttons(new QHBoxLayout)
{
    auto *column = new QWidget;
    column->setMaximumWidth(fontMetrics().averageCharWidth() * 70);
    auto *content = new QVBoxLayout(column);
    content->setSpacing(theme::gap);
    content->addStretch(2);
    content->addWidget(new IconView(icon));
    for (Label *label : {m_title, m_explanation}) {
        label->wrapped()->setAlignment(Qt::AlignCenter);
        content->addWidget(label);
    }
    content->addSpacing(theme::gap);
    m_buttons->addStretch();
    m_buttons->addStretch();
    content->addLayout(m_buttons);
    content->addStretch(3);

    auto *layout = new QHBoxLayout(this);
    layout->addStretch();
    layout->addWidget(column, 100);
    layout->addStretch();
}

void EmptyState::setText(const QString &title, const QString &explanation)
{
    m_title->setText(title);
    m_explanation->setText(explanation);
}

QPushButton *EmptyState::addButton(QAction *action)
{
    QPushButton *button = makeActionButton(action);
    m_buttons->insertWidget(m_buttons->count() - 1, button);
    return button;
}

} // namespace mos
