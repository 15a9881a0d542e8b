#include "ui/review/page_change_view.h"

#include "layers/wiki/curation_service.h"
#include "ui/common/controls.h"
#include "ui/common/diff_view.h"
#include "ui/common/empty_state.h"
#include "ui/common/icons.h"
#include "ui/common/label.h"
#include "ui/common/painting.h"
#include "ui/common/row_list.h"
#include "ui/common/wording.h"

#include <QAction>
#include <QBoxLayout>
#include <QPainter>
#include <QStackedWidget>

#include <ranges>

namespace mos {

namespace {

constexpr int maxPageChangesListed = 500;

void paintChange(QPainter &painter, const QStyleOptionViewItem &option, const QRect &content, const ChangeGroup &group)
{
    const PageChange &change = group.first();
    const QColor muted = theme::muted(option.palette);
    const bool isUndone = change.state == ChangeState::Undone;
    paint::line(painter, {content.topLeft(), QSize(content.width(), option.fontMetrics.height())}, group.title(),
                option.font, isUndone ? muted : option.palette.text().color());
    const QRect foot = paint::footOf(content, option);
    const QString kind = PageChange{change.reason}.description();
    paint::pill(painter, foot, isUndone ? PageChangeView::tr("%1, undone").arg(kind) : kind, option,
                isUndone ? theme::Tone::Neutral : theme::Tone::Accent);
    paint::line(painter, foot, wording::moment(change.time), theme::scaled(option.font, 0.9), muted, Qt::AlignRight);
}

// Of many, those whose pages have changed since stay as they are.
Result<> setStates(CurationService &curation, std::vector<qint64> &ids, ChangeState state)
{
    Result<> failure;
    std::erase_if(ids, [&](qint64 id) {
        const auto done = curation.setState(id, state);
        failure = done ? failure : done;
        return !done;
    });
    return ids.empty() ? failure : Result<>();
}

} // namespace

PageChangeView::PageChangeView(Backend &backend, bool proposed)
    : m_backend(backend), m_proposed(proposed), m_model(new ValueListModel<ChangeGroup>(&ChangeGroup::title, this)),
      m_list(new RowList(m_model, proposed ? tr("Proposals") : tr("Changes to pages"), 2.5,
                         [this](QPainter &painter, const QStyleOptionViewItem &option, const QRect &content, int row) {
                             paintChange(painter, option, content, *m_model->at(row));
                         })),
      m_title(new Label(Label::Style::Heading)), m_cause(new Label(Label::Style::Muted)),
      m_pages(makeFilterBox(tr("Page"))), m_pageRow(new QWidget), m_diff(new DiffView), m_stack(new QStackedWidget)
{
    QList<QAction *> actions;
    if (proposed) {
        actions = {makeAction(tr("Accept"), tr("A"), [this] { decide(ChangeState::Applied, false); }),
                   makeAction(tr("Reject"), tr("R"), [this] { decide(ChangeState::Rejected, false); })};
    } else {
        actions << (m_toggle = makeAction(tr("Undo This"), {}, [this] {
                        decide(shownChange().state == ChangeState::Undone ? ChangeState::Applied : ChangeState::Undone,
                               false);
                    }));
    }
    actions << makeAction(tr("Show Page"), {},
                          [this] { emit navigate({.page = PageId::Wiki, .text = shownChange().file}); });
    auto *pageRow = new QHBoxLayout(m_pageRow);
    pageRow->setContentsMargins({});
    pageRow->addWidget(m_pages, 1);
    pageRow->addWidget(
        makeActionButton(makeAction(tr("Accept Only This"), {}, [this] { decide(ChangeState::Applied, true); })));
    pageRow->addWidget(
        makeActionButton(makeAction(tr("Reject Only This"), {}, [this] { decide(ChangeState::Rejected, true); })));
    connect(m_pages, &QComboBox::activated, this, &PageChangeView::showDiff);
    auto *buttons = new QHBoxLayout;
    for (QAction *action : std::as_const(actions))
        buttons->addWidget(makeActionButton(action));
    buttons->addStretch();

    auto *right = new QWidget;
    auto *column = new QVBoxLayout(right);
    column->setContentsMargins({});
    column->addWidget(m_title->elided());
    column->addWidget(m_cause->elided());
    column->addLayout(buttons);
    column->addWidget(m_pageRow);
    column->addWidget(m_diff, 1);
    auto *empty = new EmptyState(iconFor(Glyph::Wiki));
    if (proposed)
        empty->setText(tr("No proposals"),
                       tr("What the curator or an agent would change in your own text waits here for you."));
    else
        empty->setText(tr("No changes yet"),
                       tr("Whatever automation writes to the wiki is listed here, and can be undone."));
    m_stack->addWidget(empty);
    m_stack->addWidget(makeSplitter(proposed ? "proposals" : "page-changes", Qt::Horizontal, m_list, right, 30));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_stack);
    connect(m_list, &RowList::currentRowChanged, this, &PageChangeView::showCurrent);
}

QAction *PageChangeView::makeAction(const QString &text, const QString &key, const std::function<void()> &run)
{
    auto *action = new QAction(key.isEmpty() ? text : QString("%1 (%2)").arg(text, key), this);
    action->setShortcut(QKeySequence(key));
    action->setAutoRepeat(false);
    m_list->addAction(action);
    connect(action, &QAction::triggered, this, [this, run] {
        if (m_model->at(m_list->currentRow()))
            run();
    });
    return action;
}

void PageChangeView::load()
{
    m_backend.runInOrder(
        this,
        [proposed = m_proposed](Services &services) {
            return ChangeGroup::of(
                services.curation().changes(proposed, proposed ? -1 : maxPageChangesListed).valueOr({}), proposed);
        },
        m_latest.wrap([this](const std::vector<ChangeGroup> &groups) { showGroups(groups); }));
}

void PageChangeView::showGroups(std::vector<ChangeGroup> groups)
{
    const int row = m_list->currentRow();
    const auto same = std::ranges::find(groups, m_model->at(row) ? m_model->at(row)->first().id : 0,
                                        [](const ChangeGroup &group) { return group.first().id; });
    const auto next = static_cast<int>(
        same != groups.end() ? same - groups.begin() : std::min<qsizetype>(std::max(row, 0), std::ssize(groups) - 1));
    m_model->setValues(std::move(groups));
    m_stack->setCurrentIndex(m_model->rowCount() > 0 ? 1 : 0);
    m_list->setCurrentRow(next);
}

void PageChangeView::showCurrent()
{
    const ChangeGroup *group = m_model->at(m_list->currentRow());
    if (!group)
        return;
    m_title->setText(group->title());
    m_cause->setText(group->changes.size() > 1 ? PageChange{group->first().reason}.description()
                                               : group->first().description());
    if (m_toggle)
        m_toggle->setText(group->first().state == ChangeState::Undone ? tr("Redo This") : tr("Undo This"));
    QStringList files;
    for (const PageChange &each : group->changes | std::views::take(maxPageChangesListed))
        files << each.file;
    const qsizetype same = files.indexOf(m_pages->currentText());
    const int place =
        same >= 0 ? static_cast<int>(same) : std::clamp(m_pages->currentIndex(), 0, static_cast<int>(files.size()) - 1);
    m_pages->clear();
    m_pages->addItems(files);
    m_pages->setCurrentIndex(place);
    m_pageRow->setVisible(files.size() > 1);
    showDiff();
}

const PageChange &PageChangeView::shownChange() const
{
    return m_model->at(m_list->currentRow())->changes.at(static_cast<size_t>(m_pages->currentIndex()));
}

void PageChangeView::showDiff()
{
    m_backend.run(
        this, [shown = shownChange()](Services &services) { return services.curation().diffOf(shown); },
        m_latestDiff.wrap([this](const QString &diff) { m_diff->setDiff(diff); }));
}

void PageChangeView::decide(ChangeState state, bool onlyShown)
{
    const int row = m_list->currentRow();
    const ChangeGroup chosen = onlyShown ? ChangeGroup{{shownChange()}} : *m_model->at(row);
    if (m_proposed) { // it goes at once, so that the next key is for the next one
        std::vector<ChangeGroup> rest = m_model->values();
        std::erase_if(rest[static_cast<size_t>(row)].changes,
                      [&](const PageChange &each) { return !onlyShown || each.id == chosen.first().id; });
        std::erase_if(rest, [](const ChangeGroup &group) { return group.changes.empty(); });
        m_latest.dropPending();
        showGroups(std::move(rest));
    }
    const auto ids = std::make_shared<std::vector<qint64>>();
    const auto apply = [=](Services &services) {
        ids->clear();
        std::ranges::transform(chosen.changes, std::back_inserter(*ids), &PageChange::id);
        return setStates(services.curation(), *ids, state);
    };
    const Names<ChangeState> outcomes = {QString(), m_proposed ? tr("Accepted %1") : tr("Redid %1"), tr("Took back %1"),
                                         tr("Rejected %1")};
    emit change({outcomes[state].arg(tr("the change to %1").arg(chosen.title())), apply,
                 [ids, was = chosen.first().state](Services &services) {
                     std::ranges::reverse(*ids);
                     return setStates(services.curation(), *ids, was);
                 }});
}

} // namespace mos
