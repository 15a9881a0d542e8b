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
        QRect rest = area.adjusted(side + 20, 0, -10, 0);
        if (const int waiting = index.data(Qt::UserRole).toInt(); waiting > 0)
            rest.setRight(rest.right() - theme::gap -
                          paint::line(*painter, rest, waiting > 99 ? "99+" : QString::number(waiting),
                                      theme::scaled(option.font, 0.9, QFont::DemiBold),
                                      theme::ink(palette, theme::Tone::Warning), Qt::AlignRight));
        paint::line(*painter, rest, index.data().toString(),
                    theme::scaled(option.font, 1, selected ? QFont::DemiBold : QFont::Normal), palette.text().color());
        painter->restore();
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        return {1, option.fontMetrics.height() + 20};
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
    connect(m_pages, &QListWidget::currentItemChanged, this,
            [this](QListWidgetItem *item) { emit pageChosen(m_items.key(item)); });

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

void Sidebar::insertPage(int row, int id, const QIcon &icon, const QString &title)
{
    m_pages->insertItem(row, m_items[id] = new QListWidgetItem(icon, title));
    const int text = QFontMetrics(theme::scaled(font(), 1, QFont::DemiBold)).horizontalAdvance(title);
    setFixedWidth(std::max(width(), text + fontMetrics().height() + 44 + (2 * theme::gap)));
}

void Sidebar::setCurrentPage(int id)
{
    const QSignalBlocker notChosen(this);
    m_pages->setCurrentItem(m_items[id]);
}

void Sidebar::setWaiting(int id, int count)
{
    m_items[id]->setData(Qt::UserRole, count);
    m_items[id]->setData(Qt::AccessibleDescriptionRole, tr("%Ln waiting", nullptr, count));
}

void Sidebar::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.fillRect(width() - 1, 0, 1, height(), theme::hairline(palette()));
}

} // namespace mos
