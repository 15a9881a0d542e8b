#include "api/services/health_service.h"
#include "base/file_lock.h"
#include "base/files.h"
#include "support/test_window.h"

#include <QAbstractItemModelTester>
#include <QAccessible>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSignalSpy>
#include <QSplitter>
#include <QSystemTrayIcon>

namespace mos::test {

class MainWindowTest : public QObject
{
    Q_OBJECT

    static void runCommand(TestWindow &window, const QString &words)
    {
        window.press(QKeySequence("Ctrl+K"));
        window.type(words);
        window.press(Qt::Key_Return);
    }

    static void put(const QString &path, const QByteArray &text)
    {
        QDir().mkpath(QFileInfo(path).path());
        must(writeFileAtomically(path, text));
    }

private slots:
    void oneSearchReachesMemoryAndCommands()
    {
        TestCore core;
        core.tell("The heron nests in Tromsø", "Noted.", {}, {"work", "telegram:1"});
        core.tell("Something newer");
        TestWindow window(core);
        window.press(QKeySequence("Ctrl+K"));
        const QAbstractItemModelTester tester(window.named<QListView>("Results")->model());
        window.type("troms");
        window.press(Qt::Key_Return);
        QTRY_COMPARE(window.conversation(), "The heron nests in Tromsø|Noted.");
        runCommand(window, "go sett");
        QTRY_VERIFY(window.text().contains("Budget for one prompt"));
        QTest::mouseClick(window->windowHandle(), Qt::BackButton, {}, {400, 20});
        QTRY_VERIFY(window.conversation().contains("heron"));
    }

    void punctuationAloneMatchesNoCommand()
    {
        TestCore core;
        TestWindow window(core);
        window.press(QKeySequence("Ctrl+K"));
        window.type("?");
        QTRY_COMPARE(window.named<QListView>("Results")->model()->rowCount(), 0);
    }

    void searchReachesTheWikiTheWorkspaceAndSettings()
    {
        TestCore core;
        put(core->home().wikiPath() + "/Heron.md", "It nests in Tromsø.\n");
        core.settle();
        TestWindow window(core);
        const auto openFound = [&](const QString &words) {
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            window.press(QKeySequence("Ctrl+K"));
            window.type(words);
            QTRY_COMPARE(window.named<QListView>("Results")->model()->rowCount(), 1);
            window.press(Qt::Key_Return);
        };
        openFound("troms");
        QTRY_VERIFY(window.named<QPlainTextEdit>("The page's text")->toPlainText().contains("nests"));
        openFound("backup.keep");
        QTRY_VERIFY(window.text().contains("Backups to keep"));
        openFound("documentation wins");
        QTRY_VERIFY(window.text().contains("characters left"));
    }

    void aFactLeadsToThePageOfItsEntity()
    {
        TestCore core;
        put(core->home().wikiPath() + "/people/ada.md", "---\naliases: [Ada Byron]\n---\nShe keeps the ledger.\n");
        core.addFact("Ada Byron prefers short meetings");
        core.settle();
        TestWindow window(core, "Ctrl+3");
        auto *facts = window.named<QAbstractItemView>("Facts");
        QTRY_COMPARE(facts->model()->rowCount(), 1);
        clickRow(facts, 0);
        window.click("Show the wiki page on Ada Byron");
        QTRY_VERIFY(window.named<QPlainTextEdit>("The page's text")->toPlainText().contains("ledger"));
    }

    void itReopensAsItWasLeft()
    {
        TestCore core;
        core.tell("The older one");
        core.tell("The newer one");
        const auto splitter = [](TestWindow &window) { return window->findChild<QSplitter *>("sessions"); };
        QList<int> sizes;
        {
            TestWindow window(core, "Ctrl+2");
            auto *list = window.named<QListView>("Sessions");
            QTRY_COMPARE(list->model()->rowCount(), 2);
            clickRow(list, 1);
            window->resize(window->width(), 500);
            splitter(window)->setSizes({1000, 1000});
            sizes = splitter(window)->sizes();
            runCommand(window, "dark");
            QTRY_VERIFY(QApplication::palette().base().color().lightness() < 100);
        }
        applyAppearance(Appearance::System);
        TestWindow window(core);
        QTRY_COMPARE(window.conversation(), "The older one|Noted.");
        QCOMPARE(window->height(), 500);
        QCOMPARE(splitter(window)->sizes(), sizes);
        QVERIFY(window.messages().constFirst()->palette().text().color().lightness() > 200);
        runCommand(window, "system col");
        QTRY_VERIFY(window.messages().constFirst()->palette().text().color().lightness() < 100);
    }

    void everyControlHasANameAndEveryPageFitsASmallScreen()
    {
        TestCore core;
        core.tell("My cat is called " + QString(400, 'x'), "Noted.", QString(200, 's'),
                  {QString(200, 'p'), "telegram:1"});
        core.ask("What is my cat called?");
        TestWindow window(core);
        for (const char *keys : {"Ctrl+1", "Ctrl+2", "Ctrl+4", "Ctrl+5", "Ctrl+8", "Ctrl+9", "Ctrl+0"}) {
            window.press(QKeySequence(keys));
            QTest::qWait(300);
            for (QWidget *widget : window->findChildren<QWidget *>()) {
                if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) && !widget->focusProxy())
                    QVERIFY2(!QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty(),
                             widget->metaObject()->className());
            }
            QVERIFY(QRect(0, 0, 1100, 600).contains(QRect({}, window->minimumSizeHint())));
        }
    }

    void aDroppedFileIsImportedOrRefusedByName()
    {
        TestCore core;
        TestWindow window(core, "Ctrl+2");
        QTRY_VERIFY(window.text().contains("No conversations yet"));
        must(writeFileAtomically(core.path("photo.png"), "hello"));
        window.drop(core.path("photo.png"));
        QTRY_VERIFY(window.text().contains("photo.png is not a Hermes home"));
        window.drop(core.writeExport({exportedSession("s", {"Dropped in"}, core.now())}));
        QTRY_COMPARE(window.conversation(), "Dropped in");
        QTRY_VERIFY(window.text().contains("1 session read, 1 new message."));
    }

    void anImportCanBeCancelledWhileTheWindowWorks()
    {
        TestCore core;
        QList<QJsonObject> sessions;
        for (int number = 0; number < 2000; ++number)
            sessions << exportedSession(QString::number(number), QStringList(50, "The same few words"),
                                        core.now() - number);
        TestWindow window(core);
        window.drop(core.writeExport(sessions));
        window.press(QKeySequence("Ctrl+2"));
        QTRY_VERIFY(window.conversation().contains("The same few words"));
        window.click("Cancel");
        QTRY_VERIFY(window.text().contains("was cancelled"));
        QVERIFY(core.messageCount() < 100'000);
    }

    void connectingImportsAProfileAndMarksItsOwner()
    {
        TestCore core;
        const QString profile = core.path("hermes/profiles/work");
        QDir().mkpath(profile);
        qputenv("HERMES_HOME", core.path("hermes").toUtf8());
        Database(profile + "/state.db", Database::Access::ReadWrite)
            .runScript("CREATE TABLE sessions (id, source, user_id, display_name); CREATE TABLE messages (session_id, "
                       "role, content, timestamp);"
                       "INSERT INTO sessions VALUES ('s', 'telegram', '7', 'Ada'); INSERT INTO messages VALUES ('s', "
                       "'user', 'My bike is green', 1.7e9)");
        TestWindow window(core);
        window.click("Connect Agents…");
        window.click("Set Up Hermes…");
        window.choose("Hermes home", canonicalPath(profile));
        auto *senders = window.named<QListWidget>("Gateway senders who are you");
        clickRow(senders, 0);
        QTest::keyClick(senders, Qt::Key_Space);
        window.click("Connect “hermes” too");
        window.click("Connect");
        QTRY_VERIFY(core.ask("What colour is my bike?").contains("green"));
        QVERIFY(!QFileInfo::exists(core.path("hermes/plugins")));
    }

    void theFirstRunTakesOnEverythingInOneStep()
    {
        TestCore core;
        qputenv("HERMES_HOME", core.path("hermes").toUtf8());
        put(core.path("hermes/config.yaml"), "plugins:\n  enabled: [icarus]\n");
        put(core.path("hermes/plugins/icarus/plugin.yaml"), "name: icarus\n");
        put(core.path("hermes/profiles/work/config.yaml"), "{}\n");
        put(core.path("hermes/.env"), "FABRIC_DIR=" + core.path("my vault/fabric").toUtf8() + '\n');
        put(core.path("my vault/fabric/a.md"),
            "---\nagent: scout\ntype: note\nsummary: The kiln\n---\nIt fires at dawn.\n");
        put(core.path("my vault/wiki/concepts/glaze.md"), "Celadon glaze needs iron.\n");
        QDir().mkpath(core.path("my vault/wiki/raw"));
        TestWindow window(core);
        window->welcome();
        QTRY_VERIFY(window.text().contains("hermes plugins disable icarus"));
        window.click("Connect");
        QTRY_VERIFY(core.ask("When does the kiln fire?").contains("dawn"));
        QTRY_VERIFY(core.ask("What does celadon glaze need?").contains("iron"));
        QCOMPARE(must(core->status()).agents.size(), 2);
    }

    void theFirstRunOffersEveryProfilesSendersAndReportsEveryImport()
    {
        TestCore core;
        qputenv("HERMES_HOME", core.path("hermes").toUtf8());
        for (const QString home : {"hermes", "hermes/profiles/work"}) {
            put(core.path(home + "/config.yaml"), "{}\n");
            Database(core.path(home + "/state.db"), Database::Access::ReadWrite)
                .runScript(
                    QString("CREATE TABLE sessions (id, source, user_id, display_name); CREATE TABLE messages "
                            "(session_id, role, content, timestamp); INSERT INTO sessions VALUES ('s', 'telegram', "
                            "'%1', 'Ada'); INSERT INTO messages VALUES ('s', 'user', 'My bike is green', 1.7e9)")
                        .arg(home.size())
                        .toUtf8());
        }
        TestWindow window(core);
        window->welcome();
        QTRY_VERIFY(window.text().contains("imports 1 session"));
        QCOMPARE(window.named<QListWidget>("Gateway senders who are you")->count(), 2);
        window.click("Connect");
        QTRY_VERIFY(window.text().contains("Imported work/state.db"));
        QTRY_VERIFY(window.text().contains("Imported hermes/state.db"));
    }

    void itStartsAtLoginWhenAsked()
    {
        TestCore core;
        TestWindow window(core);
        const QString entry = QDir::homePath() + "/.config/autostart/memory-os.desktop";
        runCommand(window, "start at login");
        QTRY_VERIFY(readFile(entry).valueOr({}).contains("--background --home \"" + core->home().path().toUtf8()));
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        runCommand(window, "start at login");
        QTRY_VERIFY(!QFileInfo::exists(entry));
    }

    void theTrayPausesCapture()
    {
        TestCore core;
        TestWindow window(core);
        const auto *tray = window->findChild<QSystemTrayIcon *>();
        tray->contextMenu()->actions().at(1)->trigger();
        QTRY_VERIFY(!core.tell("Not for keeping"));
        QTRY_VERIFY(tray->toolTip().contains("paused"));
        tray->contextMenu()->actions().at(1)->trigger();
        QTRY_VERIFY(core.tell("For keeping"));
    }

    void quittingSaysWhetherMemoryKeepsRunning()
    {
        TestCore core;
        TestWindow window(core);
        const QSignalSpy quit(window.get(), &MainWindow::quitChosen);
        window->close();
        QTRY_VERIFY(window.text().contains("Memory stops with the window."));
        window.click("Cancel");
        QVERIFY(window->isVisible() && quit.isEmpty());

        FileLock serve(core->home().lockPath("serve"));
        QVERIFY(must(serve.tryLock()));
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        window.press(QKeySequence("Ctrl+Q"));
        QTRY_VERIFY(window.text().contains("Memory keeps running."));
        window.click("Quit");
        QCOMPARE(quit.size(), 1);
    }
};

TEST_SUITE(MainWindowTest)

} // namespace mos::test

#include "main_window_test.moc"
