#include "base/files.h"
#include "layers/wiki/curation_service.h"
#include "support/test_window.h"
#include "ui/common/diff_view.h"
#include "ui/review/review_page.h"
#include "ui/wiki/graph_view.h"

#include <QAbstractItemView>
#include <QDir>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTextBlock>
#include <QTextBrowser>

namespace mos::test {

namespace {

class WikiPageTest : public QObject
{
    Q_OBJECT

    static void put(TestCore &core, const QString &file, const QByteArray &text)
    {
        const QString path = core->home().wikiPath() + '/' + file;
        QDir().mkpath(QFileInfo(path).path());
        must(writeFileAtomically(path, text));
        core.settle();
    }

    static QByteArray stored(TestCore &core, const QString &file)
    {
        return readFile(core->home().wikiPath() + '/' + file).valueOr({});
    }

    static QPlainTextEdit *editorWith(TestWindow &window, const QString &text)
    {
        auto *edit = window.named<QPlainTextEdit>("The page's text");
        if (!QTest::qWaitFor([&] { return edit->toPlainText().contains(text) && !edit->isReadOnly(); }, 10'000))
            qFatal("The editor lacks \"%s\": %s", qPrintable(text), qPrintable(edit->toPlainText()));
        edit->setFocus();
        edit->moveCursor(QTextCursor::End);
        return edit;
    }

private slots:
    void aNewPageIsSavedAsItIsTypedAndRecalled()
    {
        TestCore core;
        TestWindow window(core, "Ctrl+5");
        QTRY_VERIFY(window.text().contains("No pages yet"));
        window.press(QString("Ctrl+Shift+N"));
        window.named<QLineEdit>("Title")->setText("Edge proxy");
        window.choose("Template", "Entity");
        window.click("Create");
        editorWith(window, "type: entity")->insertPlainText("The edge proxy listens on port 8443.");
        QTRY_VERIFY(core.ask("Which port does the edge proxy listen on?").contains("[wiki]"));
        QTRY_VERIFY(stored(core, "entities/Edge proxy.md").endsWith("8443."));
        QTRY_VERIFY(window->findChild<QTextBrowser *>()->toPlainText().contains("8443"));
    }

    void aLongPageIsColouredToItsEndWithoutBeingEdited()
    {
        TestCore core;
        put(core, "index.md", QByteArray("## Part\n\nSome **bold** text.\n\n").repeated(5000) + "# End");
        TestWindow window(core, "Ctrl+5");
        const QTextDocument *text = editorWith(window, "# End")->document();
        QTRY_VERIFY_WITH_TIMEOUT(!text->lastBlock().layout()->formats().isEmpty(), 60'000);
        for (QTextBlock line = text->begin(); line.isValid(); line = line.next())
            QVERIFY(!line.text().startsWith('#') || !line.layout()->formats().isEmpty());
        QVERIFY(!text->isUndoAvailable());
    }

    void f21AnEditChangesOnlyItsLines()
    {
        TestCore core;
        const QByteArray page =
            "\xef\xbb\xbf---\r\n# comment\r\ntitle: \"Fix #12: retry\"\r\nmine: 1\r\n---\r\nPort\xc2\xa0"
            "80 and port 80.\r\n";
        put(core, "index.md", page);
        TestWindow window(core, "Ctrl+5");
        editorWith(window, "retry");
        window.press(QString("Ctrl+H"));
        window.named<QLineEdit>("Find in the page")->setText("80");
        window.named<QLineEdit>("Replace with")->setText("8080");
        window.click("Replace All");
        window.press(QString("Ctrl+1"));
        QTRY_COMPARE(stored(core, "index.md"), QByteArray(page).replace("80", "8080"));
    }

    void aLinkIsCompletedAndFollowedAndLeadsBack()
    {
        TestCore core;
        put(core, "net/Proxy.md", "# Proxy\n#network\n");
        put(core, "index.md", "Home\n");
        TestWindow window(core, "Ctrl+5");
        QPlainTextEdit *edit = editorWith(window, "Home");
        for (const char *typed : {"#net", " [[pro"}) {
            QTest::keyClicks(edit, typed);
            QTRY_VERIFY(QApplication::activePopupWidget());
            QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        }
        QCOMPARE(edit->toPlainText(), "Home\n#network [[Proxy]]");
        QTest::keyClick(edit, Qt::Key_Return, Qt::ControlModifier);
        editorWith(window, "# Proxy");
        window.click("index: #network [[Proxy]]");
        editorWith(window, "Home");
    }

    void renamingMendsLinksAndArchivingIsUndone()
    {
        TestCore core;
        put(core, "Other.md", "See [[index|home]].\r\n");
        put(core, "index.md", "Home\n");
        TestWindow window(core, "Ctrl+5");
        editorWith(window, "Home");
        window.click("Rename Page…");
        window.named<QLineEdit>("Name")->setText("top/Start");
        window.click("Rename");
        QTRY_COMPARE(stored(core, "Other.md"), "See [[Start|home]].\r\n");
        QTRY_VERIFY(window.text().contains("top/Start.md"));
        window.click("Archive Page");
        QTRY_COMPARE(stored(core, "_archive/top/Start.md"), "Home\n");
        QTRY_VERIFY(window.text().contains("Moved the page"));
        window.click("Undo");
        QTRY_COMPARE(stored(core, "top/Start.md"), "Home\n");
    }

    void aChangeOnDiskShowsAndAConflictLosesNeitherVersion()
    {
        TestCore core;
        put(core, "index.md", "First.\n");
        TestWindow window(core, "Ctrl+5");
        editorWith(window, "First.");
        put(core, "index.md", "Second.\n");
        editorWith(window, "Second.")->insertPlainText("Mine.");
        must(writeFileAtomically(core->home().wikiPath() + "/index.md", "Theirs.\n"));
        QTRY_COMPARE(window.named<QPlainTextEdit>("The version on disk")->toPlainText(), "Theirs.\n");
        QCOMPARE(stored(core, "index (my version).md"), "Second.\nMine.");
        window.click("Use Mine");
        QTRY_COMPARE(stored(core, "index.md"), "Second.\nMine.");
        QCOMPARE(stored(core, "_archive/index.md"), "Theirs.\n");
        editorWith(window, "Mine.")->insertPlainText(" More.");
        QTRY_COMPARE(stored(core, "index.md"), "Second.\nMine. More.");
    }

    void whatIsTypedSurvivesClosingAndAMissingVault()
    {
        TestCore core;
        put(core, "index.md", "First.\n");
        {
            TestWindow window(core, "Ctrl+5");
            editorWith(window, "First.")->insertPlainText("Second.");
        }
        QCOMPARE(stored(core, "index.md"), "First.\nSecond.");
        TestWindow window(core, "Ctrl+5");
        QPlainTextEdit *edit = editorWith(window, "Second.");
        QVERIFY(QDir().rename(core->home().wikiPath(), core.path("away")));
        edit->insertPlainText(" Third.");
        QTRY_VERIFY(window.text().contains("Your text is kept in"));
        QVERIFY(must(readFile(core->home().draftsPath() + "/index.md")).endsWith("Third."));
        QVERIFY(QDir().rename(core.path("away"), core->home().wikiPath()));
        window.click("Try Again");
        QTRY_VERIFY(stored(core, "index.md").endsWith("Third.") && QDir(core->home().draftsPath()).isEmpty());
    }

    void aProposalIsShownAsADiffAcceptedAndUndone()
    {
        TestCore core;
        put(core, "Proxy.md", "The port is 80.\n");
        must(core->curation().write({}, "s", {"Proxy", "81", {}, "80", {}}));
        TestWindow window(core, "Ctrl+5");
        window.named<QTabBar>("View of the page")->setCurrentIndex(4);
        window.click("Review 1 Proposal");
        QTRY_VERIFY(window.named<DiffView>("The change")->toPlainText().contains("The port is 81."));
        QString marked;
        for (const QTextEdit::ExtraSelection &line : window.named<DiffView>("The change")->extraSelections())
            marked += line.cursor.selectedText().replace(QChar::ParagraphSeparator, '\n');
        QCOMPARE(marked, window.named<DiffView>("The change")->toPlainText());
        window.click("Accept (A)");
        QTRY_COMPARE(stored(core, "Proxy.md"), "The port is 81.\n");
        window.click("Undo");
        QTRY_COMPARE(stored(core, "Proxy.md"), "The port is 80.\n");
    }

    void theButtonOfAnUndoneChangeOffersToRedoIt()
    {
        TestCore core;
        must(core->curation().write({}, "s", {"Proxy", "The port is 80.", {}, {}, {}}));
        TestWindow window(core, "Ctrl+6");
        auto *tabs = window->findChild<ReviewPage *>()->findChild<QTabBar *>();
        tabs->setCurrentIndex(3);
        window.click("Undo This");
        window.click("Redo This");
        QTRY_VERIFY(std::ranges::count(must(core->curation().changes(false, 10)), ChangeState::Undone,
                                       &PageChange::state) == 0);
    }

    void aBrokenLinkIsFixedWithOneClick()
    {
        TestCore core;
        put(core, "Proxy.md", "See [[Routers]].\n");
        put(core, "Routers.md", "See [[Proxy]] and [[Prxoy]].\n");
        TestWindow window(core, "Ctrl+5");
        window.named<QTabBar>("View of the page")->setCurrentIndex(4);
        window.click("Link to Proxy instead");
        QTRY_COMPARE(stored(core, "Routers.md"), "See [[Proxy]] and [[Proxy]].\n");
        window.click("Turn Curation Off");
        QTRY_VERIFY(window.text().contains("Curation is off"));
    }

    void aDroppedTextBecomesASource()
    {
        TestCore core;
        put(core, "raw/paper.txt", "Another.");
        must(writeFileAtomically(core.path("paper.txt"), "A paper."));
        TestWindow window(core);
        window.drop(core.path("paper.txt"));
        QTRY_VERIFY(window.text().contains("once you choose a chat model"));
        QCOMPARE(stored(core, "raw/paper 2.txt"), "A paper.");
        QCOMPARE(stored(core, "raw/paper.txt"), "Another.");
    }

    void searchAndTheGraphOpenPages()
    {
        TestCore core;
        put(core, "Alone.md", "A zeppelin.\n");
        put(core, "Proxy.md", "It listens.\n");
        put(core, "index.md", "Home [[Proxy]]\n");
        TestWindow window(core, "Ctrl+5");
        editorWith(window, "Home");
        window.named<QTabBar>("View of the page")->setCurrentIndex(3);
        auto *view = window.named<GraphView>("Graph of the pages");
        QTRY_COMPARE(view->graph().nodes.size(), 3U);
        window.choose("Pages in the graph", "Around this page");
        QTRY_COMPARE(view->graph().nodes.size(), 2U);
        const QPointF before = view->placeOf(view->graph().nodes.front());
        QTest::keyClick(view, Qt::Key_Plus);
        QVERIFY(view->placeOf(view->graph().nodes.front()) != before);
        QTest::mouseClick(view, Qt::LeftButton, {}, view->placeOf(view->graph().nodes.front()).toPoint());
        editorWith(window, "It listens.");

        window.press(QKeySequence::Find);
        window.type("zeppel");
        QTRY_COMPARE(rowText(window.named<QAbstractItemView>("Pages found"), 0), "Alone");
        window.type("\r");
        editorWith(window, "zeppelin");
    }
};

} // namespace

TEST_SUITE(WikiPageTest)

} // namespace mos::test

#include "wiki_page_test.moc"
