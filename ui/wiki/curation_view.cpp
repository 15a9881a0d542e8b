#include "ui/wiki/curation_view.h"

#include "ui/common/card.h"
#include "ui/common/controls.h"
#include "ui/common/diff_view.h"
#include "ui/common/label.h"
#include "ui/common/painting.h"
#include "ui/common/row_list.h"
#include "ui/common/wording.h"
#include "ui/wiki/curation_preview.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>

#include <ranges>

namespace mos {

namespace {

constexpr size_t maxUnreadNamed = 5;

void paintProblem(QPainter &painter, const QStyleOptionViewItem &option, const QRect &content,
                  const LintProblem &problem)
{
    paint::line(painter, {content.topLeft(), QSize(content.width(), option.fontMetrics.height())}, problem.file,
                option.font, option.palette.text().color());
    paint::line(painter, paint::footOf(content, option), problem.description(), theme::scaled(option.font, 0.9),
                theme::muted(option.palette));
}

QString statusOf(const CurationState &state)
{
    if (!state.status.isOn)
        return CurationView::tr(
            "Curation is off, so nothing is written to this vault but what you write, fix or accept. Turned on, it "
            "makes pages, an index, maps and a log, and proposes any change to your own text.");
    const QString work =
        state.hasModel ? CurationView::tr("Files in raw/, sessions and facts become pages.")
                       : CurationView::tr("Facts become pages. With a chat model, files in raw/ and sessions do too.");
    if (state.status.isRunning)
        return CurationView::tr("Curating…") + ' ' + work;
    return CurationView::tr("Curation is on.") + ' ' + work +
           (state.status.lastRun > 0
                ? ' ' + CurationView::tr("Last run: %1.").arg(wording::moment(state.status.lastRun))
                : QString());
}

} // namespace

CurationView::CurationView(Backend &backend)
    : m_backend(backend), m_status(new Label(Label::Style::Body)), m_trouble(new Label(Label::Style::Body)),
      m_switch(new QPushButton), m_run(new QPushButton(tr("Curate Now"))), m_review(new QPushButton),
      m_model(new ValueListModel<LintProblem>(
          [](const LintProblem &problem) { return problem.file + ": " + problem.description(); }, this)),
      m_list(new RowList(m_model, tr("Problems in the vault"), 2.3,
                         [this](QPainter &painter, const QStyleOptionViewItem &option, const QRect &content, int row) {
                             paintProblem(painter, option, content, *m_model->at(row));
                         })),
      m_detail(new QWidget), m_fix(new QPushButton), m_hindrance(new Label(Label::Style::Muted)), m_diff(new DiffView)
{
    m_trouble->setTone(theme::Tone::Warning);
    auto *buttons = new QHBoxLayout;
    for (QPushButton *button : {m_switch, m_run, m_review})
        buttons->addWidget(button);
    buttons->addStretch();
    auto *card = new Card(tr("Curation"));
    card->column()->addWidget(m_status->wrapped());
    card->column()->addWidget(m_trouble->wrapped()->selectable());
    card->column()->addLayout(buttons);

    auto *show = new QPushButton(tr("Show Page"));
    auto *fixRow = new QHBoxLayout;
    fixRow->addWidget(m_fix);
    fixRow->addWidget(show);
    fixRow->addStretch();
    auto *detail = new QVBoxLayout(m_detail);
    detail->setContentsMargins({});
    detail->addLayout(fixRow);
    detail->addWidget(m_hindrance->wrapped());
    detail->addWidget(m_diff, 1);
    m_detail->hide();
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(card);
    column->addWidget(makeSplitter("lint", Qt::Horizontal, m_list, m_detail, 42), 1);

    connect(m_switch, &QPushButton::clicked, this, [this] {
        if (m_isOn)
            return setCurating(false);
        auto *preview = new CurationPreviewDialog(m_backend, window());
        connect(preview, &QDialog::accepted, this, [this] { setCurating(true); });
        preview->open();
    });
    connect(m_run, &QPushButton::clicked, this, [this] {
        m_backend.runInOrder(
            this, [](Services &services) { return services.runJob(Curator::job); },
            [this](const Result<> &done) { done ? load() : emit failed(done.error().message); });
    });
    connect(m_review, &QPushButton::clicked, this, [this] { emit navigate({.page = PageId::Review, .text = "wiki"}); });
    connect(m_fix, &QPushButton::clicked, this, &CurationView::fixCurrent);
    connect(show, &QPushButton::clicked, this, [this] {
        if (const LintProblem *problem = m_model->at(m_list->currentRow()))
            emit navigate({.page = PageId::Wiki, .text = problem->file + '\n' + problem->subject});
    });
    connect(m_list, &RowList::currentRowChanged, this, &CurationView::showCurrent);
}

void CurationView::load()
{
    m_backend.runInOrder(
        this, [](Services &services) { return services.curation().state().valueOr({}); },
        m_latestState.wrap([this](const CurationState &state) { showState(state); }));
}

void CurationView::showState(const CurationState &state)
{
    m_isOn = state.status.isOn;
    m_status->setText(statusOf(state));
    QStringList troubles(wording::withLabels(state.status.error));
    for (const FileProblem &source : state.unread | std::views::take(maxUnreadNamed))
        troubles << tr("%1 gave no pages. %2").arg(source.path, source.what);
    troubles.removeAll(QString());
    m_trouble->setText(troubles.join('\n'));
    m_trouble->setVisible(!troubles.isEmpty());
    m_switch->setText(m_isOn ? tr("Turn Curation Off") : tr("Turn Curation On"));
    m_run->setEnabled(m_isOn && !state.status.isRunning);
    m_review->setText(tr("Review %Ln Proposal(s)", nullptr, static_cast<int>(state.proposals)));
    m_review->setVisible(state.proposals > 0);
    if (state.status.isRunning && m_model->rowCount() > 0)
        return; // each page that it writes would have the whole vault checked again

    m_backend.run(
        this, [](Services &services) { return services.curation().lint().valueOr({}); },
        m_latestLint.wrap([this](const std::vector<LintProblem> &problems) {
            const int row = std::max(m_list->currentRow(), 0);
            m_model->setValues(problems);
            m_list->setPlaceholder(tr("No broken links, orphans, stray tags or bad frontmatter."));
            m_list->setCurrentRow(std::min(row, m_model->rowCount() - 1));
            m_detail->setVisible(!problems.empty());
        }));
}

void CurationView::showCurrent()
{
    const LintProblem *problem = m_model->at(m_list->currentRow());
    if (!problem)
        return;
    m_fix->setText(problem->remedy().replace('&', "&&"));
    m_fix->setVisible(!problem->fixFile.isEmpty());
    m_backend.run(
        this,
        [shown = *problem](Services &services) {
            const auto fix = services.curation().planFix(shown);
            return fix ? Result(services.curation().diffOf(*fix)) : fix.error();
        },
        m_latestFix.wrap([this](const Result<QString> &diff) {
            m_diff->setDiff(diff.valueOr({}));
            m_fix->setEnabled(static_cast<bool>(diff));
            m_hindrance->setText(diff ? QString() : diff.error().message);
            m_hindrance->setVisible(!diff);
        }));
}

void CurationView::fixCurrent()
{
    const LintProblem *problem = m_model->at(m_list->currentRow());
    if (!problem)
        return;
    m_fix->setEnabled(false);
    const auto id = std::make_shared<qint64>();
    emit change({tr("Fixed %1").arg(problem->fixFile),
                 [id, chosen = *problem](Services &services) {
                     const auto made = services.curation().fix(chosen);
                     *id = made.valueOr(0);
                     return made ? Result<>() : made.error();
                 },
                 [id](Services &services) { return services.curation().setState(*id, ChangeState::Undone); }});
}

void CurationView::setCurating(bool on)
{
    m_backend.runInOrder(
        this,
        [on](Services &services) {
            const auto done = services.settings().set(setting::wikiCurate, on ? "on" : "off");
            return done && on ? services.runJob(Curator::job) : done;
        },
        [this](const Result<> &done) { done ? load() : emit failed(done.error().message); });
}

} // namespace mos
