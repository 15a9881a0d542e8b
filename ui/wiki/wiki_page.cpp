#include "ui/wiki/wiki_page.h"

#include "api/services/session_service.h"
#include "layers/sessions/browse_service.h"
#include "ui/common/controls.h"
#include "ui/common/forget_dialog.h"
#include "ui/common/painting.h"
#include "ui/wiki/page_dialogs.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QFileDialog>
#include <QMenu>
#include <QPainter>
#include <QStackedWidget>
#include <QStringListModel>

namespace mos {

namespace {

constexpr int graphTab = 3; // after the editor's views
constexpr int curationTab = 4;

} // namespace

WikiPage::WikiPage(Backend &backend)
    : Page(PageId::Wiki, tr("Wiki"), iconFor(Glyph::Wiki)), m_backend(backend),
      m_tabs(makeTabs(tr("View of the page"), {tr("Read"), tr("Both"), tr("Write"), tr("Graph"), tr("Curation")})),
      m_searchBox(makeSearchBox(tr("Search pages"), tr("Search pages"))), m_tree(new PageTree),
      m_results(new ValueListModel<SearchResult>(
          [](const SearchResult &result) { return result.page.value_or(PageHead()).title; }, this)),
      m_skipped(new QPushButton), m_path(new Label(Label::Style::Muted)), m_warning(new Banner),
      m_editor(new PageEditor(backend)), m_links(new LinksPane), m_graph(new GraphPane),
      m_headings(new QStringListModel(this)), m_curation(new CurationView(backend)), m_right(new QStackedWidget),
      m_stack(new QStackedWidget)
{
    makeActions();
    m_tabs->setCurrentIndex(static_cast<int>(PageEditor::View::Both));
    header()->addWidget(m_tabs);
    header()->addWidget(m_path->selectable()->elided(), 1);
    for (QAction *action : std::as_const(m_actions))
        header()->addWidget(makeIconButton(action));

    m_right->addWidget(makePagePane());
    m_right->addWidget(m_graph);
    m_right->addWidget(m_curation);
    auto *empty = new EmptyState(icon());
    empty->setText(tr("No pages yet"), tr("What you write here is recalled like the rest of the memory. Start a page, "
                                          "or open a vault that you have: reading it changes no file."));
    auto *openVault = new QAction(tr("Open a Vault…"), this);
    empty->addButton(m_actions.front());
    empty->addButton(openVault);
    m_stack->addWidget(makeSplitter("wiki", Qt::Horizontal, makeSidePane(), m_right, 22));
    m_stack->addWidget(empty);
    body()->addWidget(m_warning);
    body()->addWidget(m_stack, 1);

    const auto visit = [this](const QString &file) { emit navigate({.page = PageId::Wiki, .text = file}); };
    connect(openVault, &QAction::triggered, this, &WikiPage::chooseVault);
    connect(m_tree, &PageTree::menuWanted, this, &WikiPage::showTreeMenu);
    connect(m_tree, &PageTree::fileChosen, this, visit);
    connect(m_graph->view(), &GraphView::fileChosen, this, [this, visit](const QString &file) {
        visit(file);
        m_tabs->setCurrentIndex(static_cast<int>(PageEditor::View::Both));
    });
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int tab) {
        if (tab < graphTab)
            m_editor->setView(static_cast<PageEditor::View>(tab));
        showState();
        loadSurroundings();
    });
    connect(m_graph, &GraphPane::reachChanged, this, &WikiPage::loadSurroundings);
    connect(backend.events(), &CoreEvents::wikiChanged, this, &Page::requestRefresh);
    connect(backend.events(), &CoreEvents::curationChanged, this, [this] {
        if (m_tabs->currentIndex() == curationTab)
            requestRefresh();
    });
    connect(m_curation, &CurationView::change, this, &Page::change);
    connect(m_curation, &CurationView::failed, this, &Page::failed);
    connect(m_curation, &CurationView::navigate, this, &Page::navigate);
    connect(this, &Page::visibilityChanged, this, [this] {
        m_editor->save();
        showState();
    });
    showState();
}

void WikiPage::makeActions()
{
    const auto add = [this](Glyph glyph, const QString &text, const QKeySequence &keys,
                            const std::function<void()> &run) {
        QAction *action = m_actions.emplace_back(new QAction(iconFor(glyph), text, this));
        action->setShortcut(keys);
        connect(action, &QAction::triggered, this, run);
    };
    add(Glyph::Add, tr("New &Page…"), QKeySequence(tr("Ctrl+Shift+N")), [this] { create({}); });
    add(Glyph::Search, tr("Find and Replace"), QKeySequence(tr("Ctrl+H")), [this] {
        if (m_tabs->currentIndex() != static_cast<int>(PageEditor::View::Write))
            m_tabs->setCurrentIndex(static_cast<int>(PageEditor::View::Both));
        m_editor->openFind();
    });
    add(Glyph::Edit, tr("Rename Page…"), Qt::Key_F2, [this] {
        askForPageName(this, m_editor->file(), [this, file = m_editor->file()](const QString &name) {
            move(tr("Renamed the page and mended the links to it"), [file, name](WikiEditor &editor) {
                const auto planned = editor.planRename(file, name);
                return planned ? Result(std::vector{*planned}) : planned.error();
            });
        });
    });
    add(Glyph::Forget, tr("Forget Page for Good…"), {}, [this] {
        const PageHead *page = m_vault.names->resolve({}, '/' + m_editor->file());
        if (!page)
            return;
        m_editor->save();
        auto *dialog = new ForgetDialog(m_backend, {.scope = {}, .pageId = page->id}, window());
        connect(dialog, &ForgetDialog::forgotten, this, &Page::informed);
        dialog->open();
    });
    add(Glyph::Archive, tr("Archive Page"), {}, [this] {
        move(tr("Moved the page to _archive"),
             [file = m_editor->file()](WikiEditor &editor) { return Result(std::vector{editor.planArchiving(file)}); });
    });
}

QWidget *WikiPage::makeSidePane()
{
    m_resultList = new RowList(
        m_results, tr("Pages found"), 2.3,
        [this](QPainter &painter, const QStyleOptionViewItem &option, const QRect &content, int row) {
            const TypedWords typed(m_searchBox->text());
            paint::markedLine(painter, QRect(content.topLeft(), QSize(content.width(), option.fontMetrics.height())),
                              m_results->index(row).data().toString(), typed, option.font,
                              option.palette.text().color(), option.palette);
            paint::markedLine(painter, paint::footOf(content, option),
                              withoutMarkup(m_results->at(row)->passage.text.section('\n', 1)), typed,
                              theme::scaled(option.font, 0.9), theme::muted(option.palette), option.palette);
        });
    m_resultList->setPlaceholder(tr("No page has these words."));
    m_skipped->setFlat(true);
    auto *pane = new QWidget;
    auto *column = new QVBoxLayout(pane);
    column->setContentsMargins({});
    column->addWidget(m_searchBox);
    column->addWidget(m_tree, 3);
    column->addWidget(m_resultList, 3);
    column->addWidget(m_outline = makeOutline(), 2);
    column->addWidget(m_skipped);
    steerListFrom(m_searchBox, m_resultList);
    connect(m_searchBox, &QLineEdit::textChanged, this, &WikiPage::search);
    connect(m_searchBox, &QLineEdit::returnPressed, this,
            [this] { m_resultList->setCurrentRow(std::max(m_resultList->currentRow(), 0)); });
    connect(m_skipped, &QPushButton::clicked, this, [this] { showSkipped(this, m_vault.skipped); });
    connect(m_resultList, &RowList::currentRowChanged, this, [this](int row) {
        if (const SearchResult *result = m_results->at(row); result && result->page)
            follow('/' + result->page->file,
                   result->passage.text.section('\n', 0, 0).section(" › ", 1).section(" › ", -1));
    });
    return pane;
}

QWidget *WikiPage::makeOutline()
{
    auto *list = new QListView;
    list->setAccessibleName(tr("Outline"));
    list->setModel(m_headings);
    list->setUniformItemSizes(true);
    list->setEditTriggers({});
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const auto chosen : {&QListView::clicked, &QListView::activated})
        connect(list, chosen, this, [this](const QModelIndex &index) { m_editor->goToHeading(index.row()); });
    connect(m_editor, &PageEditor::outlineChanged, this, [this](const QStringList &headings) {
        if (headings == m_headings->stringList())
            return;
        m_headings->setStringList(headings);
        showState();
    });
    auto *outline = new QWidget;
    auto *column = new QVBoxLayout(outline);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(new Label(Label::Style::Muted, tr("Outline")));
    column->addWidget(list);
    return outline;
}

void WikiPage::showTreeMenu(const QString &path, const QPoint &position)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const QString folder = path.left(path.lastIndexOf('/') + 1);
    menu->addAction(iconFor(Glyph::Add), tr("&New Page Here…"), this, [this, folder] { create({}, folder); });
    if (const PageHead *page = path == folder ? nullptr : m_vault.names->resolve({}, '/' + path)) {
        menu->addAction(tr("Copy &Link"), this, [link = "[[" + m_vault.names->targetFor(*page) + "]]"] {
            QApplication::clipboard()->setText(link);
        });
        menu->addActions(m_actions.sliced(2));
    }
    menu->addSeparator();
    menu->addAction(tr("Open Another &Vault…"), this, &WikiPage::chooseVault);
    menu->popup(position);
}

void WikiPage::chooseVault()
{
    auto *picker = new QFileDialog(this, tr("Open a Vault"), QDir::homePath());
    picker->setAttribute(Qt::WA_DeleteOnClose);
    picker->setFileMode(QFileDialog::Directory);
    connect(picker, &QFileDialog::fileSelected, this, [this](const QString &folder) {
        m_editor->save();
        const auto before = std::make_shared<QString>();
        const auto choose = [](Services &services, const QString &path) {
            const auto done = services.settings().set(setting::wikiPath, path);
            return done ? services.runJob("rescan") : done;
        };
        emit change({tr("Opened the vault %1").arg(folder),
                     [=](Services &services) {
                         *before = services.settings().text(setting::wikiPath);
                         return choose(services, folder);
                     },
                     [=](Services &services) { return choose(services, *before); }});
    });
    picker->open();
}

QWidget *WikiPage::makePagePane()
{
    auto *pane = new QWidget;
    auto *column = new QVBoxLayout(pane);
    column->setContentsMargins({});
    column->addWidget(m_editor, 1);
    column->addWidget(m_links);
    connect(m_editor, &PageEditor::linkChosen, this, &WikiPage::follow);
    connect(m_links, &LinksPane::linkChosen, this, [this](const QString &target) { follow(target, {}); });
    connect(m_editor, &PageEditor::messageChosen, this, [this](const QString &session, double time) {
        m_backend.run(
            this, [=](Services &services) { return services.browse().messageAt(session, time); },
            [this](const Result<qint64> &id) {
                id ? emit navigate({PageId::Sessions, 0, *id}) : emit failed(id.error().message);
            });
    });
    connect(m_editor, &PageEditor::failed, this, &Page::failed);
    connect(m_editor, &PageEditor::fileChanged, this, &WikiPage::showState);
    connect(m_editor, &PageEditor::versionChosen, this,
            [this](const QString &original, const QString &mine, bool keepsMine) {
                move(tr("Moved the other version to _archive"), [=](WikiEditor &editor) {
                    return Result(keepsMine ? std::vector{editor.planArchiving(original), PageMove{mine, original}}
                                            : std::vector{editor.planArchiving(mine)});
                });
                open(original);
            });
    return pane;
}

void WikiPage::go(const Location &location)
{
    m_wantedId = location.item;
    if (m_tabs->currentIndex() == curationTab && (!location.text.isEmpty() || location.item != 0))
        m_tabs->setCurrentIndex(static_cast<int>(PageEditor::View::Both));
    if (!location.text.isEmpty())
        open(location.text.section('\n', 0, 0), location.text.section('\n', 1));
    else if (m_wantedId != 0 && isVisible())
        refresh();
}

void WikiPage::focusSearch()
{
    m_searchBox->setFocus();
    m_searchBox->selectAll();
}

void WikiPage::refresh()
{
    m_editor->refresh();
    m_backend.runInOrder(
        this, [](Services &services) { return services.wiki().state(); },
        m_latestState.wrap([this, file = m_editor->file()](const Result<VaultState> &state) {
            if (!state)
                return emit failed(state.error().message);
            const PageHead *was = m_vault.names->resolve({}, '/' + file);
            const qint64 formerId = was ? was->id : 0; // `was` goes with the old names
            const qint64 id =
                m_wantedId != 0 ? std::exchange(m_wantedId, 0) : (file == m_editor->file() ? formerId : 0);
            m_vault = *state;
            m_isLoaded = true;
            m_editor->setVault(m_vault.root, m_vault.names);
            const std::vector<PageHead> &pages = m_vault.names->pages();
            m_tree->setPages(pages);
            // A page keeps its id when it is moved, by us or by anyone.
            const auto same = std::ranges::find(pages, id, &PageHead::id);
            if (same != pages.end() && same->file != m_editor->file() &&
                (same->id != formerId || !m_vault.names->resolve({}, '/' + file)))
                open(same->file);
            else if (file == m_editor->file() && !m_vault.names->resolve({}, '/' + file))
                open(pages.empty()
                         ? QString()
                         : (m_vault.names->resolve({}, "index") ? m_vault.names->resolve({}, "index") : &pages.back())
                               ->file);
            else
                loadSurroundings();
            showState();
        }));
}

void WikiPage::showState()
{
    const bool isSearching = !m_searchBox->text().trimmed().isEmpty();
    const bool hasPages = !m_isLoaded || !m_vault.names->pages().empty();
    m_tree->setVisible(!isSearching);
    m_tree->showFile(m_editor->file());
    m_resultList->setVisible(isSearching);
    m_skipped->setText(tr("%Ln file(s) not indexed", nullptr, static_cast<int>(m_vault.skipped.size())));
    m_skipped->setVisible(!m_vault.skipped.empty());
    m_vault.error.isEmpty() ? m_warning->hide() : m_warning->showMessage(theme::Tone::Warning, m_vault.error);
    m_path->setText(m_tabs->currentIndex() == curationTab ? QString() : m_editor->file());
    m_tabs->setVisible(hasPages);
    m_outline->setVisible(m_tabs->currentIndex() < graphTab && m_headings->rowCount() > 1);
    m_right->setCurrentIndex(std::max(m_tabs->currentIndex() - graphTab + 1, 0));
    m_stack->setCurrentIndex(hasPages ? 0 : 1);
    for (QAction *action : m_actions.sliced(1))
        action->setEnabled(isVisible() && !m_editor->file().isEmpty());
    m_actions.back()->setEnabled(m_actions.back()->isEnabled() && !m_editor->file().startsWith(archiveFolder));
}

void WikiPage::search()
{
    const SearchRequest request{
        .scope = {}, .text = m_searchBox->text(), .source = wikiSource, .limit = 50, .asTyped = true};
    m_backend.run(
        this,
        [request](Services &services) {
            std::vector<SearchResult> results = services.sessions().search(request).valueOr({});
            std::ranges::stable_partition(results, [&](const SearchResult &each) {
                return each.page && (each.page->title + '\n' + each.page->stem())
                                        .contains(request.text.trimmed(), Qt::CaseInsensitive);
            });
            return results;
        },
        m_latestSearch.wrap([this](const std::vector<SearchResult> &results) {
            m_results->setValues(results);
            showState();
        }));
}

void WikiPage::open(const QString &file, const QString &heading)
{
    m_editor->open(file, heading);
    showState();
    loadSurroundings();
}

void WikiPage::follow(const QString &target, const QString &heading)
{
    if (const PageHead *page = m_vault.names->resolve(m_editor->file(), target))
        emit navigate({.page = PageId::Wiki, .text = page->file + (heading.isEmpty() ? QString() : '\n' + heading)});
    else if (PageNames::isAttachment(target))
        emit failed(tr("%1 is not a page.").arg(target));
    else
        create(target.section('/', -1).remove(QRegularExpression(R"(\.md$)")));
}

void WikiPage::loadSurroundings()
{
    if (m_tabs->currentIndex() == curationTab)
        return m_curation->load();
    const QString file = m_editor->file();
    if (m_tabs->currentIndex() != graphTab) {
        return m_backend.run(
            this,
            [file, names = m_vault.names](Services &services) {
                return file.isEmpty() ? PageLinks() : services.wiki().linksOf(file, *names).valueOr({});
            },
            m_latestSurroundings.wrap([this](const PageLinks &links) { m_links->showLinks(links); }));
    }
    m_backend.run(
        this,
        [names = m_vault.names, around = m_graph->isAroundPage() ? file : QString()](Services &services) {
            return PageGraph::of(*names, services.wiki().linkedPairs(*names).valueOr({}), around);
        },
        m_latestSurroundings.wrap([this, file](const PageGraph &graph) { m_graph->view()->setGraph(graph, file); }));
}

void WikiPage::addSource(const QString &path)
{
    m_backend.runInOrder(
        this,
        [path](Services &services) {
            return std::pair(services.curation().addSource(path), services.curation().state().valueOr({}));
        },
        [this](const std::pair<Result<QString>, CurationState> &added) {
            const auto &[file, state] = added;
            if (!file)
                return emit failed(file.error().message);
            const QString wait = state.status.isOn
                                     ? tr("Added %1 to the wiki. Pages are made from it once you choose a chat model.")
                                     : tr("Added %1 to the wiki. Pages are made from it once you turn curation on.");
            emit informed(
                (state.status.isOn && state.hasModel ? tr("Added %1 to the wiki. Pages are being made from it.") : wait)
                    .arg(*file));
        });
}

void WikiPage::create(const QString &title, const QString &folder)
{
    askForNewPage(this, title, [this, folder](const QString &chosen, const QString &templateName) {
        m_backend.runInOrder(
            this, [=](Services &services) { return services.wikiEditor().create(chosen, templateName, folder); },
            [this](const Result<QString> &file) {
                if (!file)
                    return emit failed(file.error().message);
                emit navigate({.page = PageId::Wiki, .text = *file});
                m_tabs->setCurrentIndex(static_cast<int>(PageEditor::View::Both));
                m_stack->setCurrentIndex(0);
                m_isLoaded = false;
                m_editor->startWriting();
            });
    });
}

void WikiPage::move(const QString &description, const std::function<Result<std::vector<PageMove>>(WikiEditor &)> &plan)
{
    m_editor->save();
    const auto made = std::make_shared<std::vector<PageMove>>();
    const auto apply = [made, plan](Services &services) -> Result<> {
        const auto moves = plan(services.wikiEditor());
        made->clear();
        for (const PageMove &each : moves.valueOr({})) {
            if (auto done = services.wikiEditor().move(each); !done)
                return done;
            made->insert(made->begin(), each.reversed());
        }
        return moves ? Result<>() : moves.error();
    };
    emit change({description, apply, [made](Services &services) {
                     Result<> done;
                     for (auto each = made->begin(); done && each != made->end(); ++each)
                         done = services.wikiEditor().move(*each);
                     return done;
                 }});
    refresh();
}

} // namespace mos
