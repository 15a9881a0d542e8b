#include "ui/fabric/fabric_page.h"

#include "ui/common/controls.h"
#include "ui/common/forget_dialog.h"
#include "ui/fabric/entry_dialog.h"

#include <QAction>
#include <QBoxLayout>
#include <QLineEdit>
#include <QScrollArea>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

namespace mos {

FabricPage::FabricPage(Backend &backend, QAction *importFolder)
    : Page(PageId::Fabric, tr("Work Notes"), iconFor(Glyph::Fabric)), m_backend(backend),
      m_model(new EntryListModel(backend, this)),
      m_tabs(makeTabs(tr("Part of the work notes"), {tr("Timeline"), tr("Hand-offs"), tr("Report")})),
      m_searchBox(makeSearchBox(tr("Search entries"), tr("Search entries"))), m_filters(new EntryFilterBar),
      m_list(makeEntryList(m_model)), m_actions(makeActions()), m_pane(new EntryPane(m_actions)),
      m_report(new ReportView(backend)), m_noMatch(new EmptyState(icon())), m_right(new QStackedWidget),
      m_stack(new QStackedWidget)
{
    header()->addWidget(m_tabs);
    header()->addWidget(m_searchBox, 1);
    auto *showAll = new QAction(tr("Show All Entries"), this);
    m_noMatch->addButton(showAll);
    m_right->addWidget(makeScrollingColumn(m_pane));
    m_right->addWidget(m_noMatch);
    auto *browser = new QWidget;
    auto *column = new QVBoxLayout(browser);
    column->setContentsMargins({});
    column->addWidget(m_filters);
    column->addWidget(makeSplitter("fabric", Qt::Horizontal, m_list, m_right, 42), 1);
    auto *empty = new EmptyState(icon());
    empty->setText(tr("No entries yet"),
                   tr("Sessions leave notes here, and agents write down decisions and hand work to each other. If you "
                      "have a folder of such notes already (a “fabric”), share it or import it."));
    auto *chooseFolder = new QAction(tr("Share a Folder…"), this);
    empty->addButton(chooseFolder);
    empty->addButton(importFolder);
    m_stack->addWidget(browser);
    m_stack->addWidget(makeScrollingColumn(m_report));
    m_stack->addWidget(empty);
    body()->addWidget(m_stack, 1);

    steerListFrom(m_searchBox, m_list);
    connect(chooseFolder, &QAction::triggered, this,
            [this] { emit navigate({.page = PageId::Settings, .text = setting::fabricPath}); });
    connect(showAll, &QAction::triggered, this, [this] {
        m_searchBox->clear();
        m_filters->showEverything();
        m_tabs->setCurrentIndex(Timeline);
    });
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int tab) {
        tab == Report ? m_report->refresh() : applyFilter();
        showState();
    });
    connect(m_searchBox, &QLineEdit::textEdited, this, &FabricPage::focusSearch);
    connect(m_searchBox, &QLineEdit::textChanged, this, &FabricPage::applyFilter);
    connect(m_filters, &EntryFilterBar::changed, this, &FabricPage::applyFilter);
    connect(m_list, &RowList::currentRowChanged, this, [this](int row) {
        if (row >= 0 && !m_model->isChanging() && m_model->at(row).entry.id != m_openId)
            open(m_model->at(row).entry.id);
    });
    connect(m_list, &RowList::activated, this, &FabricPage::edit);
    connect(m_model, &EntryListModel::replaced, this, [this] {
        if (m_followsList && m_model->rowOf(m_openId) < 0)
            open(0);
    });
    connect(m_model, &EntryListModel::updated, this, &FabricPage::showState);
    connect(m_model, &EntryListModel::failed, this, &Page::failed);
    connect(m_pane, &EntryPane::navigate, this, &Page::navigate);
    connect(m_pane, &EntryPane::change, this, &Page::change);
    connect(m_report, &ReportView::informed, this, &Page::informed);
    connect(m_report, &ReportView::failed, this, &Page::failed);
    connect(backend.events(), &CoreEvents::fabricChanged, this, &Page::requestRefresh);
    connect(backend.events(), &CoreEvents::forgotten, this, [this] { // even while hidden, so that it never shows again
        m_model->dropFarRows();
        refresh();
    });
    showState();
}

QList<QAction *> FabricPage::makeActions()
{
    const auto action = [this](Glyph glyph, const QString &text, const QKeySequence &keys, void (FabricPage::*run)()) {
        auto *made = new QAction(iconFor(glyph), text, this);
        made->setShortcut(keys);
        made->setShortcutContext(Qt::WidgetShortcut);
        m_list->addAction(made);
        connect(made, &QAction::triggered, this, run);
        return made;
    };
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    return {action(Glyph::Edit, tr("Edit Entry…"), Qt::Key_F2, &FabricPage::edit),
            action(Glyph::Delete, tr("Delete Entry"), QKeySequence::Delete, &FabricPage::trash),
            action(Glyph::Forget, tr("Forget Entry for Good…"), {}, &FabricPage::forget)};
}

void FabricPage::go(const Location &location)
{
    if (location.item == 0)
        return;
    if (m_tabs->currentIndex() == Report)
        m_tabs->setCurrentIndex(Timeline);
    m_followsList = false;
    open(location.item);
}

void FabricPage::focusSearch()
{
    if (m_tabs->currentIndex() == Report)
        m_tabs->setCurrentIndex(Timeline);
    m_searchBox->setFocus();
}

void FabricPage::refresh()
{
    m_model->refresh();
    if (m_openId != 0)
        open(m_openId);
    if (m_tabs->currentIndex() == Report)
        m_report->refresh();
    m_backend.run(
        this, [](Services &services) { return services.fabricBrowser().facets().valueOr({}); },
        [this](const EntryFacets &facets) {
            m_filters->setFacets(facets);
            retitleTab(m_tabs, HandOffs,
                       facets.waiting == 0 ? tr("Hand-offs") : tr("Hand-offs (%L1)").arg(facets.waiting));
            m_hasEntries = facets.entries > 0;
            showState();
        });
}

void FabricPage::applyFilter()
{
    EntryFilter filter = m_filters->filter();
    filter.text = m_searchBox->text().trimmed();
    filter.onlyWaiting = m_tabs->currentIndex() == HandOffs;
    m_followsList = true;
    m_model->setFilter(filter);
}

void FabricPage::open(qint64 id)
{
    m_openId = id;
    m_backend.runInOrder(
        this, [id](Services &services) { return services.fabricBrowser().detail(id); },
        m_latest.wrap([this](const Result<EntryDetail> &detail) {
            m_shown = detail ? std::optional(*detail) : std::nullopt;
            if (detail) {
                m_pane->showEntry(*detail);
                return showState();
            }
            m_pane->clear();
            m_openId = 0;
            m_model->refresh(); // which opens another
        }));
}

void FabricPage::showState()
{
    if (m_openId == 0 && m_model->rowCount() > 0)
        open(m_model->at(std::max(m_list->currentRow(), 0)).entry.id);
    if (const int row = m_model->rowOf(m_openId); row >= 0 && row != m_list->currentRow())
        m_list->setCurrentRow(row);
    const bool isNarrowed = !m_searchBox->text().isEmpty() || m_filters->filter() != EntryFilter();
    if (m_tabs->currentIndex() == HandOffs && !isNarrowed)
        m_noMatch->setText(
            tr("Nothing is waiting"),
            tr("Open work that is assigned to an agent shows here until that agent answers it, and so do reviews."));
    else
        m_noMatch->setText(tr("No entry passes the filters"),
                           tr("The search looks for the text exactly as you type it, in any case."));
    m_right->setCurrentIndex(m_openId == 0 && m_model->isLoaded() ? 1 : 0);
    m_pane->setVisible(m_shown.has_value());
    for (QAction *action : std::as_const(m_actions))
        action->setEnabled(m_shown.has_value());
    m_stack->setCurrentIndex(m_tabs->currentIndex() == Report ? 1 : (m_hasEntries ? 0 : 2));
}

void FabricPage::edit()
{
    if (!m_shown)
        return;
    const EntryFile file = m_shown->listed.entry.file;
    m_backend.runInOrder(
        this, [file](Services &services) { return services.fabricBrowser().text(file); },
        [this, file](const Result<QString> &text) {
            if (!text)
                return emit failed(text.error().message);
            auto *dialog = new EntryDialog(m_backend, file, *text, window());
            connect(dialog, &EntryDialog::change, this, &Page::change);
            dialog->open();
        });
}

void FabricPage::trash()
{
    if (!m_shown)
        return;
    const auto moving = [file = m_shown->listed.entry.file](bool trashed) {
        return [=](Services &services) { return services.fabricBrowser().setTrashed(file, trashed); };
    };
    m_shown.reset();
    emit change({tr("Moved the entry to .trash in its folder"), moving(true), moving(false)});
}

void FabricPage::forget()
{
    if (!m_shown)
        return;
    auto *dialog = new ForgetDialog(
        m_backend,
        {.scope = m_shown->scope == sharedScope ? Scope() : m_shown->scope, .entry = m_shown->listed.entry.ref()},
        window());
    connect(dialog, &ForgetDialog::forgotten, this, &Page::informed);
    dialog->open();
}

} // namespace mos
