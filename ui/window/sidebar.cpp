#include "ui/window/sidebar.h"

#include "ui/common/painting.h"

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
        const QRect area =
            option.rect.adjusted(theme::gap, index.row() == 0 ? theme::pageMargin - 2 : 2, -theme::gap, -2);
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
        painter->restore();
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        return {1, option.fontMetrics.height() + 22 + (index.row() == 0 ? theme::pageMargin - 4 : 0)};
    }
};

} // namespace

Sidebar::Sidebar(QWidget *parent) : QListWidget(parent)
{
    setAccessibleName(tr("Pages"));
    setFrameShape(NoFrame);
    setItemDelegate(new PageDelegate(this));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFixedWidth(fontMetrics().averageCharWidth() * 23);
    viewport()->setAttribute(Qt::WA_Hover);
}

void Sidebar::addPage(const QIcon &icon, const QString &title)
{
    addItem(new QListWidgetItem(icon, title));
}

void Sidebar::paintEvent(QPaintEvent *event)
{
    QListWidget::paintEvent(event);
    QPainter(viewport()).fillRect(viewport()->width() - 1, 0, 1, viewport()->height(), theme::hairline(palette()));
}

} // namespace mos
