#include "ui/review/change_list.h"

#include "layers/facts/fact_curator.h"
#include "ui/common/label.h"
#include "ui/common/painting.h"
#include "ui/common/row_list.h"
#include "ui/common/wording.h"

#include <QPushButton>
#include <QScrollBar>
#include <QVBoxLayout>

namespace mos {
namespace {

constexpr int maxListed = 500;

QString subjectOf(const ChangeSummary &change)
{
    const QString text = change.text.left(300).simplified();
    return change.records > 1
               ? ChangeList::tr("%1, and %Ln more", nullptr, static_cast<int>(change.records - 1)).arg(text)
               : text;
}

void paintChange(QPainter &painter, const QStyleOptionViewItem &option, const QRect &content,
                 const ChangeSummary &change)
{
    const Names<ChangeKind> kinds = {
        ChangeList::tr("Added"),      ChangeList::tr("Edited"),    ChangeList::tr("Deleted"),
        ChangeList::tr("Restored"),   ChangeList::tr("Rated"),     ChangeList::tr("Reviewed"),
        ChangeList::tr("Superseded"), ChangeList::tr("Merged"),    ChangeList::tr("Split"),
        ChangeList::tr("Archived"),   ChangeList::tr("Reflected"), ChangeList::tr("Learned from history again")};
    const Names<Actor> actors = {ChangeList::tr("by you"), ChangeList::tr("by the agent"),
                                 ChangeList::tr("automatically"), ChangeList::tr("by upkeep")};
    const ChangeEntry &entry = change.entry;
    const QFont small = theme::scaled(option.font, 0.9);
    const QColor muted = theme::muted(option.palette);
    paint::line(painter, {content.topLeft(), QSize(content.width(), option.fontMetrics.height())}, subjectOf(change),
                option.font, entry.undone ? muted : option.palette.text().color());
    QRect foot = paint::footOf(content, option);
    const auto tone = entry.actor == Actor::Owner || entry.undone ? theme::Tone::Neutral : theme::Tone::Accent;
    foot.setLeft(foot.left() +
                 paint::pill(painter, foot,
                             entry.undone ? ChangeList::tr("%1, undone").arg(kinds[entry.kind]) : kinds[entry.kind],
                             option, tone) +
                 theme::gap);
    foot.setRight(foot.right() - paint::line(painter, foot, wording::moment(entry.time), small, muted, Qt::AlignRight) -
                  theme::gap);
    paint::line(painter, foot, wording::joined({actors[entry.actor], change.cause.left(300).simplified()}), small,
                muted);
}

} // namespace

ChangeList::ChangeList(Backend &backend)
    : m_backend(backend), m_model(new ValueListModel<ChangeSummary>(subjectOf, this)),
      m_list(new RowList(m_model, tr("Changes"), 2.5,
                         [this](QPainter &painter, const QStyleOptionViewItem &option, const QRect &content, int row) {
                             paintChange(painter, option, content, *m_model->at(row));
                         })),
      m_show(new QPushButton(tr("Show Fact"))), m_undo(new QPushButton)
{
    m_list->setPlaceholder(tr("Nothing has been changed yet."));
    auto *row = new QHBoxLayout;
    row->addWidget(
        (new Label(Label::Style::Muted, tr("What was done to the memory, by you, the agent, learning or upkeep.")))
            ->elided(),
        1);
    row->addWidget(m_show);
    row->addWidget(m_undo);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(row);
    column->addWidget(m_list, 1);

    const auto showFact = [this] {
        if (const ChangeSummary *current = m_model->at(m_list->currentRow()); current && current->factId != 0)
            emit navigate(Location::ofRecord(factSource, current->factId));
    };
    connect(m_list, &RowList::currentRowChanged, this, &ChangeList::showButtons);
    connect(m_list, &RowList::activated, this, showFact);
    connect(m_show, &QPushButton::clicked, this, showFact);
    connect(m_undo, &QPushButton::clicked, this, &ChangeList::toggleCurrent);
    showButtons();
}

void ChangeList::load()
{
    m_backend.runInOrder(
        this, [](Services &services) { return services.factBrowser().changes(maxListed).valueOr({}); },
        m_latest.wrap([this](const std::vector<ChangeSummary> &changes) {
            const ChangeSummary *current = m_model->at(m_list->currentRow());
            const auto same = std::ranges::find_if(
                changes, [&](const ChangeSummary &each) { return current && each.entry.id == current->entry.id; });
            const int scrolled = m_list->verticalScrollBar()->value();
            m_model->setValues(changes);
            m_list->setCurrentRow(same == changes.end() ? 0 : static_cast<int>(same - changes.begin()));
            m_list->verticalScrollBar()->setValue(scrolled);
            showButtons();
        }));
}

void ChangeList::showButtons()
{
    const ChangeSummary *current = m_model->at(m_list->currentRow());
    m_show->setEnabled(current && current->factId != 0);
    m_undo->setEnabled(current != nullptr);
    m_undo->setText(current && current->entry.undone ? tr("Redo This") : tr("Undo This"));
}

void ChangeList::toggleCurrent()
{
    const ChangeEntry entry = m_model->at(m_list->currentRow())->entry;
    const auto setting = [id = entry.id](bool undone) {
        return [=](Services &services) { return services.curator().setUndone(id, undone); };
    };
    emit change({entry.undone ? tr("Made the change again") : tr("Took the change back"), setting(!entry.undone),
                 setting(entry.undone)});
}

} // namespace mos
