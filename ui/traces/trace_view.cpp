#include "ui/traces/trace_view.h"

#include "layers/facts/fact_curator.h"
#include "text/unicode.h"
#include "ui/common/controls.h"
#include "ui/common/meter.h"
#include "ui/common/stored_change.h"
#include "ui/common/wording.h"
#include "ui/traces/lesson_changes.h"
#include "ui/traces/trace_rows.h"

#include <QBoxLayout>
#include <QPlainTextEdit>

namespace mos {

namespace {

constexpr int maxPromptLines = 4;

QPlainTextEdit *makeTextBox(const QString &name)
{
    auto *box = new QPlainTextEdit;
    box->setAccessibleName(name);
    box->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    box->setTabChangesFocus(true);
    box->setAcceptDrops(false);
    box->document()->setDocumentMargin(theme::gap);
    return box;
}

// A heading with notes to its right, over its content.
QWidget *makeSection(const QString &heading, std::initializer_list<QWidget *> notes, QWidget *content)
{
    auto *header = new QHBoxLayout;
    header->setSpacing(theme::gap);
    header->addWidget(new Label(Label::Style::Heading, heading));
    for (QWidget *note : notes) {
        if (auto *label = qobject_cast<Label *>(note)) {
            label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
            header->addWidget(label->elided(), 1);
        } else {
            header->addWidget(note);
        }
    }
    auto *section = new QWidget;
    auto *layout = new QVBoxLayout(section);
    layout->setContentsMargins({});
    layout->setSpacing(6);
    layout->addLayout(header);
    layout->addWidget(content, 1);
    return section;
}

QToolButton *makeTextButton(const QString &text)
{
    auto *button = new QToolButton;
    button->setText(text);
    return button;
}

QString explainSilence(Outcome outcome)
{
    switch (outcome) {
    case Outcome::SmallTalk:
        return TraceView::tr("Nothing: greetings, thanks and bare steering need no memory.");
    case Outcome::NothingNew:
        return TraceView::tr("Nothing: the session already has everything that is relevant.");
    case Outcome::NoRoom:
        return TraceView::tr("Nothing: what was relevant did not fit the budget or the session's cap.");
    case Outcome::Late:
        return TraceView::tr("Nothing: the answer came after the agent's deadline.");
    default:
        return TraceView::tr("Nothing: no memory was relevant enough.");
    }
}

QString timingsOf(const Trace &trace)
{
    const QHash<QString, QString> names = {{"analyze", TraceView::tr("analyze %1")},
                                           {"embed", TraceView::tr("meaning %1")},
                                           {"search", TraceView::tr("search %1")},
                                           {"select", TraceView::tr("select %1")}};
    QStringList steps;
    QString total;
    for (const auto &[step, milliseconds] : trace.timingsMs) {
        const QString number = QLocale().toString(milliseconds, 'f', 1);
        if (names.contains(step))
            steps << names[step].arg(number);
        else
            total = number;
    }
    const QHash<QString, QString> levels = {{"hybrid", TraceView::tr("by keyword and meaning")},
                                            {"dense", TraceView::tr("by meaning")},
                                            {"lexical", TraceView::tr("by keyword")},
                                            {"sqlite", TraceView::tr("by keyword, on disk")}};
    return wording::joined({levels.value(trace.searchLevel), TraceView::tr("%1 ms (%2)").arg(total, steps.join(", "))});
}

} // namespace

TraceView::TraceView(QAction *whyNot, QWidget *parent)
    : QWidget(parent), m_origin(new Label(Label::Style::Muted)), m_onlySession(makeTextButton(tr("Only This Session"))),
      m_retry(makeTextButton(tr("Try Again"))), m_prompt(makeTextBox(tr("Prompt"))),
      m_budget(new Label(Label::Style::Muted)), m_budgetMeter(new Meter), m_block(makeTextBox(tr("Injected block"))),
      m_timings(new Label(Label::Style::Muted)), m_candidates(new CandidateModel(this)),
      m_candidateList(makeCandidateList(m_candidates))
{
    m_block->setFont(theme::monospace(font()));
    auto *candidates = new QWidget;
    auto *column = new QVBoxLayout(candidates);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(makeItemBar());
    column->addWidget(m_candidateList, 1);
    QToolButton *whyNotButton = makeTextButton({});
    whyNotButton->setDefaultAction(whyNot);
    QSplitter *splitter =
        makeSplitter("trace", Qt::Vertical, makeSection(tr("Injected block"), {m_budget, m_budgetMeter}, m_block),
                     makeSection(tr("Candidates"), {m_timings, whyNotButton}, candidates), 34);
    connect(m_candidateList, &RowList::activated, this,
            [this] { emit candidateChosen(m_candidates->at(m_candidateList->currentRow())); });
    connect(m_candidateList, &RowList::currentRowChanged, this, &TraceView::showItemActions);
    connect(m_retry, &QToolButton::clicked, this, &TraceView::retryWanted);
    connect(m_onlySession, &QToolButton::clicked, this, [this] { emit sessionChosen(m_trace.session); });

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(theme::gap + 4);
    layout->addWidget(makeSection(tr("Prompt"), {m_origin->selectable(), m_retry, m_onlySession}, m_prompt));
    layout->addWidget(splitter, 1);
}

QWidget *TraceView::makeItemBar()
{
    using Offer = std::function<bool(const Candidate &, bool)>;
    const auto add = [this](const QString &text, const QString &key, const Offer &isOffered,
                            const std::function<void(const RecordText &)> &run) {
        const auto onCurrent = [this, run] {
            const Candidate &candidate = m_candidates->at(m_candidateList->currentRow());
            run({candidate.source, candidate.recordId, candidate.text});
        };
        m_itemActions.emplace_back(addKeyAction(m_candidateList, text, key, onCurrent), isOffered);
    };
    const auto teach = [this](Lesson::Kind kind) {
        return [this, kind](const RecordText &item) { emit taught(item, kind); };
    };
    const Offer wentIn = [](const Candidate &candidate, bool hasLesson) { return candidate.injected() && !hasLesson; };
    const Offer stayedOut = [](const Candidate &candidate, bool hasLesson) {
        return !candidate.injected() && !hasLesson && candidate.verdict != Verdict::OwnSession &&
               candidate.verdict != Verdict::Distrusted && candidate.verdict != Verdict::Outdated;
    };
    // Only these have trust. A page or an entry is corrected where it is kept.
    const Offer hasTrust = [](const Candidate &candidate, bool) {
        return candidate.injected() && policyOf(candidate.source).ids != RecallPolicy::Ids::Own;
    };
    add(tr("Irrelevant Here"), tr("I"), wentIn, teach(Lesson::Kind::Irrelevant));
    add(tr("Wrong"), tr("W"), wentIn, teach(Lesson::Kind::Wrong));
    add(tr("Outdated"), tr("O"), wentIn, teach(Lesson::Kind::Outdated));
    add(tr("Should Have Gone In"), tr("S"), stayedOut, teach(Lesson::Kind::Wanted));
    add(tr("Always Include"), tr("A"), stayedOut, teach(Lesson::Kind::Always));
    add(
        tr("Take Back"), tr("T"), [](const Candidate &, bool hasLesson) { return hasLesson; },
        [this](const RecordText &) {
            emit change(takingBack(m_candidates->lessonAt(m_candidateList->currentRow()).value_or(Lesson())));
        });
    add(tr("Helpful"), tr("H"), hasTrust, [this](const RecordText &item) {
        emit change(
            storedChange(tr("Marked it helpful"), [item](FactCurator &curator) { return curator.rate(item, true); }));
    });
    add(
        tr("Correct…"), tr("C"),
        [](const Candidate &candidate, bool) { return policyOf(candidate.source).ids != RecallPolicy::Ids::Own; },
        [this](const RecordText &item) { emit editWanted(item); });
    add(
        tr("Show Source"), {}, [](const Candidate &, bool) { return true; },
        [this](const RecordText &) { emit candidateChosen(m_candidates->at(m_candidateList->currentRow())); });
    m_candidateList->setContextMenuPolicy(Qt::ActionsContextMenu);
    QToolBar *bar = makeToolBar(m_candidateList->actions());
    bar->setMinimumHeight(bar->sizeHint().height()); // so that the list stays put when no button is offered
    showItemActions();
    return bar;
}

void TraceView::showItemActions()
{
    const int row = m_candidateList->currentRow();
    for (const auto &[action, isOffered] : m_itemActions)
        action->setVisible(row >= 0 && isOffered(m_candidates->at(row), m_candidates->lessonAt(row).has_value()));
}

void TraceView::showTrace(const Trace &trace, const std::map<size_t, Lesson> &lessons, qint64 currentPassageId,
                          const QString &project)
{
    m_trace = trace;
    const bool preview = trace.id == 0;
    m_onlySession->setVisible(!preview);
    m_retry->setVisible(!preview);
    const QString when = localTime(trace.time).toString("yyyy-MM-dd HH:mm:ss");
    m_origin->setText(preview
                          ? wording::joined({trace.session.isEmpty() ? tr("A try: nothing was stored or counted")
                                                                     : tr("Tried again: this is what it would get now"),
                                             project, wording::scope(trace.scope)})
                          : wording::joined({wording::agent(trace.client, trace.platform), project,
                                             tr("session %1").arg(trace.session), wording::scope(trace.scope), when}));
    m_origin->setTone(preview ? theme::Tone::Accent : theme::Tone::Neutral);
    m_prompt->setPlainText(trace.prompt);
    fitPrompt();

    const qsizetype used = codePointCount(trace.context);
    m_budget->setText(tr("%L1 of %L2 characters").arg(used).arg(trace.budget));
    m_budgetMeter->setShare(static_cast<double>(used) / std::max(trace.budget, 1));
    m_block->setPlaceholderText(explainSilence(trace.outcome));
    m_block->setPlainText(trace.context);

    m_timings->setText(timingsOf(trace));
    m_timings->setToolTip(wording::withLabels(trace.levelReason).toHtmlEscaped());
    m_candidates->setCandidates(trace.candidates, lessons);
    int current = 0;
    while (current < m_candidates->rowCount() && m_candidates->at(current).passageId != currentPassageId)
        ++current;
    m_candidateList->setCurrentRow(current < m_candidates->rowCount() ? current : 0);
    showItemActions();
    m_candidateList->setPlaceholder(trace.outcome == Outcome::SmallTalk ? tr("No search was made.")
                                                                        : tr("Nothing stored resembles this prompt."));
}

qint64 TraceView::currentPassageId() const
{
    const int row = m_candidateList->currentRow();
    return row < 0 ? 0 : m_candidates->at(row).passageId;
}

void TraceView::resizeEvent(QResizeEvent *event)
{
    QWidget::resizeEvent(event);
    fitPrompt();
}

void TraceView::fitPrompt()
{
    const QFontMetrics metrics = m_prompt->fontMetrics();
    const int padding = (2 * theme::gap) + (2 * m_prompt->frameWidth());
    const QRect room(0, 0, std::max(width() - padding, 1), 0);
    const int needed = metrics.boundingRect(room, Qt::TextWordWrap, m_prompt->toPlainText().left(1000)).height();
    const int lines = std::clamp(qRound(static_cast<double>(needed) / metrics.lineSpacing()), 1, maxPromptLines);
    m_prompt->setFixedHeight((lines * (metrics.lineSpacing() + 1)) + padding + 2);
}

} // namespace mos
