#include "ui/window/main_window.h"

#include "api/services/health_service.h"
#include "base/version.h"
#include "ui/about/about_me_page.h"
#include "ui/activity/activity_page.h"
#include "ui/common/forget_dialog.h"
#include "ui/common/icons.h"
#include "ui/connect/agents_dialog.h"
#include "ui/connect/connect_dialog.h"
#include "ui/connect/import_banner.h"
#include "ui/fabric/fabric_page.h"
#include "ui/facts/facts_page.h"
#include "ui/overview/overview_page.h"
#include "ui/review/review_page.h"
#include "ui/search/search_dialog.h"
#include "ui/sessions/capture_switch.h"
#include "ui/sessions/sessions_page.h"
#include "ui/settings/settings_page.h"
#include "ui/traces/traces_page.h"
#include "ui/wiki/wiki_page.h"
#include "ui/window/change_stack.h"
#include "ui/window/forget_question.h"
#include "ui/window/login_start.h"
#include "ui/window/manual_dialog.h"
#include "ui/window/navigator.h"
#include "ui/window/quit_dialog.h"
#include "ui/window/sidebar.h"
#include "ui/window/tray_icon.h"
#include "ui/workspace/workspace_page.h"

#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QDropEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMimeData>
#include <QWindow>

namespace mos {
namespace {

QStringList localPathsIn(const QMimeData *data)
{
    QStringList paths;
    for (const QUrl &url : data->urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

QList<QAction *> commandsIn(const QList<QAction *> &actions)
{
    QList<QAction *> commands;
    for (QAction *action : actions)
        commands << (action->menu() ? commandsIn(action->menu()->actions()) : QList<QAction *>{action});
    return commands;
}

} // namespace

// Each is one action, whether it is reached by menu, button, shortcut or search.
struct MainWindow::Commands
{
    QAction *connectAgents;
    QAction *connectHermes;
    QAction *importFile;
    QAction *importFolder;
    QAction *search;
    QAction *quit;
    QAction *showDemo;
    CaptureSwitch *pause;
    SessionsPage *sessions = nullptr;
    FactsPage *facts = nullptr;
    WikiPage *wiki = nullptr;
    TracesPage *traces = nullptr;
};

MainWindow::MainWindow(Backend &backend, Use use)
    : m_backend(backend), m_use(use), m_state(backend.home()), m_navigator(new Navigator),
      m_changes(new ChangeStack(backend, this)), m_errors(new Banner), m_notices(new Banner),
      m_imports(new ImportBanner(backend))
{
    applyAppearance(m_state.appearance());
    setWindowTitle(use == Use::Demo ? tr("Memory OS (demo)") : tr("Memory OS"));
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);

    const auto command = [this](const QIcon &icon, const QString &text, const QKeySequence &keys, auto run) {
        auto *action = new QAction(icon, text, this);
        action->setShortcut(keys);
        connect(action, &QAction::triggered, this, run);
        return action;
    };
    Commands commands{
        command(iconFor(Glyph::Plug), tr("&Connect Agents…"), {}, &MainWindow::openAgentsDialog),
        command({}, tr("Connect &Hermes…"), {}, &MainWindow::openConnectDialog),
        command(iconFor(Glyph::Import), tr("&Import History…"), QKeySequence(tr("Ctrl+I")),
                [this] { chooseImport(false); }),
        command({}, tr("Import a &Folder…"), {}, [this] { chooseImport(true); }),
        command(iconFor(Glyph::Search), tr("&Search Everything"), QKeySequence(tr("Ctrl+K")), &MainWindow::openSearch),
        command({}, tr("&Quit"), QKeySequence(tr("Ctrl+Q")), &MainWindow::askToQuit),
        command({}, tr("Look at the &Demo"), {}, &MainWindow::demoWanted),
        new CaptureSwitch(backend, tr("Pause Capture"), this)};
    commands.showDemo->setEnabled(use == Use::Lasting);
    commands.pause->follow({});
    connect(commands.pause, &CaptureSwitch::failed, m_errors, &Banner::showError);
    addPages(commands);
    addMenus(commands);
    layOut(commands);
    showMessages();
    if (use == Use::Lasting)
        connect(new TrayIcon(commands.pause, commands.quit, this), &TrayIcon::opened, this, &MainWindow::bringToFront);
    create();
    windowHandle()->installEventFilter(this);

    m_state.restoreLayout(*this);
    m_navigator->restore(m_state.location());
}

MainWindow::~MainWindow()
{
    m_state.saveLayout(*this);
    m_state.saveLocation(m_navigator->currentPage()->location());
}

void MainWindow::addPages(Commands &commands)
{
    commands.sessions = new SessionsPage(m_backend, {commands.connectAgents, commands.importFile, commands.showDemo});
    commands.traces = new TracesPage(m_backend, commands.connectAgents);
    m_navigator->addPage(new OverviewPage(m_backend, commands.connectAgents, commands.importFile, commands.showDemo));
    m_navigator->addPage(commands.sessions);
    commands.facts = new FactsPage(m_backend);
    m_navigator->addPage(commands.facts);
    m_navigator->addPage(new FabricPage(m_backend, commands.importFolder));
    commands.wiki = new WikiPage(m_backend);
    m_navigator->addPage(commands.wiki);
    m_navigator->addPage(new ReviewPage(m_backend));
    m_navigator->addPage(new WorkspacePage(m_backend));
    m_navigator->addPage(commands.traces);
    auto *activity = new ActivityPage(m_backend);
    connect(activity, &ActivityPage::restoreChosen, this, &MainWindow::restoreChosen);
    m_navigator->addPage(activity);
    m_navigator->addPage(new SettingsPage(m_backend));
    m_navigator->addPage(new AboutMePage(m_backend));
}

void MainWindow::addMenus(const Commands &commands)
{
    QMenu *memory = menuBar()->addMenu(tr("&Memory"));
    memory->addActions({commands.connectAgents, commands.connectHermes, commands.importFile, commands.importFolder});
    memory->addSeparator();
    memory->addAction(commands.facts->addFactAction());
    memory->addActions(commands.sessions->sessionActions());
    memory->addSeparator();
    memory->addActions(commands.wiki->pageActions());
    memory->addSeparator();
    memory->addAction(commands.pause);
    memory->addAction(iconFor(Glyph::Forget), tr("Forget a Text or a Person for Good…"), this, [this] {
        askWhatToForget(this, [this](const ForgetRequest &request) {
            auto *dialog = new ForgetDialog(m_backend, request, this);
            connect(dialog, &ForgetDialog::forgotten, m_notices, &Banner::showSuccess);
            dialog->open();
        });
    });
    memory->addSeparator();
    memory->addActions({makeLoginStart(), commands.quit});

    QMenu *edit = menuBar()->addMenu(tr("&Edit"));
    QAction *undo = m_changes->createUndoAction(this, tr("&Undo:"));
    QAction *redo = m_changes->createRedoAction(this, tr("&Redo:"));
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({QKeySequence(tr("Ctrl+Shift+Z")), QKeySequence(tr("Ctrl+Y"))});
    edit->addActions({undo, redo});
    edit->addSeparator();
    edit->addAction(commands.search);
    edit->addAction(tr("&Find"), QKeySequence::Find, this, [this] {
        if (const PageId here = m_navigator->currentPage()->location().page;
            here != PageId::Facts && here != PageId::Fabric && here != PageId::Wiki)
            m_navigator->go({PageId::Sessions});
        m_navigator->currentPage()->focusSearch();
    });
    edit->addActions(commands.sessions->hitActions());
    edit->addSeparator();
    edit->addAction(tr("&Try a Prompt"), QKeySequence(tr("Ctrl+T")), this, [this] {
        m_navigator->go({PageId::Traces});
        m_navigator->currentPage()->focusSearch();
    });
    edit->addAction(commands.traces->whyNotAction());

    addViewMenu();
    addHelpMenu(commands);
}

void MainWindow::addHelpMenu(const Commands &commands)
{
    QMenu *help = menuBar()->addMenu(tr("&Help"));
    help->addAction(tr("&Manual"), QKeySequence::HelpContents, this, [this] {
        auto *manual = findChild<ManualDialog *>();
        manual = manual ? manual : new ManualDialog(m_backend, this);
        manual->show();
        manual->raise();
    });
    help->addAction(commands.showDemo);
    help->addAction(tr("&About Memory OS"), this, [this] {
        auto *about = new QMessageBox(QMessageBox::NoIcon, tr("About Memory OS"),
                                      tr("Memory OS %1").arg(productVersion()), QMessageBox::Close, this);
        about->setAttribute(Qt::WA_DeleteOnClose);
        about->setIconPixmap(applicationIcon().pixmap(64));
        about->setInformativeText(
            tr("Long-term memory for Hermes and your other agents. MIT licence.\nThis memory is in %1.")
                .arg(m_backend.home().path()) +
            '\n' +
            //: Say here who made this translation.
            tr("Written in English."));
        about->open();
    });
}

void MainWindow::addViewMenu()
{
    QMenu *view = menuBar()->addMenu(tr("&View"));
    for (const Page *page : m_navigator->pages()) {
        const PageId id = page->location().page;
        const QString keys = id == PageId::AboutMe ? tr("Ctrl+M") : tr("Ctrl+%1").arg((static_cast<int>(id) + 1) % 10);
        view->addAction(page->icon(), tr("Go to %1").arg(page->title()), QKeySequence(keys), this,
                        [this, id] { m_navigator->go({id}); });
    }
    view->addSeparator();
    view->addActions({m_navigator->backAction(), m_navigator->forwardAction()});
    view->addSeparator();
    auto *appearances = new QActionGroup(this);
    for (const auto &[name, choice] :
         {std::pair(tr("&System Colours"), Appearance::System), std::pair(tr("&Light Colours"), Appearance::Light),
          std::pair(tr("&Dark Colours"), Appearance::Dark)}) {
        QAction *action = view->addAction(name, this, [this, appearance = choice] {
            applyAppearance(appearance);
            m_state.saveAppearance(appearance);
        });
        action->setCheckable(true);
        action->setChecked(choice == m_state.appearance());
        appearances->addAction(action);
    }
    view->addSeparator();
    view->addAction(tr("&Reset Layout"), this, [this] { WindowState::resetLayout(*this); });
}

void MainWindow::layOut(const Commands &commands)
{
    auto *sidebar = new Sidebar({m_navigator->backAction(), m_navigator->forwardAction(), commands.search});
    for (const Page *page : m_navigator->pages()) {
        const auto id = static_cast<int>(page->location().page);
        sidebar->insertPage(page->location().page == PageId::AboutMe ? 1 : id, id, page->icon(), page->title());
        connect(page, &Page::waitingChanged, sidebar, [sidebar, id](int count) { sidebar->setWaiting(id, count); });
    }
    sidebar->setCurrentPage(0);
    connect(sidebar, &Sidebar::pageChosen, this, [this](int index) { m_navigator->go({static_cast<PageId>(index)}); });
    connect(m_navigator, &Navigator::currentChanged, sidebar, &Sidebar::setCurrentPage);

    // Messages go below the page, so that nothing jumps under the pointer when one comes.
    auto *content = new QVBoxLayout;
    content->setContentsMargins(theme::pageMargin, theme::gap + 2, theme::pageMargin, theme::pageMargin);
    content->setSpacing(theme::gap);
    content->addWidget(m_navigator, 1);
    auto *paused = new Banner;
    connect(commands.pause, &QAction::toggled, paused, [paused, pause = commands.pause](bool on) {
        if (!on)
            return paused->hide();
        paused->showMessage(theme::Tone::Warning, tr("Capture is paused: nothing that is said is stored."),
                            tr("Resume"), [pause] { pause->trigger(); });
    });
    for (Banner *banner : {paused, m_errors, static_cast<Banner *>(m_imports), m_notices})
        content->addWidget(banner);
    setCentralWidget(new QWidget);
    auto *layout = new QHBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(sidebar);
    layout->addLayout(content, 1);
}

void MainWindow::showMessages()
{
    for (Page *page : m_navigator->pages()) {
        connect(page, &Page::failed, m_errors, &Banner::showError);
        connect(page, &Page::informed, m_notices, &Banner::showSuccess);
        connect(page, &Page::change, m_changes, &ChangeStack::make);
        for (const auto signal : {&ChangeStack::applied, &ChangeStack::reverted, &ChangeStack::failed})
            connect(m_changes, signal, page, &Page::requestRefresh);
    }
    connect(m_imports, &ImportBanner::refused, m_errors, &Banner::showError);
    connect(m_changes, &ChangeStack::failed, m_errors, &Banner::showError);
    connect(m_changes, &ChangeStack::applied, this, [this](const QString &description) {
        m_notices->showMessage(theme::Tone::Good, description + '.', tr("Undo"), [this] { m_changes->undo(); });
    });
    connect(m_changes, &ChangeStack::reverted, this, [this](const QString &description) {
        m_notices->showMessage(theme::Tone::Neutral, tr("Undone: %1.").arg(description), tr("Redo"),
                               [this] { m_changes->redo(); });
    });
}

QAction *MainWindow::makeLoginStart()
{
    const LoginStart start(m_backend.home());
    auto *action = new QAction(tr("Start at &Login"), this);
    action->setCheckable(true);
    action->setChecked(start.isOn());
    action->setEnabled(m_use == Use::Lasting);
    connect(action, &QAction::triggered, this, [this, action, start](bool on) {
        const auto done = start.set(on);
        action->setChecked(start.isOn());
        showOutcome(done ? Result(on ? tr("Memory OS will start when you log in.")
                                     : tr("Memory OS will no longer start when you log in."))
                         : done.error());
    });
    return action;
}

void MainWindow::startOutOfSight()
{
    constexpr int trayTimeoutMs = 10'000; // at login the panel may come after us
    QTimer::singleShot(QSystemTrayIcon::isSystemTrayAvailable() ? 0 : trayTimeoutMs, this, [this] {
        if (!isVisible() && !QSystemTrayIcon::isSystemTrayAvailable())
            showMinimized();
    });
}

void MainWindow::welcome()
{
    if (!m_state.markWelcomed())
        return;
    m_backend.run(
        this,
        [](Services &services) {
            const bool isNew = services.status().valueOr({}).agents.empty();
            return std::pair(isNew && looksLikeHermesHome(defaultHermesHome()),
                             isNew && std::ranges::any_of(CodingAgent::all(), &CodingAgent::isInstalled));
        },
        [this](std::pair<bool, bool> found) {
            const auto [hasHermes, hasOthers] = found;
            if (hasOthers)
                openAgentsDialog();
            else if (hasHermes)
                openConnectDialog();
        });
}

void MainWindow::bringToFront()
{
    setWindowState(windowState() & ~Qt::WindowMinimized);
    show();
    raise();
    activateWindow();
}

void MainWindow::showOutcome(const Result<QString> &outcome)
{
    outcome ? m_notices->showSuccess(*outcome) : m_errors->showError(outcome.error().message);
}

bool MainWindow::refusesConnecting()
{
    if (m_use == Use::Demo)
        m_errors->showError(
            tr("This memory is thrown away when you quit. To connect an agent, start Memory OS without --demo."));
    return m_use == Use::Demo;
}

void MainWindow::openAgentsDialog()
{
    if (refusesConnecting())
        return;
    auto *dialog = new AgentsDialog(m_backend, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &AgentsDialog::changed, m_notices, &Banner::showSuccess);
    connect(dialog, &AgentsDialog::importWanted, m_imports, &ImportBanner::start);
    connect(dialog, &AgentsDialog::hermesWanted, this, &MainWindow::openConnectDialog);
    dialog->open();
}

void MainWindow::openConnectDialog()
{
    if (refusesConnecting())
        return;
    auto *dialog = new ConnectDialog(m_backend, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &ConnectDialog::changed, m_notices, &Banner::showSuccess);
    connect(dialog, &ConnectDialog::importWanted, m_imports, &ImportBanner::start);
    dialog->open();
}

void MainWindow::chooseImport(bool folder)
{
    auto *picker = new QFileDialog(
        this, folder ? tr("Import an Agent's Folder or Work Notes") : tr("Import History"), defaultHermesHome(),
        folder ? QString() : tr("Histories and exports (*.db *.jsonl *.json *.zip *.zst);;All files (*)"));
    picker->setAttribute(Qt::WA_DeleteOnClose);
    picker->setFileMode(folder ? QFileDialog::Directory : QFileDialog::ExistingFile);
    picker->setFilter(picker->filter() | QDir::Hidden);
    connect(picker, &QFileDialog::fileSelected, m_imports, &ImportBanner::start);
    picker->open();
}

void MainWindow::openSearch()
{
    auto *dialog = new SearchDialog(m_backend, commandsIn(menuBar()->actions()), this);
    connect(dialog, &SearchDialog::navigate, m_navigator, &Navigator::go);
    dialog->open();
}

void MainWindow::askToQuit()
{
    if (m_use == Use::Demo)
        return emit quitChosen();
    m_backend.run(
        this, [](Services &services) { return !services.status().valueOr({}).agents.empty(); },
        [this](bool agentIsConnected) {
            if (findChild<QuitDialog *>())
                return;
            bringToFront();
            auto *dialog = new QuitDialog(m_backend.home(), agentIsConnected, this);
            connect(dialog, &QuitDialog::quitChosen, this, &MainWindow::quitChosen);
            connect(dialog, &QuitDialog::failed, m_errors, &Banner::showError);
            dialog->open();
        });
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    if (qApp->isSavingSession())
        return emit quitChosen(); // a question would hold up the logout
    event->ignore();
    if (m_use == Use::Lasting && QSystemTrayIcon::isSystemTrayAvailable())
        hide();
    else
        askToQuit();
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    if (localPathsIn(event->mimeData()).isEmpty())
        return;
    event->setDropAction(Qt::CopyAction); // a move would have the file manager delete the file
    event->accept();
}

void MainWindow::dropEvent(QDropEvent *event)
{
    for (const QString &path : localPathsIn(event->mimeData()))
        CurationService::looksLikeSource(path) ? findChild<WikiPage *>()->addSource(path) : m_imports->start(path);
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

// The mouse's side buttons, wherever in the window the pointer is.
bool MainWindow::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() != QEvent::MouseButtonPress)
        return false;
    const Qt::MouseButton button = static_cast<QMouseEvent *>(event)->button();
    if (button != Qt::BackButton && button != Qt::ForwardButton)
        return false;
    (button == Qt::BackButton ? m_navigator->backAction() : m_navigator->forwardAction())->trigger();
    return true;
}

} // namespace mos
