#include "ui/facts/facts_page.h"

#include "layers/facts/fact_curator.h"
#include "layers/wiki/wiki_service.h"
#include "ui/common/controls.h"
#include "ui/common/empty_state.h"
#include "ui/common/fact_dialog.h"
#include "ui/common/forget_dialog.h"
#include "ui/common/stored_change.h"
#include "ui/facts/entity_view.h"
#include "ui/facts/fact_filter_bar.h"
#include "ui/facts/fact_pane.h"
#include "ui/facts/fact_table.h"
#include "ui/facts/project_list.h"

#include <QAction>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QVBoxLayout>

namespace mos {
namespace {

enum View { TableView, EntitiesView, ProjectsView, EmptyView };

} // namespace

FactsPage::FactsPage(Backend &backend)
    : Page(PageId::Facts, tr("Facts"), iconFor(Glyph::Facts)), m_backend(backend),
      m_model(new FactTableModel(backend, this)), m_table(new FactTable(m_model)),
      m_add(new QAction(iconFor(Glyph::Add), tr("&Add a Fact…"), this)),
      m_edit(makeAction(Glyph::Edit, tr("&Edit…"), {}, &FactsPage::editFact)),
      m_pin(makeAction(Glyph::Pin, tr("&Pin to the Profile"), {}, &FactsPage::pinFact)),
      m_hide(makeAction(Glyph::Hide, tr("&Hide from the Profile"), {}, &FactsPage::hideFact)),
      m_restore(makeAction(Glyph::Restore, tr("&Make Current"), {}, &FactsPage::restoreFacts)),
      m_delete(makeAction(Glyph::Delete, tr("&Delete"), QKeySequence::Delete, &FactsPage::deleteFacts)),
      m_forget(makeAction(Glyph::Forget, tr("&Forget for Good…"), {}, &FactsPage::forgetFact)),
      m_tabs(makeTabs(tr("View"), {tr("Table"), tr("Entities"), tr("Projects")})),
      m_search(makeSearchBox(tr("Search facts"), tr("Search"))), m_filters(new FactFilterBar),
      m_pane(new FactPane({m_edit, m_pin, m_hide, m_restore, m_delete, m_forget})), m_entities(new EntityView(backend)),
      m_projects(new ProjectList(backend)), m_stack(new QStackedWidget)
{
    m_add->setShortcut(QKeySequence::New);
    m_delete->setToolTip(tr("Delete: it can be brought back"));
    m_pin->setCheckable(true);
    m_hide->setCheckable(true);
    header()->addWidget(m_tabs);
    header()->addWidget(m_search, 1);
    header()->addWidget(makeActionButton(m_add));

    auto *right = new QWidget;
    auto *holder = new QVBoxLayout(right);
    holder->setContentsMargins({});
    holder->addWidget(m_pane);
    auto *facts = new QWidget;
    auto *column = new QVBoxLayout(facts);
    column->setContentsMargins({});
    column->addWidget(m_filters);
    QScrollArea *side = makeScrollingColumn(right);
    side->setMinimumWidth(m_pane->minimumSizeHint().width() + side->verticalScrollBar()->sizeHint().width());
    column->addWidget(makeSplitter("facts", Qt::Horizontal, m_table, side, 68), 1);
    auto *empty = new EmptyState(icon());
    empty->setText(tr("No facts yet"),
                   tr("Tell your agent something that lasts, such as “Remember that I prefer metric "
                      "units”. It is learned when the session ends or pauses."));
    empty->addButton(m_add);
    for (QWidget *view : std::initializer_list<QWidget *>{facts, m_entities, m_projects, empty})
        m_stack->addWidget(view);
    body()->addWidget(m_stack, 1);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    steerListFrom(m_search, m_table);
    connectParts();
    showSelection();
}

QAction *FactsPage::makeAction(Glyph glyph, const QString &text, const QKeySequence &keys, void (FactsPage::*run)())
{
    auto *action = new QAction(iconFor(glyph), text, this);
    action->setShortcut(keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    m_table->addAction(action);
    connect(action, &QAction::triggered, this, run);
    return action;
}

void FactsPage::connectParts()
{
    connect(m_add, &QAction::triggered, this, &FactsPage::addFact);
    connect(m_search, &QLineEdit::textChanged, this, &FactsPage::applyFilter);
    connect(m_filters, &FactFilterBar::changed, this, &FactsPage::applyFilter);
    connect(m_tabs, &QTabBar::currentChanged, this, [this] {
        m_search->clear();
        refresh();
        showState();
    });
    connect(m_model, &FactTableModel::loaded, this, &FactsPage::showState);
    connect(m_model, &FactTableModel::edited, this, &FactsPage::storeEdit);
    connect(m_model, &FactTableModel::failed, this, &Page::failed);
    connect(m_table, &FactTable::selectedFactsChanged, this, &FactsPage::showSelection);
    connect(m_pane, &FactPane::change, this, &Page::change);
    connect(m_pane, &FactPane::navigate, this, &Page::navigate);
    connect(m_entities, &EntityView::change, this, &Page::change);
    connect(m_entities, &EntityView::navigate, this, &Page::navigate);
    connect(m_entities, &EntityView::factsWanted, this, [this](qint64 id, const QString &name) {
        m_tabs->setCurrentIndex(TableView);
        m_filters->showOnly(FactState::Current);
        m_filters->setEntity(id, name);
    });
    connect(m_projects, &ProjectList::change, this, &Page::change);
    connect(m_projects, &ProjectList::namesLoaded, m_pane, &FactPane::offerProjects);
    connect(m_projects, &ProjectList::factsWanted, this, [this](const std::vector<qint64> &ids, const QString &name) {
        m_tabs->setCurrentIndex(TableView);
        m_filters->showOnly(FactState::Current);
        m_filters->setProject(ids, name);
    });
    connect(m_backend.events(), &CoreEvents::factsChanged, this, &Page::requestRefresh);
    connect(m_backend.events(), &CoreEvents::traceAdded, this, [this](const TraceSummary &trace) {
        if (trace.itemCount > 0)
            requestRefresh(); // for the counts of uses
    });
}

Location FactsPage::location() const
{
    return {PageId::Facts, m_shown ? m_shown->fact.id : 0};
}

void FactsPage::go(const Location &location)
{
    if (location.item == 0)
        return;
    m_tabs->setCurrentIndex(TableView);
    if (m_table->selectFact(location.item))
        return;
    m_backend.run(
        this, [id = location.item](Services &services) { return services.factBrowser().detail(id); },
        [this](const Result<FactDetail> &detail) {
            if (!detail)
                return emit failed(detail.error().message);
            m_wantedId = detail->fact.id;
            m_search->clear();
            m_filters->showOnly(detail->fact.state);
            m_model->reload();
        });
}

void FactsPage::focusSearch()
{
    m_search->setFocus();
    m_search->selectAll();
}

void FactsPage::refresh()
{
    m_tabs->currentIndex() == EntitiesView ? m_entities->load(m_search->text()) : m_model->reload();
    m_projects->load(m_tabs->currentIndex() == ProjectsView ? m_search->text() : QString());
    m_backend.run(
        this, [](Services &services) { return services.factBrowser().scopes().valueOr({}); },
        [this](const std::map<qint64, Scope> &scopes) {
            m_filters->setScopes(scopes);
            m_hasFacts = !scopes.empty();
            showState();
        });
    showSelection();
}

void FactsPage::applyFilter()
{
    if (m_tabs->currentIndex() == EntitiesView)
        return m_entities->load(m_search->text());
    if (m_tabs->currentIndex() == ProjectsView)
        return m_projects->load(m_search->text());
    FactFilter filter = m_filters->filter();
    filter.words = m_search->text();
    m_table->setTyped(filter.words);
    m_model->setFilter(filter);
}

void FactsPage::showState()
{
    m_stack->setCurrentIndex(m_hasFacts || m_tabs->currentIndex() == ProjectsView ? m_tabs->currentIndex() : EmptyView);
    m_filters->setCount(m_model->rowCount());
    if (m_model->isLoading())
        return;
    m_table->setPlaceholder(tr("No fact passes the search and the filters."));
    if (m_wantedId != 0)
        m_table->selectFact(std::exchange(m_wantedId, 0));
}

void FactsPage::showSelection()
{
    const std::vector<qint64> ids = m_table->selectedIds();
    m_edit->setEnabled(ids.size() == 1);
    m_forget->setEnabled(ids.size() == 1);
    m_pin->setEnabled(ids.size() == 1);
    m_hide->setEnabled(ids.size() == 1);
    m_delete->setEnabled(!ids.empty());
    m_restore->setEnabled(!ids.empty() && m_filters->filter().state != FactState::Current);
    if (ids.size() != 1) {
        m_latest.dropPending();
        m_shown.reset();
        m_pane->showMany(ids);
        return m_pane->setVisible(!ids.empty());
    }
    m_backend.runInOrder(
        this,
        [id = ids.front()](Services &services) {
            const Result<FactDetail> detail = services.factBrowser().detail(id);
            return std::pair(detail,
                             services.wiki().pagesNamed(detail ? detail->fact.entities : QStringList()).valueOr({}));
        },
        m_latest.wrap([this](const auto &answer) {
            const auto &[detail, pages] = answer;
            m_shown = detail ? std::optional(*detail) : std::nullopt;
            if (detail)
                m_pane->showOne(*detail, pages);
            m_pane->setVisible(bool(detail));
            m_pin->setChecked(detail && detail->fact.pinned);
            m_hide->setChecked(detail && detail->fact.hidden);
        }));
}

void FactsPage::storeEdit(qint64 factId, int column, const QString &text)
{
    emit change(changeToFacts(tr("Edited fact %1").arg(factId), {factId}, ChangeKind::Edited,
                              [column, text](Fact &fact) { fact.*FactTableModel::fieldOf(column) = text; }));
}

void FactsPage::addFact()
{
    const qint64 scopeId = m_filters->filter().scopeIds.value_or(std::vector<qint64>{0}).front();
    askForFact(this, tr("Add a Fact"), {}, [this, scopeId](const QString &content) {
        const auto changeId = std::make_shared<qint64>(0);
        emit change(storedChange(tr("Added a fact"), [=](FactCurator &curator) {
            auto added = curator.add(scopeId, content);
            *changeId = added.valueOr(0);
            return added;
        }));
        m_backend.runInOrder(
            this,
            [changeId](Services &services) { return services.factBrowser().change(*changeId, {}).valueOr({}).factId; },
            [this](qint64 id) { emit navigate({PageId::Facts, id}); });
    });
}

void FactsPage::editFact()
{
    if (m_shown)
        askForFact(
            this, tr("Edit Fact %1").arg(m_shown->fact.id), m_shown->fact.content,
            [this, id = m_shown->fact.id](const QString &content) { storeEdit(id, FactTableModel::Content, content); });
}

void FactsPage::pinFact()
{
    if (!m_shown)
        return;
    const bool pinned = !m_shown->fact.pinned;
    emit change(changeToFacts((pinned ? tr("Pinned fact %1") : tr("Unpinned fact %1")).arg(m_shown->fact.id),
                              {m_shown->fact.id}, ChangeKind::Edited, [pinned](Fact &fact) { fact.pin(pinned); }));
}

void FactsPage::hideFact()
{
    if (!m_shown)
        return;
    const bool hidden = !m_shown->fact.hidden;
    emit change(changeToFacts(
        (hidden ? tr("Hid fact %1 from the profile") : tr("Fact %1 is no longer hidden")).arg(m_shown->fact.id),
        {m_shown->fact.id}, ChangeKind::Edited, [hidden](Fact &fact) { fact.hide(hidden); }));
}

void FactsPage::deleteFacts()
{
    const std::vector<qint64> ids = m_table->selectedIds();
    emit change(changeToFacts(tr("Deleted %Ln fact(s)", nullptr, static_cast<int>(ids.size())), ids,
                              ChangeKind::Deleted, [](Fact &fact) { fact.state = FactState::Deleted; }));
}

void FactsPage::restoreFacts()
{
    const std::vector<qint64> ids = m_table->selectedIds();
    emit change(changeToFacts(tr("Made %Ln fact(s) current", nullptr, static_cast<int>(ids.size())), ids,
                              ChangeKind::Restored, [](Fact &fact) {
                                  fact.state = FactState::Current;
                                  fact.doubt = Doubt::None;
                                  fact.successorId = fact.rivalId = 0;
                              }));
}

void FactsPage::forgetFact()
{
    if (!m_shown)
        return;
    auto *dialog = new ForgetDialog(m_backend, {.scope = m_shown->scope, .factId = m_shown->fact.id}, window());
    connect(dialog, &ForgetDialog::forgotten, this, &Page::informed);
    dialog->open();
}

} // namespace mos
