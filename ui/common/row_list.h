#pragma once

#include <QListView>

namespace mos {

// A list whose rows are all one height and are painted by a function.
class RowList : public QListView
{
    Q_OBJECT

public:
    using PaintRow = std::function<void(QPainter &, const QStyleOptionViewItem &, const QRect &content, int row)>;

    // `lines` is the height of a row's content, in lines of text.
    RowList(QAbstractItemModel *model, const QString &accessibleName, double lines, PaintRow paintRow,
            QWidget *parent = nullptr);

    // Shown while there are no rows.
    void setPlaceholder(const QString &text);

    [[nodiscard]] int currentRow() const { return currentIndex().row(); }
    void setCurrentRow(int row) { setCurrentIndex(model()->index(row, 0)); }

signals:
    void currentRowChanged(int row);

protected:
    void paintEvent(QPaintEvent *event) override;
    void rowsInserted(const QModelIndex &parent, int first, int last) override;

private:
    QString m_placeholder;
};

} // namespace mos
