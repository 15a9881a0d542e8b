#include "ui/traces/traces_page.h"

#include "api/services/health_service.h"
#include "api/services/hook_service.h"
#include "api/services/steering_service.h"
#include "layers/facts/fact_browser.h"
#include "layers/facts/fact_curator.h"
#include "recall/trace_log.h"
#include "ui/common/controls.h"
#include "ui/common/fact_dialog.h"
#include "ui/common/origin_filter.h"
#include "ui/common/stored_change.h"
#include "ui/common/wording.h"
#include "ui/traces/lesson_changes.h"
#include "ui/traces/lessons_view.h"
#include "ui/traces/trace_rows.h"
#include "ui/traces/why_not_dialog.h"

#include <QGridLayout>
#include <QPushButton>
#include <QStackedWidget>

namespace mos {
namespace {

// The first entry is "any"; the others follow the enumeration.
template <typename Enum>
std::optional<Enum> chosenIn(const QComboBox *box)
{
    return box->currentIndex() > 0 ? std::optional(static_cast<Enum>(box->currentIndex() - 1)) : std::nullopt;
}

} // namespace

TracesPage::TracesPage(Backend &backend, QAction *connectAgents)
    : Page(PageId::Traces, tr("Traces"), iconFor(Glyph::Traces)), m_backend(backend),
      m_model(new TraceListModel(backend, this)), m_whyNot(new QAction(tr("&Why Not This?"), this)),
      m_tabs(makeTabs(tr("View"), {tr("Prompts"), tr("Lessons")})), m_lessons(new LessonsView(backend)),
      m_tryBox(makeSearchBox(tr("Try a prompt"), tr("Try a prompt to see what an agent would be given"))),
      m_sessionBox(new QLineEdit), m_sourceBox(makeFilterBox(tr("Source"))), m_outcomeBox(makeFilterBox(tr("Outcome"))),
      m_origin(new OriginFilter),
      m_list(makeTraceList(m_model, std::bind_front(&OriginFilter::labelOfProject, m_origin))),
      m_view(new TraceView(m_whyNot)), m_empty(new EmptyState(icon())),
      m_connectButton(m_empty->addButton(connectAgents)), m_right(new QStackedWidget), m_stack(new QStackedWidget)
{
    m_tryBox->setMaxLength(1'000'000);
    auto *tryButton = new QPushButton(tr("Try"));
    header()->addWidget(m_tabs);
    header()->addWidget(m_tryBox, 1);
    header()->addWidget(tryButton);

    auto *noMatch = new EmptyState(icon());
    noMatch->setText(tr("No trace to show"), tr("None passes the filters, or none is selected."));
    m_right->addWidget(m_view);
    m_right->addWidget(noMatch);
    m_stack->addWidget(makeSplitter("traces", Qt::Horizontal, makeListColumn(), m_right, 31));
    m_stack->addWidget(m_empty);
    m_stack->addWidget(m_lessons);
    body()->addWidget(m_stack, 1);

    const auto tryTyped = [this] {
        m_tabs->setCurrentIndex(0);
        tryPrompt(m_tryBox->text());
    };
    connect(m_tabs, &QTabBar::currentChanged, this, &TracesPage::showState);
    connect(m_lessons, &LessonsView::change, this, &Page::change);
    connect(m_lessons, &LessonsView::navigate, this, &Page::navigate);
    connect(m_lessons, &LessonsView::retryWanted, this, &TracesPage::retry);
    connect(m_lessons, &LessonsView::counted, this,
            [this](int count) { retitleTab(m_tabs, 1, count > 0 ? tr("Lessons (%L1)").arg(count) : tr("Lessons")); });
    connect(m_view, &TraceView::taught, this, &TracesPage::teach);
    connect(m_view, &TraceView::retryWanted, this, [this] { retry(m_view->trace()); });
    connect(backend.events(), &CoreEvents::lessonsChanged, this, [this] {
        m_lessons->load();
        showAgain();
    });
    connect(m_tryBox, &QLineEdit::returnPressed, this, tryTyped);
    connect(tryButton, &QPushButton::clicked, this, tryTyped);
    connect(m_tryBox, &QLineEdit::textChanged, this, [this](const QString &text) {
        if (text.isEmpty() && !m_tried.isEmpty())
            closeTrace();
    });
    connect(m_list, &RowList::currentRowChanged, this, [this](int row) {
        if (row >= 0 && m_model->at(row).id != m_traceId)
            openTrace(m_model->at(row).id);
    });
    connect(m_model, &TraceListModel::rowsInserted, this,
            [this](const QModelIndex &, int first, int last) { followNewest(first, last); });
    connect(m_model, &TraceListModel::loaded, this, &TracesPage::showState);
    connect(this, &Page::visibilityChanged, this, &TracesPage::showState);
    connect(m_model, &TraceListModel::failed, this, &Page::failed);
    connect(m_view, &TraceView::candidateChosen, this, [this](const Candidate &candidate) {
        emit navigate(Location::ofRecord(candidate.source, candidate.recordId));
    });
    connect(m_view, &TraceView::change, this, &Page::change);
    connect(m_view, &TraceView::editWanted, this, &TracesPage::editItem);
    connect(m_view, &TraceView::sessionChosen, m_sessionBox, &QLineEdit::setText);
    connect(m_whyNot, &QAction::triggered, this, [this] {
        auto *dialog = new WhyNotDialog(m_backend, m_view->trace(), window());
        connect(dialog, &WhyNotDialog::taught, this, &TracesPage::teach);
        dialog->open();
    });
    for (const auto signal : {&CoreEvents::connectionsChanged, &CoreEvents::tracesWritten, &CoreEvents::factsChanged})
        connect(backend.events(), signal, this, &Page::requestRefresh);
    connect(backend.events(), &CoreEvents::forgotten, this, [this] {
        const QString tried = m_tried == m_tryBox->text() ? m_tried : QString();
        m_lessons->load();
        closeTrace(); // it may quote what has just been forgotten
        tryPrompt(tried);
    });
    m_stack->setCurrentWidget(m_empty);
    showState();
}

QWidget *TracesPage::makeListColumn()
{
    m_sessionBox->setAccessibleName(tr("Session"));
    m_sessionBox->setPlaceholderText(tr("Any session"));
    m_sessionBox->setClearButtonEnabled(true);
    m_sourceBox->addItem(tr("Any source"));
    for (const Source source : declaredSources())
        m_sourceBox->addItem(wording::source(source), static_cast<int>(source));
    m_outcomeBox->addItem(tr("Any outcome"));
    for (int outcome = 0; outcome <= static_cast<int>(Outcome::Late); ++outcome)
        m_outcomeBox->addItem(describe(static_cast<Outcome>(outcome)));
    connect(m_sessionBox, &QLineEdit::textChanged, this, &TracesPage::applyFilter);
    connect(m_origin, &OriginFilter::changed, this, &TracesPage::applyFilter);
    for (QComboBox *box : {m_sourceBox, m_outcomeBox})
        connect(box, &QComboBox::currentIndexChanged, this, &TracesPage::applyFilter);

    auto *column = new QWidget;
    auto *layout = new QGridLayout(column);
    layout->setContentsMargins({});
    layout->setSpacing(6);
    layout->addWidget(m_sessionBox, 0, 0, 1, 2);
    layout->addWidget(m_origin, 1, 0, 1, 2);
    layout->addWidget(m_sourceBox, 2, 0);
    layout->addWidget(m_outcomeBox, 2, 1);
    layout->addWidget(m_list, 3, 0, 1, 2);
    return column;
}

Location TracesPage::location() const
{
    return {PageId::Traces, m_traceId, m_view->currentPassageId(), m_tried};
}

void TracesPage::go(const Location &location)
{
    if (location.item != 0 || !location.text.isEmpty())
        m_tabs->setCurrentIndex(0);
    if (location.item != 0) {
        openTrace(location.item, location.detail);
    } else if (!location.text.isEmpty()) {
        m_tryBox->setText(location.text);
        tryPrompt(location.text, location.detail);
    }
}

void TracesPage::focusSearch()
{
    m_tryBox->setFocus();
    m_tryBox->selectAll();
}

void TracesPage::refresh()
{
    m_lessons->load();
    m_backend.run(
        this, [](Services &services) { return services.browse().origins().valueOr({}); },
        [this](const OriginFacets &facets) {
            m_origin->setFacets(facets);
            m_list->viewport()->update();
        });
    m_backend.run(
        this, [](Services &services) { return !services.status().valueOr({}).agents.empty(); },
        [this](bool connected) {
            m_connectButton->setVisible(!connected);
            m_empty->setText(
                connected ? tr("Waiting for a prompt") : tr("No traces yet"),
                connected ? tr("Tell your agent something, then ask about it in a new session. Each prompt shows up "
                               "here with what was recalled for it, and why.")
                          : tr("Once an agent is connected, each of its prompts shows up here with what was "
                               "recalled for it, and why."));
        });
}

void TracesPage::applyFilter()
{
    const QVariant source = m_sourceBox->currentData();
    const TraceFilter filter{m_sessionBox->text().trimmed(),
                             source.isValid() ? std::optional(static_cast<Source>(source.toInt())) : std::nullopt,
                             chosenIn<Outcome>(m_outcomeBox), m_origin->origin().client, m_origin->projectNames()};
    m_model->setFilter(filter);
    if (m_traceId != 0 && !filter.accepts(m_view->trace()))
        closeTrace();
}

void TracesPage::tryPrompt(const QString &prompt, qint64 passageId)
{
    if (prompt.trimmed().isEmpty())
        return;
    m_tried = prompt;
    m_traceId = 0;
    display([prompt](Services &services) { return services.hooks().recall({.scope = {}, .prompt = prompt}); },
            passageId);
}

void TracesPage::openTrace(qint64 id, qint64 passageId)
{
    m_tried.clear();
    m_traceId = id;
    display([id](Services &services) { return services.traces().find(id); }, passageId);
}

void TracesPage::retry(const Trace &trace)
{
    m_tried = trace.prompt;
    m_traceId = 0;
    display([trace](Services &services) { return services.steering().retry(trace); }, m_view->currentPassageId());
    m_tabs->setCurrentIndex(0);
}

void TracesPage::showAgain()
{
    if (m_traceId != 0)
        openTrace(m_traceId, m_view->currentPassageId());
    else if (!m_tried.isEmpty() && m_view->trace().time != 0)
        display([trace = m_view->trace()](Services &services) { return services.steering().retry(trace); },
                m_view->currentPassageId());
}

void TracesPage::teach(const RecordText &item, Lesson::Kind kind)
{
    const Trace trace = m_view->trace();
    emit change(teaching(trace, item, kind));
    retry(trace);
}

void TracesPage::display(const std::function<Result<Trace>(Services &)> &find, qint64 passageId)
{
    using Shown = std::pair<Result<Trace>, std::map<size_t, Lesson>>;
    m_backend.runInOrder(
        this,
        [find](Services &services) {
            const Result<Trace> trace = find(services);
            return Shown(trace, services.steering().lessonsAbout(trace.valueOr({})).valueOr({}));
        },
        m_latest.wrap([this, passageId](const Shown &shown) {
            if (const auto &[trace, lessons] = shown; trace) {
                m_view->showTrace(*trace, lessons, passageId, m_origin->labelOfProject(trace->project));
            } else {
                emit failed(trace.error().message);
                m_traceId = 0;
                m_tried.clear();
                m_model->reload(); // it has aged out
            }
            showState();
        }));
}

// A fact is edited as it now stands, which may be longer or newer than what the trace shows.
void TracesPage::editItem(const RecordText &item)
{
    m_backend.runInOrder(
        this,
        [item](Services &services) {
            const auto fact = services.factBrowser().detail(factIdOf(item.source, item.recordId));
            return fact ? fact->fact.content : item.text;
        },
        [this, item](const QString &text) {
            askForFact(this,
                       factIdOf(item.source, item.recordId) != 0 ? tr("Edit Fact %1").arg(item.recordId)
                                                                 : tr("Correct This with a Fact"),
                       text, [this, item](const QString &content) {
                           emit change(storedChange(tr("Corrected it"), [item, content](FactCurator &curator) {
                               return curator.correct(item, content);
                           }));
                           retry(m_view->trace());
                       });
        });
}

void TracesPage::closeTrace()
{
    m_latest.dropPending();
    m_traceId = 0;
    m_tried.clear();
    m_view->showTrace({}, {}, 0);
    showState();
}

// Whoever is looking at the newest trace goes on seeing the newest; anyone else is left where they are.
void TracesPage::followNewest(int first, int last)
{
    const bool wasNewest = m_traceId == 0 || m_model->rowOf(m_traceId) == last + 1;
    if (first == 0 && wasNewest && m_tried.isEmpty())
        m_list->setCurrentRow(0);
}

void TracesPage::showState()
{
    if (m_traceId == 0 && m_tried.isEmpty() && m_model->rowCount() > 0)
        openTrace(m_model->at(0).id);
    if (const int row = m_model->rowOf(m_traceId); row != m_list->currentRow())
        row >= 0 ? m_list->setCurrentRow(row) : m_list->selectionModel()->clear();

    const bool showing = m_traceId != 0 || !m_tried.isEmpty();
    const bool filtered = m_model->filter() != TraceFilter();
    m_whyNot->setEnabled(showing && isVisible() && m_view->trace().time != 0); // once it has been read
    m_list->setPlaceholder(filtered ? QString() : tr("Your agents' prompts will appear here."));
    if (m_tabs->currentIndex() == 1) {
        m_stack->setCurrentWidget(m_lessons);
    } else if (showing || !m_model->isLoading()) {
        m_right->setCurrentIndex(showing ? 0 : 1);
        m_stack->setCurrentIndex(showing || filtered ? 0 : 1);
    }
}

} // namespace mos
