#include "ui/sessions/sessions_page.h"

#include "ui/common/controls.h"
#include "ui/sessions/session_rows.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QStackedWidget>

namespace mos {

SessionsPage::SessionsPage(Backend &backend, const QList<QAction *> &firstSteps)
    : Page(PageId::Sessions, tr("Sessions"), iconFor(Glyph::Sessions)), m_backend(backend),
      m_model(new SessionListModel(backend, this)),
      m_searchBox(makeSearchBox(tr("Search sessions"), tr("Search conversations"))),
      m_hitCount(new Label(Label::Style::Muted)), m_nextHit(new QAction(iconFor(Glyph::Down), tr("&Next Hit"), this)),
      m_previousHit(new QAction(iconFor(Glyph::Up), tr("&Previous Hit"), this)), m_filters(new SessionFilterBar),
      m_list(makeSessionList(m_model)), m_pane(new ConversationPane(backend)), m_noSelection(new EmptyState(icon())),
      m_right(new QStackedWidget), m_stack(new QStackedWidget)
{
    m_nextHit->setShortcuts({Qt::Key_F3, QKeySequence(tr("Ctrl+G"))});
    m_previousHit->setShortcuts({Qt::SHIFT | Qt::Key_F3, QKeySequence(tr("Ctrl+Shift+G"))});
    m_hitCount->setMinimumWidth(fontMetrics().averageCharWidth() * 11);
    m_hitCount->setAlignment(Qt::AlignCenter);
    header()->addWidget(m_searchBox, 1);
    header()->addWidget(m_hitCount);
    header()->addWidget(makeIconButton(m_previousHit));
    header()->addWidget(makeIconButton(m_nextHit));

    auto *left = new QWidget;
    auto *column = new QVBoxLayout(left);
    column->setContentsMargins({});
    column->setSpacing(theme::gap);
    column->addWidget(m_filters);
    column->addWidget(m_list, 1);
    auto *showAll = new QAction(tr("Show All Sessions"), this);
    m_noSelection->addButton(showAll);
    m_right->addWidget(m_pane);
    m_right->addWidget(m_noSelection);

    auto *empty = new EmptyState(icon());
    empty->setText(tr("No conversations yet"),
                   tr("Connect an agent and they appear here as they happen, or import the ones that it already has."));
    for (QAction *action : firstSteps)
        empty->addButton(action);
    m_stack->addWidget(makeSplitter("sessions", Qt::Horizontal, left, m_right, 31));
    m_stack->addWidget(empty);
    body()->addWidget(m_stack, 1);

    steerListFrom(m_searchBox, m_list);
    connect(m_searchBox, &QLineEdit::textChanged, this, &SessionsPage::applyQuery);
    connect(m_searchBox, &QLineEdit::returnPressed, m_nextHit, &QAction::trigger);
    connect(m_filters, &SessionFilterBar::changed, this, &SessionsPage::applyQuery);
    connect(showAll, &QAction::triggered, this, [this] {
        m_searchBox->clear();
        m_filters->showEverything();
    });
    connect(m_nextHit, &QAction::triggered, this, [this] { stepHit(1); });
    connect(m_previousHit, &QAction::triggered, this, [this] { stepHit(-1); });
    connect(m_list, &RowList::currentRowChanged, this, [this](int row) {
        if (row >= 0 && !m_model->isChanging() && m_model->at(row).session.id != m_pane->sessionId())
            m_pane->open(m_model->at(row).session.id);
    });
    m_followSearchSoon.setSingleShot(true);
    m_followSearchSoon.setInterval(120);
    connect(m_model, &SessionListModel::replaced, &m_followSearchSoon, qOverload<>(&QTimer::start));
    connect(&m_followSearchSoon, &QTimer::timeout, this, &SessionsPage::followSearch);
    connect(m_model, &SessionListModel::updated, this, &SessionsPage::showState);
    connect(m_model, &SessionListModel::failed, this, &Page::failed);
    connect(m_pane, &ConversationPane::stateChanged, this, &SessionsPage::showState);
    connect(m_pane, &ConversationPane::navigate, this, &Page::navigate);
    connect(m_pane, &ConversationPane::change, this, &Page::change);
    connect(m_pane, &ConversationPane::informed, this, &Page::informed);
    connect(m_pane, &ConversationPane::failed, this, &Page::failed);
    connect(backend.events(), &CoreEvents::sessionsChanged, this, &Page::requestRefresh);
    connect(backend.events(), &CoreEvents::forgotten, this,
            [this] { // even while hidden, so that it never shows again
                m_model->dropFarRows();
                refresh();
            });
    connect(this, &Page::visibilityChanged, this, &SessionsPage::showState);
    showState();
}

Location SessionsPage::location() const
{
    return {PageId::Sessions, m_pane->sessionId(), m_pane->messageInSight()};
}

void SessionsPage::go(const Location &location)
{
    m_latestLocation.dropPending();
    if (location.item != 0 || location.detail != 0)
        m_followSearchSoon.stop();
    m_awaitsLocation = location.item == 0 && location.detail != 0;
    if (location.item != 0)
        m_pane->open(location.item, location.detail);
    if (!m_awaitsLocation)
        return;
    m_backend.run(
        this, [id = location.detail](Services &services) { return services.browse().sessionOfMessage(id); },
        m_latestLocation.wrap([this, id = location.detail](const Result<qint64> &sessionId) {
            m_awaitsLocation = false;
            if (sessionId)
                m_pane->open(*sessionId, id);
            else
                emit failed(sessionId.error().message);
        }));
}

void SessionsPage::focusSearch()
{
    m_searchBox->setFocus();
    m_searchBox->selectAll();
}

void SessionsPage::refresh()
{
    m_model->refresh();
    m_pane->refresh();
    m_backend.run(
        this, [](Services &services) { return services.browse().facets().valueOr({}); },
        [this](const SessionFacets &facets) {
            m_filters->setFacets(facets);
            m_hasSessions = facets.hasSessions;
            showState();
        });
}

void SessionsPage::applyQuery()
{
    m_model->setQuery(m_filters->filter(), m_searchBox->text());
    m_followSearchSoon.stop();
}

// A new search keeps the open session if it is among the results.
void SessionsPage::followSearch()
{
    m_followSearchSoon.stop();
    m_pane->find(m_searchBox->text());
    const bool narrowed = !m_searchBox->text().isEmpty() || !m_filters->isDefault();
    if (narrowed && m_model->rowOf(m_pane->sessionId()) < 0)
        m_pane->open(m_model->rowCount() > 0 ? m_model->at(0).session.id : 0);
}

void SessionsPage::showState()
{
    if (m_pane->sessionId() == 0 && m_model->rowCount() > 0 && !m_awaitsLocation)
        m_pane->open(m_model->at(0).session.id);
    if (const int row = m_model->rowOf(m_pane->sessionId()); row != m_list->currentRow())
        row >= 0 ? m_list->setCurrentRow(row) : m_list->selectionModel()->clear();

    const bool searching = !m_searchBox->text().trimmed().isEmpty();
    m_hitCount->setText(m_pane->hitText());
    for (QAction *action : hitActions())
        action->setEnabled(isVisible() && searching && m_model->rowCount() > 0);
    for (QAction *action : sessionActions())
        action->setEnabled(isVisible() && m_pane->isOpen());
    m_noSelection->setText(searching ? tr("No conversation has these words") : tr("No conversation passes the filters"),
                           tr("Scheduled jobs and subagents are left out unless the platform filter takes them in."));
    m_right->setCurrentIndex(m_pane->sessionId() == 0 && m_model->isLoaded() && !m_awaitsLocation ? 1 : 0);
    m_stack->setCurrentIndex(m_hasSessions ? 0 : 1);
}

// Past a session's last hit comes the next session's first, and after the last session the first again.
void SessionsPage::stepHit(int direction)
{
    if (m_followSearchSoon.isActive())
        return followSearch(); // which goes to the first hit
    const int count = m_model->rowCount();
    if (m_pane->stepHit(direction) || count == 0)
        return;
    const int row = (std::max(m_list->currentRow(), direction > 0 ? -1 : 0) + direction + count) % count;
    m_pane->openAtHit(m_model->at(row).session.id, direction);
}

} // namespace mos
