#include "api/services/forget_service.h"
#include "base/files.h"
#include "layers/wiki/curation_service.h"
#include "support/test_window.h"
#include "ui/common/diff_view.h"
#include "ui/review/review_page.h"
#include "ui/wiki/graph_view.h"

#include "ui/sessions/clipping.h"
#include <QAbstractItemView>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTreeWidget>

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
        window.type("Edge proxy");
        window.choose("Template", "Entity");
        window.click("Create");
        editorWith(window, "type: entity")->insertPlainText("The edge proxy listens on port 8443.");
        QTRY_VERIFY(core.ask("Which port does the edge proxy listen on?").contains("[wiki]"));
        QTRY_VERIFY(stored(core, "entities/Edge proxy.md").endsWith("8443."));
        QTRY_VERIFY(window.conversation().contains("8443"));
    }

    void f73EnterCreatesAndRenamesAndWritingBeginsAtTheEnd()
    {
        TestCore core;
        TestWindow window(core, "Ctrl+5");
        window.press(QString("Ctrl+Shift+N"));
        window.type("Pears\r");
        QTRY_VERIFY(window.find<QPlainTextEdit>("The page's text") &&
                    window.find<QPlainTextEdit>("The page's text")->toPlainText().contains("Pears"));
        window.type("They ripen.");
        QTRY_COMPARE(stored(core, "Pears.md"), "# Pears\n\nThey ripen.");
        window.press(Qt::Key_F2);
        window.type("Quinces\r");
        QTRY_COMPARE(stored(core, "Quinces.md"), "# Pears\n\nThey ripen.");
    }

    void keysGoOnWithListsAndMarkWords_data()
    {
        QTest::addColumn<QString>("keys"); // ^ is Ctrl+B, and ~ is Ctrl+I
        QTest::addColumn<QString>("written");
        QTest::newRow("bullets") << "- a\rb\r\rc" << "- a\n- b\nc";
        QTest::newRow("numbers") << "9. a\rb" << "9. a\n10. b";
        QTest::newRow("tasks") << "- [x] a\rb" << "- [x] a\n- [ ] b";
        QTest::newRow("nested") << "- a\r\tb\r\rc" << "- a\n\t- b\n- c";
        QTest::newRow("a quote") << "> a\r- b\rc" << "> a\n> - b\n> - c";
        QTest::newRow("code") << "```\r- a\rb" << "```\n- a\nb";
        QTest::newRow("bold as one types") << "a ^b c^ d" << "a **b c** d";
        QTest::newRow("a word") << "a bc^" << "a **bc**";
        QTest::newRow("both, and one off") << "bc^~^" << "*bc*";
    }
    void keysGoOnWithListsAndMarkWords()
    {
        QFETCH(QString, keys);
        QFETCH(QString, written);
        TestCore core;
        put(core, "index.md", "Home\n\n");
        TestWindow window(core, "Ctrl+5");
        const QPlainTextEdit *edit = editorWith(window, "Home");
        for (const QChar key : std::as_const(keys))
            key == '^' || key == '~' ? window.press(key == '^' ? QKeySequence::Bold : QKeySequence::Italic)
                                     : window.type(key);
        QCOMPARE(edit->toPlainText(), "Home\n\n" + written);
        QVERIFY(!window->findChild<QFileDialog *>());
    }

    void aHeadingIsCompleted()
    {
        TestCore core;
        put(core, "Pears.md", "# Pears\n## Pruning\n## Storing\n");
        put(core, "index.md", "Home\n");
        TestWindow window(core, "Ctrl+5");
        QPlainTextEdit *edit = editorWith(window, "Home");
        QTest::keyClicks(edit, "[[Pears#st");
        QTRY_VERIFY(QApplication::activePopupWidget());
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QCOMPARE(edit->toPlainText(), "Home\n[[Pears#Storing]]");
    }

    void aPictureIsPastedOrDroppedIntoTheVaultsFolder()
    {
        TestCore core;
        put(core, ".obsidian/app.json", R"({"attachmentFolderPath": "./files"})");
        put(core, "trips/index.md", "Home\n");
        TestWindow window(core, "Ctrl+5");
        QPlainTextEdit *edit = editorWith(window, "Home");
        QApplication::clipboard()->setImage(QImage(TEST_DATA "/vault/assets/leaf.png"));
        window.press(QKeySequence::Paste);
        QTRY_VERIFY(edit->toPlainText().contains("![[Pasted image 2"));
        QCOMPARE(QDir(core->home().wikiPath() + "/trips/files").entryList({"Pasted*.png"}).size(), 1);
        window.drop(TEST_DATA "/vault/assets/leaf.png", edit);
        QTRY_VERIFY(edit->toPlainText().contains("![[leaf.png]]"));
        QCOMPARE(stored(core, "trips/files/leaf.png"), must(readFile(TEST_DATA "/vault/assets/leaf.png")));
        QTRY_COMPARE(window.conversation().count(QChar::ObjectReplacementCharacter), 2);
    }

    void theTreeHasAMenu()
    {
        TestCore core;
        put(core, "trips/Lisbon.md", "Trams\n");
        TestWindow window(core, "Ctrl+5");
        editorWith(window, "Trams");
        const auto choose = [&](const QString &entry) {
            QContextMenuEvent event(QContextMenuEvent::Keyboard, {}, {});
            QApplication::sendEvent(window.named<QTreeWidget>("Wiki pages"), &event);
            TestWindow::chooseFromMenu(entry);
        };
        choose("Copy Link");
        QCOMPARE(QApplication::clipboard()->text(), "[[Lisbon]]");
        choose("New Page Here…");
        window.type("Porto\r");
        QTRY_COMPARE(stored(core, "trips/Porto.md"), "# Porto\n\n");
    }

    void f74EditsToDifferentLinesAreMerged()
    {
        TestCore core;
        put(core, "index.md", "One.\r\nTwo.\r\nThree.");
        TestWindow window(core, "Ctrl+5");
        QPlainTextEdit *edit = editorWith(window, "Three.");
        window.type(" Mine.");
        must(writeFileAtomically(core->home().wikiPath() + "/index.md", "Zero.\r\nOne.\r\nTheirs.\r\nThree."));
        window.press(QKeySequence::Save);
        window.type(" More.");
        window.press(QKeySequence::Save);
        QTRY_COMPARE(edit->toPlainText(), "Zero.\nOne.\nTheirs.\nThree. Mine. More.");
        window.type("!");
        QTRY_COMPARE(stored(core, "index.md"), "Zero.\r\nOne.\r\nTheirs.\r\nThree. Mine. More.!");
    }

    void f78ColouringFindsTheEndOfAMarkdownFence()
    {
        TestCore core;
        put(core, "index.md", "````markdown\n```\n# In\n```\n````\n# Out");
        TestWindow window(core, "Ctrl+5");
        const QTextDocument *text = editorWith(window, "# Out")->document();
        const auto isBold = [&](int line) {
            return text->findBlockByNumber(line).layout()->formats().value(0).format.fontWeight() == QFont::Bold;
        };
        QTRY_VERIFY(isBold(5));
        QVERIFY(!isBold(2));
    }

    void f76CurationIsPreviewedAndLikeProposalsComeAsOne()
    {
        TestCore core;
        const QString vault = core.path("vault");
        QDir().mkpath(vault);
        for (const char *name : {"Pears", "Quinces", "Medlars"})
            must(writeFileAtomically(vault + '/' + name + ".md", QByteArray("About ") + name + ".\n"));
        TestWindow window(core, "Ctrl+5");
        window.click("Open a Vault…");
        window->findChild<QFileDialog *>()->selectFile(vault);
        window.press(Qt::Key_Return);
        window.named<QTabBar>("View of the page")->setCurrentIndex(4);
        window.click("Turn Curation On");
        QTRY_VERIFY(window.text().contains("it makes 1 proposal"));
        const QListView *list = window.named<QListView>("What curation would do");
        QCOMPARE(rowText(list, 0), "Proposes for 3 pages: Missing properties");
        const int writes = list->model()->rowCount() - 1;
        window.press(Qt::Key_Escape);
        core.settle();
        QCOMPARE(QDir(vault).entryList(QDir::Files).size(), 3);

        window.click("Turn Curation On");
        window.named<QAbstractButton>("Turn On");
        window.press(Qt::Key_Return);
        window.click("Review 1 Proposal");
        QCOMPARE(QDir(vault).entryList(QDir::Files).size(), 3 + writes);
        window.click("Reject Only This");
        window.click("Accept (A)");
        QTRY_VERIFY(window.text().contains("Accepted the change to 2 pages"));
    }

    void wordsOfAConversationAreRememberedAndSavedWithTheirSource()
    {
        TestCore core;
        put(core, "Pears.md", "My own words.\n");
        core.tell("When do I prune?", "It depends. Pears are pruned in [[winter]]. Plums are not.", "talk");
        TestWindow window(core, "Ctrl+2");
        const auto choose = [&](const QString &entry) {
            QTRY_COMPARE(window.messages().size(), 2);
            QTextBrowser *reply = window.messages().back();
            reply->setTextCursor(reply->document()->find("Pears are pruned in [[winter]]."));
            QContextMenuEvent event(QContextMenuEvent::Mouse, {}, {});
            QApplication::sendEvent(reply->parentWidget(), &event);
            TestWindow::chooseFromMenu(entry);
        };
        choose("Remember This");
        QTRY_COMPARE(core.facts(), QStringList("Pears are pruned in [[winter]]."));
        QCOMPARE(core.fact(1).sources.at(0).session, "talk");
        choose("Save to Wiki…");
        window.type("Pears\r");
        QTRY_VERIFY(stored(core, "Pears.md").contains("> Pears are pruned in \\[\\[winter\\]\\].\n>\n> ["));
        window.press(QString("Ctrl+5"));
        QTRY_VERIFY(window.conversation().contains("pruned in [[winter]]"));
        emit window.messages().front()->anchorClicked(
            QUrl(QString(stored(core, "Pears.md")).section("](", -1).section(')', 0, 0)));
        QTRY_VERIFY(window.conversation().contains("Plums are not."));

        must(core->forgetting().forget({.scope = {}, .session = "talk"}));
        QVERIFY(!core.homeContains("winter"));
        VERIFY_HAS(QString(stored(core, "Pears.md")), "My own words.");
    }

    void aClippingGoesWithItsOwnTurnAndIsTheOwners()
    {
        TestCore core;
        put(core, "Pears.md", "My own words.\n");
        core.advance(0.0006);
        const double saidAt = core.now();
        core.tell("When do I prune?", "In winter.", "talk");
        core.advance(60);
        const QString quote = Clipping{"In winter.", "Hermes", {}, "talk", saidAt}.markdown();
        QVERIFY(!core->curation().clip({defaultProfile, "telegram:7"}, "talk", "Pears", quote));
        QVERIFY(!core->curation().clip({"work"}, "talk", "Pears", quote));
        for (const char *page : {"Pears", "Pruning"})
            must(core->curation().clip({}, "talk", page, quote));
        core.advance(60);
        core.tell("And plums?", "In summer.", "talk");

        must(core->forgetting().forget({.scope = {}, .messageId = 3}));
        VERIFY_HAS(QString(stored(core, "Pears.md")), "In winter.");
        must(core->forgetting().forget({.scope = {}, .messageId = 1}));
        QVERIFY(!core.homeContains("winter"));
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
        window.click("index: #network Proxy");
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

    void f74AConflictIsMarkedAndLosesNeitherVersion()
    {
        TestCore core;
        put(core, "index.md", "Home\n");
        put(core, "Pears.md", "Same.\nFirst.");
        TestWindow window(core, "Ctrl+5");
        editorWith(window, "Home");
        clickRow(window.named<QTreeWidget>("Wiki pages"), 1);
        editorWith(window, "First.");
        put(core, "Pears.md", "Same.\nSecond.");
        editorWith(window, "Second.")->insertPlainText(" Mine.");
        must(writeFileAtomically(core->home().wikiPath() + "/Pears.md", "Same.\nTheirs."));
        const auto *theirs = window.named<QPlainTextEdit>("The version on disk");
        QTRY_COMPARE(theirs->toPlainText(), "Same.\nTheirs.");
        QCOMPARE(theirs->extraSelections().at(0).cursor.selectedText(), "Theirs.");
        QCOMPARE(editorWith(window, "Mine.")->extraSelections().at(0).cursor.selectedText(), "Second. Mine.");
        QCOMPARE(stored(core, "Pears (my version).md"), "Same.\nSecond. Mine.");
        window.click("Use Mine");
        QTRY_COMPARE(stored(core, "_archive/Pears.md"), "Same.\nTheirs.");
        QTRY_VERIFY(window.text().contains("Moved the other version"));
        core.settle();
        editorWith(window, "Mine.")->insertPlainText(" More.");
        QTRY_COMPARE(stored(core, "Pears.md"), "Same.\nSecond. Mine. More.");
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

    void theGraphIsFilteredAndColouredAndKeepsItsZoom()
    {
        TestCore core;
        put(core, "net/Proxy.md", "#ops [[index]]\n");
        put(core, "Alone.md", "A zeppelin.\n");
        put(core, "index.md", "Home\n");
        TestWindow window(core, "Ctrl+5");
        window.named<QTabBar>("View of the page")->setCurrentIndex(3);
        auto *view = window.named<GraphView>("Graph of the pages");
        const auto shown = [view] {
            return std::ranges::count_if(view->graph().nodes, [view](const auto &node) { return view->isShown(node); });
        };
        QTRY_COMPARE(shown(), 3);
        QCOMPARE(view->groups(), QStringList("net/"));
        window.choose("Colours", "Colour by tag");
        QCOMPARE(view->groups(), QStringList("#ops"));
        window.click("Unlinked");
        QCOMPARE(shown(), 2);
        window.named<QLineEdit>("Filter the graph")->setText("-#op");
        QCOMPARE(shown(), 1);
        for (int step = 0; step < 12; ++step)
            QTest::keyClick(view, Qt::Key_Plus);
        const auto isAllInSight = [view] {
            return std::ranges::all_of(view->graph().nodes, [view](const auto &node) {
                return view->rect().contains(view->placeOf(node).toPoint());
            });
        };
        put(core, "New.md", "New.\n");
        QTRY_COMPARE(view->graph().nodes.size(), 4U);
        QVERIFY(!isAllInSight());
        QTest::keyClick(view, Qt::Key_0);
        QVERIFY(isAllInSight());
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
