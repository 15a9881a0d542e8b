#include "ui/about/suggestion_list.h"

#include "ui/common/controls.h"
#include "ui/common/label.h"
#include "ui/common/painting.h"
#include "ui/common/row_list.h"
#include "ui/common/stored_change.h"
#include "ui/facts/fact_wording.h"

#include <QAction>
#include <QBoxLayout>

namespace mos {

SuggestionList::SuggestionList()
    : m_model(new ValueListModel<FactDetail>([](const FactDetail &detail) { return detail.fact.content; }, this)),
      m_list(new RowList(m_model, tr("Suggestions"), 2.3,
                         [this](QPainter &painter, const QStyleOptionViewItem &option, const QRect &content, int row) {
                             const FactDetail &detail = *m_model->at(row);
                             paint::line(painter,
                                         {content.topLeft(), QSize(content.width(), option.fontMetrics.height())},
                                         detail.fact.content.left(400).simplified(), option.font,
                                         option.palette.text().color());
                             paint::line(painter, paint::footOf(content, option), describeOrigin(detail),
                                         theme::scaled(option.font, 0.9), theme::muted(option.palette));
                         }))
{
    m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_list->setPlaceholder(
        tr("Nothing is suggested. Statements from your conversations that may be worth keeping wait here."));
    addKeyAction(m_list, tr("Accept (A)"), tr("A"), [this] { decide(ReviewDecision::Accept); });
    addKeyAction(m_list, tr("Reject (R)"), tr("R"), [this] { decide(ReviewDecision::Reject); });
    addKeyAction(m_list, tr("Select All"), {}, [this] { m_list->selectAll(); });
    addKeyAction(m_list, tr("Show Source"), tr("S"), [this] {
        if (const FactDetail *detail = m_model->at(m_list->currentRow()); detail && !detail->sources.empty())
            emit navigate(Location::ofRecord(sessionSource, detail->sources.back().messageId));
    });
    auto *head = new QHBoxLayout;
    head->addWidget(makeToolBar(m_list->actions()));
    head->addWidget(
        (new Label(Label::Style::Muted, tr("Shift and the arrow keys select several, and Ctrl+A all.")))->elided(), 1);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addLayout(head);
    column->addWidget(m_list, 1);
    setFocusProxy(m_list);
}

void SuggestionList::setSuggestions(std::vector<FactDetail> suggestions)
{
    const auto idOf = [](const FactDetail &detail) { return detail.fact.id; };
    if (!std::ranges::equal(suggestions, m_model->values(), {}, idOf, idOf)) { // else the selection stays
        const int row = std::max(m_list->currentRow(), 0);
        m_model->setValues(std::move(suggestions));
        m_list->setCurrentRow(std::min(row, m_model->rowCount() - 1));
    }
    for (QAction *action : m_list->actions())
        action->setEnabled(m_model->rowCount() > 0);
}

void SuggestionList::decide(ReviewDecision decision)
{
    std::vector<qint64> ids;
    std::vector<FactDetail> rest;
    int first = -1;
    for (int row = 0; row < m_model->rowCount(); ++row) {
        const bool isChosen = m_list->selectionModel()->isSelected(m_model->index(row));
        isChosen ? ids.push_back(m_model->at(row)->fact.id) : rest.push_back(*m_model->at(row));
        first = first < 0 && isChosen ? row : first;
    }
    if (ids.empty())
        return;
    m_list->setCurrentRow(first);
    setSuggestions(std::move(rest)); // at once, so that the next key is for the next one
    const auto count = static_cast<int>(ids.size());
    emit change(storedChange(decision == ReviewDecision::Accept ? tr("Accepted %Ln suggestion(s)", nullptr, count)
                                                                : tr("Rejected %Ln suggestion(s)", nullptr, count),
                             [ids, decision](FactCurator &curator) { return curator.decide(ids, decision); }));
}

} // namespace mos
