#include "ui/traces/traces_page.h"

#include "ui/common/icons.h"
#include "ui/traces/trace_rows.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>

namespace mos {

TracesPage::TracesPage(Backend &backend, QAction *connectHermes, QWidget *parent)
    : QWidget(parent), m_backend(backend), m_model(new TraceListModel(backend, this)), m_tryBox(new QLineEdit),
      m_list(makeTraceList(m_model)), m_view(new TraceView), m_empty(new EmptyState(iconFor(Glyph::Traces))),
      m_connectButton(m_empty->addButton(connectHermes)), m_stack(new QStackedWidget)
{
    m_tryBox->setAccessibleName(tr("Try a prompt"));
    m_tryBox->setPlaceholderText(tr("Try a prompt to see what Hermes would be given"));
    m_tryBox->setClearButtonEnabled(true);
    m_tryBox->setMaxLength(1'000'000);
    m_tryBox->addAction(iconFor(Glyph::Search), QLineEdit::LeadingPosition);
    auto *tryButton = new QPushButton(tr("Try"));
    auto *header = new QHBoxLayout;
    header->addWidget(new Label(Label::Style::Title, tr("Traces")));
    header->addSpacing(2 * theme::pageMargin);
    header->addWidget(m_tryBox, 1);
    header->addWidget(tryButton);

    m_list->setPlaceholder(tr("Hermes's prompts will appear here."));
    auto *splitter = new QSplitter;
    splitter->setObjectName("tracesSplitter");
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(theme::pageMargin);
    splitter->addWidget(m_list);
    splitter->addWidget(m_view);
    splitter->setSizes({3000, 7000});
    m_stack->addWidget(splitter);
    m_stack->addWidget(m_empty);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(theme::gap + 4);
    layout->addLayout(header);
    layout->addWidget(m_stack, 1);

    connect(m_tryBox, &QLineEdit::returnPressed, this, &TracesPage::tryPrompt);
    connect(tryButton, &QPushButton::clicked, this, &TracesPage::tryPrompt);
    connect(m_tryBox, &QLineEdit::textChanged, this, [this](const QString &text) {
        if (text.isEmpty())
            endTry();
    });
    connect(m_list, &RowList::currentRowChanged, this, &TracesPage::showRow);
    connect(m_model, &TraceListModel::rowsInserted, this,
            [this](const QModelIndex &, int first, int last) { followNewest(first, last); });
    connect(m_model, &TraceListModel::loaded, this, &TracesPage::updateEmptyState);
    connect(m_model, &TraceListModel::failed, this, &TracesPage::failed);
    connect(backend.events(), &CoreEvents::connectionsChanged, this, &TracesPage::checkConnection);
    connect(backend.events(), &CoreEvents::forgotten, this, [this] {
        m_view->showTrace({}); // it may quote what has just been forgotten
        if (m_trying)
            tryPrompt();
    });
    m_stack->setCurrentWidget(m_empty);
    checkConnection();
}

void TracesPage::focusTryBox()
{
    m_tryBox->setFocus();
    m_tryBox->selectAll();
}

void TracesPage::tryPrompt()
{
    const QString prompt = m_tryBox->text();
    if (prompt.trimmed().isEmpty())
        return;
    m_trying = true;
    m_list->selectionModel()->clear();
    m_backend.run(
        this, [prompt](Services &services) { return services.hooks().recall({.scope = {}, .prompt = prompt}); },
        m_latest.wrap([this](const Result<Trace> &trace) { display(trace); }));
}

void TracesPage::endTry()
{
    if (!std::exchange(m_trying, false))
        return;
    m_latest.dropPending();
    m_list->setCurrentRow(0);
    updateEmptyState();
}

void TracesPage::showRow(int row)
{
    if (row < 0)
        return;
    m_trying = false;
    m_backend.run(
        this, [id = m_model->at(row).id](Services &services) { return services.traces().find(id); },
        m_latest.wrap([this](const Result<Trace> &trace) { display(trace); }));
}

void TracesPage::display(const Result<Trace> &trace)
{
    if (trace)
        m_view->showTrace(*trace);
    else
        emit failed(trace.error().message);
    updateEmptyState();
}

// Whoever is looking at the newest trace goes on seeing the newest; anyone else is left where they are.
void TracesPage::followNewest(int first, int last)
{
    const int current = m_list->currentRow();
    if (!m_trying && first == 0 && (current < 0 || current == last + 1))
        m_list->setCurrentRow(0);
}

void TracesPage::updateEmptyState()
{
    if (!m_model->isLoading())
        m_stack->setCurrentIndex(m_model->rowCount() == 0 && !m_trying ? 1 : 0);
}

void TracesPage::checkConnection()
{
    m_backend.run(
        this, [](Services &services) { return !services.hermes().connectedHomes().valueOr({}).empty(); },
        [this](bool connected) {
            m_connectButton->setVisible(!connected);
            m_empty->setText(connected ? tr("Waiting for Hermes") : tr("No traces yet"),
                             connected
                                 ? tr("Tell Hermes something, then ask about it in a new session. Each prompt shows up "
                                      "here with what was recalled for it, and why.")
                                 : tr("Once Hermes is connected, each of its prompts shows up here with what was "
                                      "recalled for it, and why."));
        });
}

} // namespace mos
