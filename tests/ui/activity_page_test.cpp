#include "api/services/backup_service.h"
#include "api/services/forget_service.h"
#include "api/services/upkeep_service.h"
#include "base/files.h"
#include "support/test_window.h"

#include <QAction>
#include <QSignalSpy>

namespace mos::test {

class ActivityPageTest : public QObject
{
    Q_OBJECT

    static void openTab(TestWindow &window, int index)
    {
        auto *tabs = window.named<QTabBar>("View");
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(index).center());
    }

    static void trigger(TestWindow &window, const QString &text)
    {
        for (QAction *action : window->findChildren<QAction *>()) {
            if (action->text().remove('&') == text)
                return action->trigger();
        }
        qFatal("The window has no action \"%s\"", qPrintable(text));
    }

private slots:
    void aDeadLetterShowsItsErrorAndCanBeRetried()
    {
        TestCore core;
        must(writeFileAtomically(core->home().backupsPath(), "A file is in the way."));
        must(core->runJob("backup"));
        QTRY_VERIFY(!must(core->upkeep().jobs(1)).jobs.front().error.isEmpty());
        Database(core->home().databasePath(), Database::Access::ReadWrite).run("UPDATE jobs SET state = 'failed'");
        TestWindow window(core, "Ctrl+9");
        const auto *jobs = window.named<QListView>("Jobs");
        QTRY_VERIFY(rowText(jobs, 0).contains("Failed"));
        VERIFY_HAS(rowText(jobs, 0), core->home().backupsPath());

        QVERIFY(QFile::remove(core->home().backupsPath()));
        window.click("Retry");
        QTRY_VERIFY(rowText(jobs, 0).contains("Done"));
        QCOMPARE(core->backups().list().size(), 1);
    }

    void whatAnAgentHidIsBroughtBackOrDestroyed()
    {
        TestCore core;
        core.tell("My locker code word is pelican. My bike is green.");
        for (const char *word : {"pelican", "green"})
            must(core->forgetting().hide({{}, "chat", "cli"}, {.scope = {}, .text = word}));
        TestWindow window(core, "Ctrl+6");
        auto *list = window.named<QListView>("Hidden");
        QTRY_COMPARE(list->model()->rowCount(), 2);
        clickRow(list, 0);
        window.click("Bring Back");
        QTRY_COMPARE(list->model()->rowCount(), 1);
        VERIFY_HAS(core.search("bike").join(' '), "green");
        clickRow(list, 0);
        window.click("Destroy Now…");
        window.click("Destroy Now");
        QTRY_VERIFY(!core.homeContains("pelican"));
    }

    void upkeepIsPreviewedRunAndUndone()
    {
        TestCore core;
        must(core->settings().set(setting::upkeep, "false"));
        core.addFact("The staging printer stands on the third floor");
        core.letDaysPass(200);
        TestWindow window(core, "Ctrl+9");
        openTab(window, 1);
        window.click("Preview");
        VERIFY_HAS(rowText(window.named<QListView>("Findings"), 0), "staging printer");
        QCOMPARE(core.facts().size(), 1);
        window.click("Close");
        window.click("Run Now");
        QTRY_VERIFY(window.text().contains("Archived what had faded"));
        QCOMPARE(core.facts().size(), 0);
        window.click("Undo");
        QTRY_COMPARE(core.facts().size(), 1);
    }

    void anArchivedFactIsRestored()
    {
        TestCore core;
        must(core->upkeep().setArchived(factSource, core.addFact("The ferry leaves from the north pier"), true));
        TestWindow window(core, "Ctrl+9");
        openTab(window, 3);
        const auto *archive = window.named<QListView>("Archive");
        QTRY_VERIFY(rowText(archive, 0).contains("north pier"));
        window.click("Restore");
        QTRY_COMPARE(archive->model()->rowCount(), 0);
        VERIFY_HAS(core.ask("Where does the ferry leave from?"), "north pier");
    }

    void aBackupIsMadeAndChosenForRestoring()
    {
        TestCore core;
        TestWindow window(core, "Ctrl+9");
        int chosen = 0;
        connect(window.get(), &MainWindow::restoreChosen, this, [&] { ++chosen; });
        openTab(window, 4);
        window.click("Back Up Now");
        QTRY_VERIFY(rowText(window.named<QListView>("Backups"), 0).contains("On request"));
        window.click("Restore…");
        QTRY_VERIFY(window.text().contains("set aside first"));
        QCOMPARE(chosen, 0);
        window.click("Restore");
        QTRY_COMPARE(chosen, 1);
    }

    void theOverviewRunsTheChecks()
    {
        TestCore core;
        TestWindow window(core);
        window.click("Run Checks");
        QCOMPARE(window.named<QLabel>("Store and recall")->text(), "Passed");
        VERIFY_HAS(window.text(), "memoryctl connect");
        QCOMPARE(core.messageCount(), 0);
    }

    void captureIsPausedFromTheMenu()
    {
        TestCore core;
        TestWindow window(core);
        trigger(window, "Pause Capture");
        QTRY_VERIFY(window.text().contains("Capture is paused"));
        QVERIFY(!core.tell("My bike is green"));
        window.click("Resume");
        QTRY_VERIFY(!window.text().contains("Capture is paused"));
        QVERIFY(core.tell("My bike is red"));
    }

    void aTextIsForgottenAfterAPreview()
    {
        TestCore core;
        core.teach("My locker code word is pelican");
        TestWindow window(core);
        trigger(window, "Forget a Text or a Person for Good…");
        QTest::keyClicks(window.named<QLineEdit>("What to forget"), "pelican");
        window.click("Preview");
        QTRY_VERIFY(window.text().contains("1 message"));
        QVERIFY(core.homeContains("pelican"));
        window.click("Forget for Good");
        QTRY_VERIFY(!core.homeContains("pelican"));
    }
};

TEST_SUITE(ActivityPageTest)

} // namespace mos::test

#include "activity_page_test.moc"
