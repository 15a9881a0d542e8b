#include "ui/sessions/conversation_view.h"

#include <QApplication>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

#include <numeric>

namespace mos {
namespace {

constexpr int spareRows = 12; // kept on each side, with whatever is selected in them
constexpr int endPadding = 10;

} // namespace

ConversationView::ConversationView(ConversationModel *model, QWidget *parent)
    : QAbstractScrollArea(parent), m_model(model)
{
    setAccessibleName(tr("Conversation"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(
        Qt::ScrollBarAlwaysOn); // one that came and went would change the width, and so the need for it
    connect(model, &QAbstractItemModel::modelAboutToBeReset, this, &ConversationView::rememberPlace);
    connect(model, &QAbstractItemModel::modelReset, this, &ConversationView::restorePlace);
    connect(model, &QAbstractItemModel::rowsInserted, this, [this](const QModelIndex &, int first) {
        const bool follows = showsEnd();
        guessNewHeights();
        follows ? scrollToEnd() : arrange();
        if (follows && m_top >= first) { // a long turn is read from its start
            std::tie(m_top, m_offset) = std::pair(first, 0);
            arrange();
        }
    });
}

void ConversationView::rememberPlace()
{
    m_topBeforeReset = m_top < m_model->rowCount() ? std::pair(m_model->at(m_top).messageId, m_model->at(m_top).part)
                                                   : std::pair(qint64(0), 0);
    while (!m_widgets.empty())
        dropWidget(m_widgets.begin()->first);
    m_heights.clear();
}

void ConversationView::restorePlace()
{
    const int row = m_model->rowOf(m_topBeforeReset.first, m_topBeforeReset.second);
    m_top = row >= 0 ? row : std::clamp(m_top, 0, std::max(m_model->rowCount() - 1, 0));
    m_offset = row >= 0 ? m_offset : 0;
    guessNewHeights();
    if (row >= 0)
        arrange();
    else // perhaps another session, in which the caller is about to choose a place
        QMetaObject::invokeMethod(this, &ConversationView::arrange, Qt::QueuedConnection);
}

void ConversationView::guessNewHeights()
{
    const int lineHeight = fontMetrics().height();
    for (auto row = static_cast<int>(m_heights.size()); row < m_model->rowCount(); ++row) {
        const ConversationRow &each = m_model->at(row);
        m_heights.push_back(lineHeight * (each.isTools() ? 2 : 4 + static_cast<int>(each.markdown.size() / 80)));
    }
}

MessageWidget *ConversationView::widgetFor(int row)
{
    MessageWidget *&widget = m_widgets[row];
    if (widget)
        return widget;
    const qint64 id = m_model->at(row).messageId;
    MessageWidget *made = widget = new MessageWidget(m_model->at(row), m_expanded.contains(id), viewport());
    decorate(row, *made);
    connect(made, &MessageWidget::traceRequested, this, &ConversationView::traceRequested);
    connect(made, &MessageWidget::itemRequested, this, &ConversationView::itemRequested);
    connect(made, &MessageWidget::menuRequested, this,
            [this, row, made](const QPoint &position) { emit menuRequested(row, made->selectedText(), position); });
    connect(made, &MessageWidget::expansionToggled, this, [this, row, id](bool expanded) {
        expanded ? void(m_expanded.insert(id)) : void(m_expanded.remove(id));
        dropWidget(row);
        arrange();
    });
    return made;
}

void ConversationView::decorate(int row, MessageWidget &widget) const
{
    const bool singledOut = m_model->at(row).messageId == m_singledOut;
    widget.setSingledOut(singledOut);
    widget.mark(m_typed, singledOut && row == m_currentMark.first ? m_currentMark.second : -1);
}

void ConversationView::dropWidget(int row)
{
    const auto node = m_widgets.extract(row);
    if (node.empty())
        return;
    if (node.mapped()->isAncestorOf(QApplication::focusWidget()))
        setFocus();
    node.mapped()->hide();
    node.mapped()->deleteLater();
}

int ConversationView::measure(int row)
{
    return m_heights[static_cast<size_t>(row)] = widgetFor(row)->arrange(viewport()->width());
}

// Makes the offset fall within the top row, and leaves no gap after the last row unless the whole conversation fits.
void ConversationView::settlePlace()
{
    const auto normalise = [this] {
        while (m_offset < 0 && m_top > 0)
            m_offset += measure(--m_top);
        while (m_top + 1 < m_model->rowCount() && m_offset >= measure(m_top))
            m_offset -= measure(m_top++);
        m_offset = std::max(m_offset, 0);
    };
    normalise();
    int bottom = endPadding - m_offset;
    for (int row = m_top; row < m_model->rowCount() && bottom < viewport()->height() + endPadding; ++row)
        bottom += measure(row);
    m_offset -= std::max(viewport()->height() - bottom, 0);
    normalise();
}

void ConversationView::arrange()
{
    settlePlace();
    int end = m_top;
    for (int y = -m_offset; end < m_model->rowCount() && y < viewport()->height(); ++end) {
        const int height = measure(end);
        widgetFor(end)->setGeometry(0, y, viewport()->width(), height);
        widgetFor(end)->show();
        y += height;
    }
    for (auto next = m_widgets.begin(); next != m_widgets.end();) {
        const auto [row, widget] = *next++;
        if (row < m_top - spareRows || row >= end + spareRows)
            dropWidget(row);
        else if (row < m_top || row >= end)
            widget->move(0, -widget->height() - 1); // not hidden, which would pass the focus on
    }
    updateScrollBar();
    emit scrolled();
}

void ConversationView::updateScrollBar()
{
    const QScopedValueRollback setting(m_settingScrollBar, true);
    const int above = std::accumulate(m_heights.begin(), m_heights.begin() + m_top, 0);
    const int total = std::accumulate(m_heights.begin() + m_top, m_heights.end(), above) + endPadding;
    QScrollBar *bar = verticalScrollBar();
    bar->setSingleStep(fontMetrics().height() * 3 / 2);
    bar->setPageStep(viewport()->height());
    if (bar->isSliderDown())
        return; // the handle must stay under the pointer
    bar->setRange(0, std::max(total - viewport()->height(), 0));
    bar->setValue(above + m_offset);
}

void ConversationView::scrollContentsBy(int /*dx*/, int dy)
{
    if (m_settingScrollBar || m_heights.empty())
        return;
    const QScrollBar *bar = verticalScrollBar();
    if (bar->value() == bar->maximum())
        return scrollToEnd();
    if (bar->value() == 0)
        return scrollToStart();
    if (std::abs(dy) <= viewport()->height()) {
        m_offset -= dy;
    } else { // a jump goes by the guesses, without making the widgets on the way
        m_offset = bar->value();
        for (m_top = 0; m_top + 1 < m_model->rowCount() && m_offset >= m_heights[static_cast<size_t>(m_top)]; ++m_top)
            m_offset -= m_heights[static_cast<size_t>(m_top)];
    }
    arrange();
}

void ConversationView::scrollToStart()
{
    m_top = m_offset = 0;
    arrange();
}

void ConversationView::scrollToEnd()
{
    m_top = std::max(m_model->rowCount() - 1, 0);
    m_offset = m_heights.empty() ? 0 : measure(m_top);
    arrange();
}

int ConversationView::rowBeingRead() const
{
    int row = m_top;
    for (int y = -m_offset; row + 1 < std::ssize(m_heights); ++row) {
        y += m_heights[static_cast<size_t>(row)];
        if (y > viewport()->height() / 3)
            break;
    }
    return row;
}

bool ConversationView::showsEnd() const
{
    return verticalScrollBar()->value() >= verticalScrollBar()->maximum() - endPadding;
}

void ConversationView::reveal(int row, int mark)
{
    if (row < 0 || row >= m_model->rowCount())
        return;
    m_singledOut = m_model->at(row).messageId;
    m_currentMark = {row, mark};
    if (m_model->at(row).isTools() && !m_expanded.contains(m_singledOut)) {
        m_expanded.insert(m_singledOut);
        dropWidget(row);
    }
    setTyped(m_typed);
    measure(row);
    m_top = row;
    m_offset = widgetFor(row)->topOfCurrentMark() - (viewport()->height() / 3);
    arrange();
}

void ConversationView::setTyped(const TypedWords &typed)
{
    m_typed = typed;
    for (const auto &[row, widget] : m_widgets)
        decorate(row, *widget);
}

void ConversationView::resizeEvent(QResizeEvent *event)
{
    QAbstractScrollArea::resizeEvent(event);
    m_top > 0 && showsEnd() ? scrollToEnd() : arrange();
}

void ConversationView::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Home)
        scrollToStart();
    else if (event->key() == Qt::Key_End)
        scrollToEnd();
    else
        QAbstractScrollArea::keyPressEvent(event);
}

} // namespace mos
