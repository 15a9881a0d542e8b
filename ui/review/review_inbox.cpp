#include "ui/review/review_inbox.h"

#include "text/unicode.h"
#include "ui/common/card.h"
#include "ui/common/controls.h"
#include "ui/common/empty_state.h"
#include "ui/common/fact_dialog.h"
#include "ui/common/painting.h"
#include "ui/common/row_list.h"
#include "ui/common/stored_change.h"
#include "ui/common/wording.h"
#include "ui/facts/fact_story.h"
#include "ui/facts/fact_wording.h"

#include <QAction>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace mos {
namespace {

constexpr int maxQuestionsListed = 300;
constexpr qsizetype maxShownLength = 1200;

void paintItem(QPainter &painter, const QStyleOptionViewItem &option, const QRect &content, const Fact &fact)
{
    const Names<Doubt> kinds = {QString(), ReviewInbox::tr("Conflict"), ReviewInbox::tr("Agent disagrees"),
                                ReviewInbox::tr("Unsure"), ReviewInbox::tr("Suggestion")};
    paint::line(painter, {content.topLeft(), QSize(content.width(), option.fontMetrics.height())},
                fact.content.left(300).simplified(), option.font, option.palette.text().color());
    const QRect foot = paint::footOf(content, option);
    paint::pill(painter, foot, kinds[fact.doubt], option,
                fact.doubt >= Doubt::Unsure ? theme::Tone::Neutral : theme::Tone::Warning);
    paint::line(painter, foot, wording::moment(fact.time), theme::scaled(option.font, 0.9),
                theme::muted(option.palette), Qt::AlignRight);
}

QString questionOf(const ReviewItem &item)
{
    const Fact &fact = item.doubted.fact;
    if (fact.doubt == Doubt::Suggestion)
        return ReviewInbox::tr("Is this worth keeping? It is no fact until you accept it.");
    if (!item.rival)
        return ReviewInbox::tr("Is this true? It is not injected until you accept it.");
    if (fact.state == FactState::Held)
        return ReviewInbox::tr("These seem to disagree. The new one is not injected until you accept it.");
    if (fact.doubt == Doubt::Unsure)
        return ReviewInbox::tr("Does the new one replace the known one? Both are injected until you decide.");
    return ReviewInbox::tr("These seem to disagree. Until you decide, the older one is marked as earlier.");
}

} // namespace

class ReviewInbox::Side : public Card
{
public:
    explicit Side(const QString &heading)
        : Card(heading), m_content(new Label(Label::Style::Body)), m_origin(new Label(Label::Style::Muted)),
          m_story(new FactStory)
    {
        m_content->setFont(theme::scaled(font(), 1.25));
        column()->addWidget(m_content->wrapped()->selectable());
        column()->addWidget(m_origin->wrapped());
        column()->addSpacing(theme::gap);
        column()->addWidget(m_story);
        column()->addStretch();
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

    [[nodiscard]] FactStory *story() const { return m_story; }
    void setFact(const FactDetail &detail)
    {
        m_content->setText(abridged(detail.fact.content, maxShownLength));
        m_origin->setText(
            wording::joined({describeOrigin(detail), ReviewInbox::tr("trust %L1").arg(detail.fact.trust, 0, 'f', 2)}));
        m_story->setFact(detail);
    }

private:
    Label *m_content;
    Label *m_origin;
    FactStory *m_story;
};

ReviewInbox::ReviewInbox(Backend &backend)
    : m_backend(backend),
      m_model(new ValueListModel<ReviewItem>([](const ReviewItem &item) { return item.doubted.fact.content; }, this)),
      m_list(new RowList(m_model, tr("Waiting for review"), 2.5,
                         [this](QPainter &painter, const QStyleOptionViewItem &option, const QRect &content, int row) {
                             paintItem(painter, option, content, m_model->at(row)->doubted.fact);
                         })),
      m_question(new Label(Label::Style::Heading)), m_rival(new Side(tr("Known"))), m_doubted(new Side(tr("New"))),
      m_effect(new Label(Label::Style::Muted)), m_stack(new QStackedWidget)
{
    QAction *accept = makeAction(tr("Accept"), tr("A"), [this] { decide(ReviewDecision::Accept); });
    m_keepBoth = makeAction(tr("Keep Both"), tr("B"), [this] { decide(ReviewDecision::KeepBoth); });
    QAction *edit = makeAction(tr("Edit"), tr("E"), [this] { editCurrent(); });
    QAction *reject = makeAction(tr("Reject"), tr("R"), [this] { decide(ReviewDecision::Reject); });

    auto *buttons = new QHBoxLayout;
    for (QAction *action : {accept, m_keepBoth, edit, reject})
        buttons->addWidget(makeActionButton(action));
    buttons->addWidget(m_effect->elided(), 1);
    auto *sides = new QHBoxLayout;
    sides->addWidget(m_rival, 1);
    sides->addWidget(m_doubted, 1);
    auto *right = new QWidget;
    auto *column = new QVBoxLayout(right);
    column->setContentsMargins({});
    column->setSpacing(theme::gap + 2);
    column->addWidget(m_question->wrapped());
    column->addLayout(buttons);
    column->addLayout(sides);
    column->addStretch();

    auto *empty = new EmptyState(iconFor(Glyph::Review));
    empty->setText(tr("Nothing to review"),
                   tr("Facts that seem to disagree, and statements that may be worth keeping, wait here for you."));
    m_stack->addWidget(empty);
    m_stack->addWidget(makeSplitter("review", Qt::Horizontal, m_list, makeScrollingColumn(right), 28));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_stack);

    connect(m_list, &RowList::currentRowChanged, this, &ReviewInbox::showCurrent);
    for (const Side *side : {m_rival, m_doubted})
        connect(side->story(), &FactStory::navigate, this, &ReviewInbox::navigate);
}

// The key works anywhere in the window while the inbox is in sight.
QAction *ReviewInbox::makeAction(const QString &text, const QString &key, const std::function<void()> &run)
{
    auto *action = new QAction(QString("%1 (%2)").arg(text, key), this);
    action->setShortcut(QKeySequence(key));
    action->setAutoRepeat(false);
    m_list->addAction(action);
    connect(action, &QAction::triggered, this, run);
    return action;
}

void ReviewInbox::load()
{
    m_backend.runInOrder(
        this, [](Services &services) { return services.factBrowser().review(maxQuestionsListed).valueOr({}); },
        m_latest.wrap([this](const std::vector<ReviewItem> &items) { showItems(items); }));
}

void ReviewInbox::showItems(std::vector<ReviewItem> items)
{
    const int row = std::max(m_list->currentRow(), 0);
    const ReviewItem *current = m_model->at(row);
    const auto same = std::ranges::find_if(
        items, [&](const ReviewItem &item) { return current && item.doubted.fact.id == current->doubted.fact.id; });
    const auto next =
        static_cast<int>(same != items.end() ? same - items.begin() : std::min<qsizetype>(row, std::ssize(items) - 1));
    const bool appears = m_model->rowCount() == 0 && !items.empty();
    m_model->setValues(std::move(items));
    m_stack->setCurrentIndex(m_model->rowCount() > 0 ? 1 : 0);
    m_list->setCurrentRow(next);
    if (appears && isVisible())
        m_list->setFocus();
}

void ReviewInbox::showCurrent()
{
    const ReviewItem *item = m_model->at(m_list->currentRow());
    if (!item)
        return;
    m_question->setText(questionOf(*item));
    m_doubted->setFact(item->doubted);
    if (item->rival)
        m_rival->setFact(*item->rival);
    m_rival->setVisible(item->rival.has_value());
    m_keepBoth->setEnabled(item->rival.has_value());
    m_effect->setText(item->rival ? tr("Accepting the new one supersedes the known one.") : QString());
}

void ReviewInbox::decide(ReviewDecision decision)
{
    const int row = m_list->currentRow();
    if (!m_model->at(row))
        return;
    const qint64 id = m_model->at(row)->doubted.fact.id;
    // It goes at once, so that the next key is for the next one.
    std::vector<ReviewItem> rest = m_model->values();
    rest.erase(rest.begin() + row);
    m_latest.dropPending();
    showItems(std::move(rest));
    const Names<ReviewDecision> outcomes = {tr("Accepted fact %1"), tr("Kept fact %1 beside the other"),
                                            tr("Rejected fact %1")};
    emit change(storedChange(outcomes[decision].arg(id),
                             [id, decision](FactCurator &curator) { return curator.decide(id, decision); }));
}

void ReviewInbox::editCurrent()
{
    const ReviewItem *item = m_model->at(m_list->currentRow());
    if (!item)
        return;
    const qint64 id = item->doubted.fact.id;
    askForFact(this, tr("Edit Fact %1").arg(id), item->doubted.fact.content, [this, id](const QString &content) {
        emit change(changeToFacts(tr("Edited fact %1").arg(id), {id}, ChangeKind::Edited,
                                  [content](Fact &fact) { fact.content = content; }));
    });
}

} // namespace mos
