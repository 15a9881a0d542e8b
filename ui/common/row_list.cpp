#include "ui/common/row_list.h"

#include "ui/common/painting.h"

#include <QScrollBar>
#include <QStyledItemDelegate>

namespace mos {
namespace {

class RowDelegate : public QStyledItemDelegate
{
public:
    RowDelegate(double lines, RowList::PaintRow paintRow, QObject *parent)
        : QStyledItemDelegate(parent), m_lines(lines), m_paintRow(std::move(paintRow))
    {}

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        painter->save();
        painter->setClipRect(option.rect);
        m_paintRow(*painter, option, paint::rowBackground(*painter, option), index.row());
        painter->restore();
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        return {1, qRound(option.fontMetrics.height() * m_lines) + (2 * paint::rowPadding) - 4};
    }

private:
    double m_lines;
    RowList::PaintRow m_paintRow;
};

} // namespace

RowList::RowList(QAbstractItemModel *model, const QString &accessibleName, double lines, PaintRow paintRow,
                 QWidget *parent)
    : QListView(parent)
{
    QListView::setModel(model);
    setAccessibleName(accessibleName);
    setItemDelegate(new RowDelegate(lines, std::move(paintRow), this));
    setUniformItemSizes(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex &current) { emit currentRowChanged(current.row()); });
}

void RowList::setPlaceholder(const QString &text)
{
    m_placeholder = text;
    viewport()->update();
}

void RowList::paintEvent(QPaintEvent *event)
{
    QListView::paintEvent(event);
    if (model()->rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(theme::muted(palette()));
    painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, m_placeholder);
}

// Rows that arrive above the reader must not push away what is being read.
void RowList::rowsInserted(const QModelIndex &parent, int first, int last)
{
    const int scrolled = verticalScrollBar()->value();
    const int rowHeight = sizeHintForRow(0);
    QListView::rowsInserted(parent, first, last);
    if (scrolled > 0 && first * rowHeight <= scrolled) {
        executeDelayedItemsLayout();
        verticalScrollBar()->setValue(scrolled + ((last - first + 1) * rowHeight));
    }
}

} // namespace mos
