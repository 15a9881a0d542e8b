#include "ui/window/main_window.h"

#include "ui/common/icons.h"
#include "ui/connect/connect_dialog.h"
#include "ui/connect/import_banner.h"
#include "ui/traces/traces_page.h"
#include "ui/window/sidebar.h"

#include <QBoxLayout>
#include <QMenuBar>

namespace mos {

MainWindow::MainWindow(Backend &backend)
    : m_backend(backend), m_banner(new Banner), m_imports(new ImportBanner(backend))
{
    setWindowTitle(tr("Memory OS"));
    setWindowIcon(applicationIcon());
    resize(1200, 680);

    QMenu *menu = menuBar()->addMenu(tr("&Memory"));
    QAction *connectHermes =
        menu->addAction(iconFor(Glyph::Plug), tr("&Connect Hermes…"), this, &MainWindow::openConnectDialog);
    auto *traces = new TracesPage(backend, connectHermes);
    menu->addAction(tr("&Try a Prompt"), QKeySequence(tr("Ctrl+T")), traces, &TracesPage::focusTryBox);
    menu->addSeparator();
    menu->addAction(tr("&Quit"), QKeySequence(tr("Ctrl+Q")), this, &QWidget::close);

    auto *sidebar = new Sidebar;
    sidebar->addPage(iconFor(Glyph::Traces), tr("Traces"));
    sidebar->setCurrentRow(0);
    auto *content = new QVBoxLayout;
    content->setContentsMargins(QMargins() + theme::pageMargin);
    content->setSpacing(theme::gap);
    content->addWidget(m_banner);
    content->addWidget(m_imports);
    content->addWidget(traces, 1);
    setCentralWidget(new QWidget);
    auto *layout = new QHBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(sidebar);
    layout->addLayout(content, 1);

    connect(traces, &TracesPage::failed, m_banner, &Banner::showError);
    connect(m_imports, &ImportBanner::refused, m_banner, &Banner::showError);
    traces->focusTryBox();
}

void MainWindow::bringToFront()
{
    setWindowState(windowState() & ~Qt::WindowMinimized);
    show();
    raise();
    activateWindow();
}

void MainWindow::openConnectDialog()
{
    auto *dialog = new ConnectDialog(m_backend, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &ConnectDialog::changed, this,
            [this](const QString &message) { m_banner->showMessage(theme::Tone::Good, message); });
    connect(dialog, &ConnectDialog::importWanted, m_imports, &ImportBanner::start);
    dialog->open();
}

} // namespace mos
