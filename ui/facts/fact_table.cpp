#include "ui/facts/fact_table.h"

#include "ui/common/painting.h"
#include "ui/facts/fact_wording.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace mos {
namespace {

constexpr std::array<int, FactTableModel::ColumnCount> widths = {0, 15, 15, 14, 8, 11, 15}; // in characters
constexpr int narrowestContent = 44;

} // namespace

class FactTable::Delegate : public QStyledItemDelegate
{
public:
    Delegate(FactTableModel *model, QObject *parent) : QStyledItemDelegate(parent), m_model(model) {}

    void setTyped(const QString &typed) { m_typed = TypedWords(typed); }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const QPalette &palette = option.palette;
        painter->save();
        painter->setClipRect(option.rect);
        if (option.state & QStyle::State_Selected)
            painter->fillRect(option.rect, theme::wash(palette, theme::Tone::Accent));
        painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0),
                          theme::mix(theme::hairline(palette), palette.base().color(), 0.5F));
        if (option.state & QStyle::State_HasFocus)
            paint::card(*painter, option.rect.adjusted(1, 1, -1, -2), Qt::transparent,
                        theme::ink(palette, theme::Tone::Accent));
        if (const Fact *fact = m_model->factAt(index.row()))
            paintCell(*painter, option, *fact, index);
        painter->restore();
    }

    QWidget *createEditor(QWidget *parent, const QStyleOptionViewItem & /*option*/,
                          const QModelIndex &index) const override
    {
        if (index.column() != FactTableModel::Category) {
            auto *line = new QLineEdit(parent);
            line->setMaxLength(Fact::maxContentLength);
            return line;
        }
        auto *box = new QComboBox(parent);
        for (const QString &category : category::all)
            box->addItem(describeCategory(category), category);
        return box;
    }

    void setEditorData(QWidget *editor, const QModelIndex &index) const override
    {
        if (auto *box = qobject_cast<QComboBox *>(editor))
            box->setCurrentIndex(box->findData(index.data(Qt::EditRole)));
        else
            QStyledItemDelegate::setEditorData(editor, index);
    }

    void setModelData(QWidget *editor, QAbstractItemModel *model, const QModelIndex &index) const override
    {
        if (const auto *box = qobject_cast<QComboBox *>(editor); !box)
            QStyledItemDelegate::setModelData(editor, model, index);
        else if (box->currentIndex() >= 0)
            model->setData(index, box->currentData());
    }

private:
    void paintCell(QPainter &painter, const QStyleOptionViewItem &option, const Fact &fact,
                   const QModelIndex &index) const
    {
        const QColor muted = theme::muted(option.palette);
        const QString text = index.data().toString();
        QRect rest = option.rect.adjusted(theme::gap, 0, -theme::gap, 0);
        if (index.column() == FactTableModel::Content) {
            const QString standing = describeStanding(fact);
            const int margin = (rest.height() - option.fontMetrics.height() - 4) / 2;
            if (!standing.isEmpty())
                rest.setLeft(
                    rest.left() +
                    paint::pill(painter, rest.adjusted(0, margin, 0, -margin), standing, option, theme::Tone::Warning) +
                    theme::gap);
            return paint::markedLine(painter, rest, text, m_typed, option.font,
                                     standing.isEmpty() ? option.palette.text().color() : muted, option.palette);
        }
        const int used = paint::line(painter, rest, text, option.font, muted);
        if (index.column() == FactTableModel::Trust)
            paint::bar(
                painter,
                QRectF(rest.left() + used + theme::gap, rest.center().y() - 2, rest.width() - used - theme::gap, 6),
                fact.trust, option.palette, toneOfTrust(fact.trust));
    }

    FactTableModel *m_model;
    TypedWords m_typed;
};

FactTable::FactTable(FactTableModel *model) : m_model(model), m_delegate(new Delegate(model, this))
{
    connect(model, &QAbstractItemModel::modelAboutToBeReset, this, &FactTable::rememberPlace);
    QTableView::setModel(model);
    setAccessibleName(tr("Facts"));
    setItemDelegate(m_delegate);
    setSelectionBehavior(SelectRows);
    setEditTriggers(DoubleClicked | EditKeyPressed);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 14);

    QHeaderView *columns = horizontalHeader();
    // A header that knows the selection asks about every row each time that it is painted.
    columns->setSelectionModel(new QItemSelectionModel(model, columns));
    columns->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    columns->setSectionResizeMode(FactTableModel::Content, QHeaderView::Stretch);
    for (int column = 1; column < FactTableModel::ColumnCount; ++column)
        columns->resizeSection(column, fontMetrics().averageCharWidth() * widths[static_cast<size_t>(column)]);
    columns->setSortIndicator(FactTableModel::Date, Qt::DescendingOrder);
    columns->setSortIndicatorShown(true);
    disconnect(columns, &QHeaderView::sectionPressed, this, nullptr);
    disconnect(columns, &QHeaderView::sectionEntered, this, nullptr);
    connect(columns, &QHeaderView::sortIndicatorChanged, model, &FactTableModel::sort);

    connect(model, &QAbstractItemModel::modelReset, this, &FactTable::returnToPlace);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &FactTable::selectedFactsChanged);
}

std::vector<qint64> FactTable::selectedIds() const
{
    std::vector<qint64> ids;
    for (const QItemSelectionRange &range : selectionModel()->selection())
        ids.insert(ids.end(), m_model->ids().begin() + range.top(), m_model->ids().begin() + range.bottom() + 1);
    return ids;
}

int FactTable::rowOf(qint64 id) const
{
    const auto found = std::ranges::find(m_model->ids(), id);
    return found == m_model->ids().end() ? -1 : static_cast<int>(found - m_model->ids().begin());
}

bool FactTable::selectFact(qint64 id)
{
    const QModelIndex index = m_model->index(rowOf(id), 0);
    if (index.isValid()) {
        selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        scrollTo(index);
    }
    return index.isValid();
}

void FactTable::setTyped(const QString &typed)
{
    m_delegate->setTyped(typed);
    viewport()->update();
}

void FactTable::setPlaceholder(const QString &text)
{
    m_placeholder = text;
    viewport()->update();
}

void FactTable::rememberPlace()
{
    const auto idAt = [this](int row) { return row < 0 ? 0 : m_model->ids()[static_cast<size_t>(row)]; };
    m_selected = selectedIds();
    m_currentRow = std::max(currentIndex().row(), 0);
    m_currentColumn = std::max(currentIndex().column(), 0);
    m_currentId = idAt(currentIndex().row());
    m_topId = verticalScrollBar()->value() == 0 ? 0 : idAt(rowAt(0));
}

void FactTable::returnToPlace()
{
    constexpr qsizetype maxRanges = 500; // Qt's cost grows with their square
    const std::vector<qint64> &ids = m_model->ids();
    std::vector<bool> wasSelected(m_selected.empty() ? 0 : static_cast<size_t>(std::ranges::max(m_selected)) + 1);
    for (const qint64 id : m_selected)
        wasSelected[static_cast<size_t>(id)] = true;
    const auto isSelected = [&](qint64 id) {
        return id < std::ssize(wasSelected) && wasSelected[static_cast<size_t>(id)];
    };
    QItemSelection selection;
    for (auto first = std::ranges::find_if(ids, isSelected); first != ids.end() && selection.size() <= maxRanges;) {
        const auto end = std::find_if_not(first, ids.end(), isSelected);
        selection.select(m_model->index(static_cast<int>(first - ids.begin()), 0),
                         m_model->index(static_cast<int>(end - ids.begin()) - 1, FactTableModel::ColumnCount - 1));
        first = std::find_if(end, ids.end(), isSelected);
    }

    // If it has gone and its neighbours have not, as after a deletion, the next one takes its place.
    const int topRow = rowOf(m_topId);
    int row = rowOf(m_currentId);
    if (row < 0)
        row = m_topId == 0 || topRow >= 0 ? std::min(m_currentRow, m_model->rowCount() - 1) : 0;
    const QModelIndex current = m_model->index(row, m_currentColumn);
    const bool keepsSelection = !selection.isEmpty() && selection.size() <= maxRanges;
    selectionModel()->setCurrentIndex(current, keepsSelection
                                                   ? QItemSelectionModel::NoUpdate
                                                   : QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    if (keepsSelection)
        selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(std::max(topRow, 0));
    if (!current.isValid())
        emit selectedFactsChanged();
}

void FactTable::paintEvent(QPaintEvent *event)
{
    QTableView::paintEvent(event);
    if (m_model->rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(theme::muted(palette()));
    painter.drawText(viewport()->rect(), Qt::AlignCenter, m_placeholder);
}

// The lesser columns give way to the fact itself; the pane beside the table still shows them.
void FactTable::resizeEvent(QResizeEvent *event)
{
    int spare = (width() / fontMetrics().averageCharWidth()) - narrowestContent;
    for (const auto column : {FactTableModel::Trust, FactTableModel::Date, FactTableModel::Category,
                              FactTableModel::Uses, FactTableModel::Speaker, FactTableModel::Tags}) {
        spare -= widths[column];
        setColumnHidden(column, spare < 0 && column != FactTableModel::Trust);
    }
    QTableView::resizeEvent(event);
}

bool FactTable::edit(const QModelIndex &index, EditTrigger trigger, QEvent *event)
{
    const bool handled = index.isValid() && m_model->factAt(index.row()) && QTableView::edit(index, trigger, event);
    if (state() == EditingState)
        m_model->setFrozen(true);
    return handled;
}

void FactTable::closeEditor(QWidget *editor, QAbstractItemDelegate::EndEditHint hint)
{
    QTableView::closeEditor(editor, hint);
    m_model->setFrozen(state() == EditingState);
}

} // namespace mos
