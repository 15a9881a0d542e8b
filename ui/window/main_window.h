#pragma once

#include "automation/backup/backup.h"
#include "ui/window/window_state.h"

#include <QMainWindow>

namespace mos {

class Banner;
class ChangeStack;
class ImportBanner;
class Navigator;

class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    // A demo offers nothing that would outlast its home: no agent, no start at login, no host left behind.
    enum class Use { Lasting, Demo };

    explicit MainWindow(Backend &backend, Use use = Use::Lasting);
    ~MainWindow() override;
    Q_DISABLE_COPY_MOVE(MainWindow)

    void bringToFront();
    void startOutOfSight();
    // Offers a new user's agents, once.
    void welcome();
    void showOutcome(const Result<QString> &outcome);

signals:
    void quitChosen();
    void demoWanted();
    void restoreChosen(const mos::Backup &backup);

protected:
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    struct Commands;

    void addPages(Commands &commands);
    void addMenus(const Commands &commands);
    void addViewMenu();
    void addHelpMenu(const Commands &commands);
    void layOut(const Commands &commands);
    QAction *makeLoginStart();
    void showMessages();

    [[nodiscard]] bool refusesConnecting();
    void openAgentsDialog();
    void openConnectDialog();
    void chooseImport(bool folder);
    void openSearch();
    void askToQuit();

    Backend &m_backend;
    Use m_use;
    WindowState m_state;
    Navigator *m_navigator;
    ChangeStack *m_changes;
    Banner *m_errors;
    Banner *m_notices;
    ImportBanner *m_imports;
};

} // namespace mos
