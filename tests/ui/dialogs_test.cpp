#include "api/services/backup_service.h"
#include "api/services/forget_service.h"
#include "api/services/hook_service.h"
#include "base/files.h"
#include "layers/sessions/browse_service.h"
#include "support/test_window.h"
#include "ui/common/chat_markdown.h"
#include "ui/common/markdown_view.h"

#include <QAction>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QMenuBar>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QSignalSpy>
#include <QTabBar>
#include <QTableView>

namespace mos::test {

namespace {

// What holds on every page and in every dialog.
class DialogsTest : public QObject
{
    Q_OBJECT

    static void fill(TestCore &core)
    {
        core.connectHermes();
        core.teach("My cat is called Biscuit");
        must(core->hooks().storeTurn(
            {{.scope = {}, .name = "s", .platform = "cli", .project = "orchard"}, "Prune the pears", "Done."}));
        core.ask("What is my cat called?");
        must(writeFileAtomically(core->home().wikiPath() + "/index.md", "# Home\n\nThe **edge** [[proxy]] listens.\n"));
        must(makeFolder(core->home().path() + "/fabric"));
        must(writeFileAtomically(core->home().path() + "/fabric/a.md",
                                 "---\nid: a1\nagent: x\ntype: note\nsummary: Rota\n---\nText.\n"));
        must(core->runJob("rescan"));
        core.tell("The locker word is pelican");
        must(core->forgetting().hide({{}, "h", "cli"}, {.scope = {}, .text = "pelican"}));
        must(core->backups().backUp());
        core.settle();
    }

    // A button, or else a command of the menus.
    static QDialog *openWith(TestWindow &window, const QString &name)
    {
        const auto run = [&] {
            if (auto *button = window.find<QAbstractButton>(name); button && button->isEnabled())
                return button->click(), true;
            for (QAction *action : window->findChildren<QAction *>()) {
                if (action->text().remove('&') == name && action->isEnabled())
                    return action->trigger(), true;
            }
            return false;
        };
        if (!QTest::qWaitFor(run) || !QTest::qWaitFor([] { return QApplication::activeModalWidget() != nullptr; }))
            qFatal("\"%s\" opens no dialog", qPrintable(name));
        return qobject_cast<QDialog *>(QApplication::activeModalWidget());
    }

private slots:
    void enterAndEscape_data()
    {
        QTest::addColumn<QString>("page");
        QTest::addColumn<int>("tab");
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("pressed"); // by Enter; never one that destroys
        const auto row = [](const char *command, const char *page, int tab, const char *typed, const char *pressed) {
            QTest::newRow(command) << page << tab << command << typed << pressed;
        };
        row("Add a Fact…", "Ctrl+3", -1, "I sail", "Save");
        row("Add a Line…", "Ctrl+M", -1, "I sail", "Save");
        row("Rename…", "Ctrl+3", 2, "grove", "OK");
        row("New Page…", "Ctrl+5", -1, "Pears", "Create");
        row("Rename Page…", "Ctrl+5", -1, "Pears", "Rename");
        row("Forget Page for Good…", "Ctrl+5", -1, "", "Cancel");
        row("Forget Session for Good…", "Ctrl+2", -1, "", "Cancel");
        row("Forget Entry for Good…", "Ctrl+4", -1, "", "Cancel");
        row("Forget a Text or a Person for Good…", "Ctrl+1", -1, "cat", "Preview");
        row("Destroy Now…", "Ctrl+6", 4, "", "Cancel");
        row("Restore…", "Ctrl+9", 4, "", "Cancel");
        row("Delete…", "Ctrl+9", 4, "", "Cancel");
        row("About Memory OS", "Ctrl+1", -1, "", "Close");
        row("Quit", "Ctrl+1", -1, "", "Quit");
        for (const char *command : {"Edit Entry…", "Why Not This?", "Search Everything", "Connect Agents…",
                                    "Connect Hermes…", "Import History…"})
            row(command, command[0] == 'E' ? "Ctrl+4" : "Ctrl+8", -1, "", "");
    }
    void enterAndEscape()
    {
        QFETCH(QString, page);
        QFETCH(int, tab);
        QFETCH(QString, command);
        QFETCH(QString, typed);
        QFETCH(QString, pressed);
        TestCore core;
        fill(core);
        TestWindow window(core, page);
        for (QTabBar *tabs : window->findChildren<QTabBar *>()) {
            if (tabs->isVisible() && tab >= 0)
                tabs->setCurrentIndex(tab);
        }
        const QSignalSpy rejected(openWith(window, command), &QDialog::rejected);
        window.press(Qt::Key_Escape);
        QTRY_VERIFY(!QApplication::activeModalWidget());
        QCOMPARE(core.facts().size(), 1);
        if (pressed.isEmpty()) { // Enter is for its text or its list
            QCOMPARE(rejected.size(), 1);
            return;
        }

        const QDialog *dialog = openWith(window, command);
        QString clicked;
        connect(dialog->findChild<QDialogButtonBox *>(), &QDialogButtonBox::clicked, dialog,
                [&](const QAbstractButton *button) { clicked = button->text().remove('&'); });
        if (command.startsWith("Forget for Good") && typed.isEmpty())
            window.named<QAbstractButton>("Forget for Good");
        window.type(typed);
        window.press(Qt::Key_Return);
        QCOMPARE(clicked, pressed);
    }

    void noPageHasJargonOrARawKey()
    {
        TestCore core;
        fill(core);
        TestWindow window(core);
        static const QRegularExpression jargon(
            R"((?i)\b(?:gate|fabric)\b(?![/”])|\b(?:recall|llm|embedding|wiki|tools)\.[a-z])");
        for (const QChar key : QString("1234567890M")) {
            window.press(QString("Ctrl+") + key);
            QStringList words = window.text().split('\n');
            for (const QAction *action : window->findChildren<QAction *>())
                words << action->text();
            words.removeIf([&](const QString &line) { return line.startsWith('/'); });
            QCOMPARE(words.filter(jargon), QStringList());
        }
    }

    void anEmptyWindowOffersTheDemo()
    {
        TestCore core;
        TestWindow window(core);
        const QSignalSpy wanted(window.get(), &MainWindow::demoWanted);
        window.click("Look at the Demo");
        QCOMPARE(wanted.size(), 1);
        core.tell("My cat is called Biscuit");
        QTRY_VERIFY(!window.find<QAbstractButton>("Look at the Demo"));
    }

    void f77TheSearchBoxLetsCtrlEThrough()
    {
        TestCore core;
        fill(core);
        TestWindow window(core, "Ctrl+2");
        window.named<QAbstractButton>("Export Session as Markdown…");
        QKeyEvent asking(QEvent::ShortcutOverride, Qt::Key_E, Qt::ControlModifier);
        asking.ignore();
        QApplication::sendEvent(window.named<QLineEdit>("Search sessions"), &asking);
        QVERIFY(!asking.isAccepted());
        window.press(QKeySequence::Find);
        window.press(QString("Ctrl+E"));
        QVERIFY(window->findChild<QFileDialog *>());
    }

    void f79UnfencedCodeKeepsItsIndentation()
    {
        const QString code = "def prune(tree):\n    if tree:\n        return tree";
        QCOMPARE(MarkdownView(chatMarkdown(code, Writer::Person), nullptr).toPlainText().trimmed(), code);
    }

    void f79SessionsAreFoundBestFirst()
    {
        TestCore core;
        core.tell("Prune the pears", "The pears are pruned.", "best");
        for (int later = 0; later < 5; ++later) {
            core.advance(3600);
            core.tell("Buy pears");
        }
        const std::vector<SessionEntry> first = must(core->browse().sessions({}, "pears", {}, 4));
        QCOMPARE(first.front().session.header.name, "best");
        QCOMPARE(first.size() + must(core->browse().sessions({}, "pears", first.back().key(), 4)).size(), 6U);
    }

    void f79AWikiHitHasItsPageAndNoMarkup()
    {
        TestCore core;
        fill(core);
        TestWindow window(core, "Ctrl+K");
        window.type("listens");
        QTRY_COMPARE(rowText(window.named<QListView>("Results"), 0), "Home: The edge proxy listens.");
    }

    void f79NothingIsClippedInTheSmallestWindow()
    {
        TestCore core;
        fill(core);
        TestWindow window(core, "Ctrl+3");
        QTRY_VERIFY(rowText(window.named<QTableView>("Facts"), 0).contains("Biscuit"));
        clickRow(window.named<QTableView>("Facts"), 0);
        window.named<QWidget>("Trust");
        window->resize(1, 1);
        for (const QChar key : QString("31245678M90")) {
            window.press(QString("Ctrl+") + key);
            for (const QScrollArea *area : window->findChildren<QScrollArea *>())
                QTRY_VERIFY2(!area->horizontalScrollBar()->isVisible(), qPrintable(key));
        }
        QVERIFY2(window->width() <= 1024 && window->height() <= 600,
                 qPrintable(QString("%1×%2").arg(window->width()).arg(window->height())));
        window.press(QString("Ctrl+9"));
        window.named<QTabBar>("View")->setCurrentIndex(4);
        VERIFY_HAS(window.text(), "in another folder are not in them");
    }
};

} // namespace

TEST_SUITE(DialogsTest)

} // namespace mos::test

#include "dialogs_test.moc"
