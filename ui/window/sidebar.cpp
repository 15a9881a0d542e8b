#include "ui/window/sidebar.h"

#include "ui/common/controls.h"
#include "ui/common/painting.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QStyledItemDelegate>

namespace mos {
namespace {

class PageDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const QPalette &palette = option.palette;
        const bool selected = option.state & QStyle::State_Selected;
        const QRect area = option.rect.adjusted(theme::gap, 2, -theme::gap, -2);
        painter->save();
        if (selected || (option.state & QStyle::State_MouseOver)) {
            const QColor fill = theme::wash(palette, selected ? theme::Tone::Accent : theme::Tone::Neutral);
            const bool focused = option.state & QStyle::State_HasFocus;
            paint::card(*painter, area, fill, focused ? theme::ink(palette, theme::Tone::Accent) : fill);
        }
        const int side = option.fontMetrics.height() + 4;
        const QRect icon(area.left() + 10, area.center().y() - (side / 2) + 1, side, side);
        index.data(Qt::DecorationRole)
            .value<QIcon>()
            .paint(painter, icon, Qt::AlignCenter, selected ? QIcon::Selected : QIcon::Normal);
        paint::line(*painter, area.adjusted(side + 20, 0, 0, 0), index.data().toString(),
                    theme::scaled(option.font, 1, selected ? QFont::DemiBold : QFont::Normal), palette.text().color());
        if (const int waiting = index.data(Qt::UserRole).toInt(); waiting > 0)
            paint::line(*painter, area.adjusted(0, 0, -10, 0), waiting > 99 ? "99+" : QString::number(waiting),
                        theme::scaled(option.font, 0.9, QFont::DemiBold), theme::ink(palette, theme::Tone::Warning),
                        Qt::AlignRight);
        painter->restore();
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        return {1, option.fontMetrics.height() + 22};
    }
};

} // namespace

Sidebar::Sidebar(const QList<QAction *> &buttons, QWidget *parent) : QWidget(parent), m_pages(new QListWidget)
{
    m_pages->setAccessibleName(tr("Pages"));
    m_pages->setFrameShape(QFrame::NoFrame);
    m_pages->setItemDelegate(new PageDelegate(this));
    m_pages->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_pages->viewport()->setAttribute(Qt::WA_Hover);
    connect(m_pages, &QListWidget::currentRowChanged, this, &Sidebar::pageChosen);

    auto *row = new QHBoxLayout;
    row->setContentsMargins(theme::gap, 0, theme::gap, 0);
    row->setSpacing(2);
    for (QAction *action : buttons) {
        if (action == buttons.last())
            row->addStretch();
        row->addWidget(makeIconButton(action));
    }
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, theme::gap + 4, 1, 0);
    layout->setSpacing(theme::gap);
    layout->addLayout(row);
    layout->addWidget(m_pages, 1);
    setFixedWidth(fontMetrics().averageCharWidth() * 23);
    m_pages->setFocus();
}

void Sidebar::addPage(const QIcon &icon, const QString &title)
{
    m_pages->addItem(new QListWidgetItem(icon, title));
    const int text = QFontMetrics(theme::scaled(font(), 1, QFont::DemiBold)).horizontalAdvance(title);
    setFixedWidth(std::max(width(), text + fontMetrics().height() + 32 + (2 * theme::gap)));
}

void Sidebar::setCurrentPage(int index)
{
    const QSignalBlocker notChosen(this);
    m_pages->setCurrentRow(index);
}

void Sidebar::setWaiting(int index, int count)
{
    m_pages->item(index)->setData(Qt::UserRole, count);
    m_pages->item(index)->setData(Qt::AccessibleDescriptionRole, tr("%Ln waiting", nullptr, count));
}

void Sidebar::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.fillRect(width() - 1, 0, 1, height(), theme::hairline(palette()));
}

} // namespace mos
