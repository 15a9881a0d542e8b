#include "api/services/forget_service.h"
#include "base/files.h"
#include "support/test_window.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QDateEdit>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTextBlock>

namespace mos::test {

class SessionsPageTest : public QObject
{
    Q_OBJECT

    static QStringList titles(const QAbstractItemView *list)
    {
        QStringList all;
        for (int row = 0; row < list->model()->rowCount(); ++row)
            all << rowText(list, row);
        return all;
    }

    static QStringList numbered(int count)
    {
        QStringList texts;
        for (int number = 0; number < count; ++number)
            texts << QString("Line %1").arg(number) + QString("\n\nmore").repeated(number % 4);
        return texts;
    }

private slots:
    void searchFollowsTypingAndStepsThroughHits()
    {
        TestCore core;
        QStringList texts = numbered(300);
        texts[10] = "The greenhouse is warm";
        texts[250] = "Greenhouses need water";
        core.import({exportedSession("long", texts, core.now()),
                     exportedSession("old", {"A greenhouse in Łódź"}, core.now() - 1e6),
                     exportedSession("other", {"Nothing here"}, core.now() + 1e4)});
        TestWindow window(core, "Ctrl+F");
        auto *list = window.named<QListView>("Sessions");
        const QAbstractItemModelTester tester(list->model());
        window.type("greenh");
        QTRY_COMPARE(titles(list), QStringList({"Line 0", "A greenhouse in Łódź"}));
        const auto marked = [&] {
            for (const QTextBrowser *message : window.messages()) {
                if (!message->extraSelections().isEmpty())
                    return message->extraSelections().constFirst().cursor.selectedText() + " in " +
                           message->toPlainText();
            }
            return QString();
        };
        QTRY_COMPARE(marked(), "greenhouse in The greenhouse is warm");
        VERIFY_HAS(window.text(), "1 of 2");
        window.press(Qt::Key_Return);
        QTRY_COMPARE(marked(), "Greenhouses in Greenhouses need water");
        window.press(Qt::Key_F3);
        QTRY_COMPARE(marked(), "greenhouse in A greenhouse in Łódź");
        window.click("Previous Hit");
        QTRY_COMPARE(marked(), "Greenhouses in Greenhouses need water");

        window.named<QLineEdit>("Search sessions")->setFocus();
        window.type("ouse lodz");
        QTRY_COMPARE(titles(list), QStringList{"A greenhouse in Łódź"});
        window.press(QKeySequence::SelectAll);
        window.type("needi");
        QTRY_COMPARE(titles(list), QStringList{"Line 0"});
        window.type("x");
        QTRY_VERIFY(window.text().contains("No conversation has these words"));
    }

    void titlesAndIdsAreSearchedToo()
    {
        TestCore core;
        QJsonObject accented = exportedSession("20260101_ab12cd", {"One"}, core.now());
        accented["title"] = "Réunion notes";
        QJsonObject plain = exportedSession("other", {"Two"}, core.now());
        plain["title"] = "Happy birthdays";
        core.import({accented, plain});
        TestWindow window(core, "Ctrl+F");
        auto *list = window.named<QListView>("Sessions");
        for (const auto &each :
             {std::pair("reunion no", "Réunion notes"), std::pair("happy birthday ", "Happy birthdays"),
              std::pair("ab12cd", "Réunion notes")}) {
            window.press(QKeySequence::SelectAll);
            window.type(each.first);
            QTRY_COMPARE(titles(list), QStringList{each.second});
        }
    }

    void filtersPickByDatePlatformProfileAndPerson()
    {
        TestCore core;
        const double now = systemTime();
        QJsonObject chat = exportedSession("c", {"from Ada"}, now - 100, "telegram");
        chat["user_id"] = "1";
        chat["display_name"] = "Ada";
        QJsonObject work = exportedSession("w", {"at work"}, now - 200);
        work["profile_name"] = "work";
        core.import({chat, work, exportedSession("o", {"long ago"}, timeOn("2024-03-10")),
                     exportedSession("j", {"a job"}, now - 50, "cron")});
        TestWindow window(core, "Ctrl+2");
        auto *list = window.named<QListView>("Sessions");
        QTRY_COMPARE(titles(list), QStringList({"from Ada", "at work", "long ago"}));
        const std::vector<std::tuple<QString, QString, QString, QString>> cases = {
            {"Platform", "cron", "a job", "All chats"},
            {"Profile", "work", "at work", "Any profile"},
            {"Person", "Ada · telegram:1", "from Ada", "Anyone"},
            {"Person", "Me", "at work,long ago", "Anyone"},
            {"Date", "Last 7 days", "from Ada,at work", "Between…"}};
        for (const auto &each : cases) {
            window.choose(std::get<0>(each), std::get<1>(each));
            QTRY_COMPARE(titles(list).join(','), std::get<2>(each));
            window.choose(std::get<0>(each), std::get<3>(each));
        }
        for (const char *box : {"From", "Until"})
            window.named<QDateEdit>(box)->setDate({2024, 3, 10});
        QTRY_COMPARE(window.conversation(), "long ago");
    }

    void theListLoadsAsItIsScrolledAndHoldsItsPlace()
    {
        TestCore core;
        QList<QJsonObject> sessions;
        for (int number = 0; number < 200; ++number)
            sessions << exportedSession(QString::number(number), {QString("Topic %1").arg(number)},
                                        core.now() - (5000.0 * number));
        core.import(sessions);
        TestWindow window(core, "Ctrl+2");
        auto *list = window.named<QListView>("Sessions");
        QTRY_VERIFY(list->model()->rowCount() > 0);
        QVERIFY(list->model()->rowCount() < 200);
        const QAbstractItemModelTester tester(list->model());
        clickRow(list, 40);
        QTRY_COMPARE(window.conversation(), "Topic 40");
        const int place = list->visualRect(list->currentIndex()).bottom();

        core.tell("Back to this one", "Yes.", "150");
        core.tell("A new one");
        QTRY_COMPARE(titles(list).mid(0, 3), QStringList({"A new one", "Topic 150", "Topic 0"}));
        QCOMPARE(list->currentIndex().data(), "Topic 40");
        QCOMPARE(list->visualRect(list->currentIndex()).bottom(), place);
        QTRY_COMPARE((list->scrollToBottom(), list->model()->rowCount()), 201);
    }

    void storedTextIsMarkdownButNeverHtmlOrAnImage()
    {
        TestCore core;
        const QString image = core.path("red.png");
        QVERIFY(QImage(400, 400, QImage::Format_RGB32).save(image));
        core.tell("<b>bold</b> <img src=\"" + image + "\">\nsecond line",
                  "**Strong** ![alt](" + image + ")\n\n```python\nimport os  # why\n```");
        TestWindow window(core, "Ctrl+2");
        QTRY_COMPARE(window.messages().size(), 2);
        QCOMPARE(window.messages()[0]->toPlainText(), "<b>bold</b> <img src=\"" + image + "\">\nsecond line");
        const QTextBrowser *reply = window.messages()[1];
        VERIFY_HAS(reply->toPlainText(), "Strong [image: alt]");
        QVERIFY(reply->height() < 200);
        QVERIFY(reply->document()->find("Strong").charFormat().fontWeight() > QFont::Normal);
        QTRY_VERIFY(reply->document()->find("import").block().layout()->formats().size() > 1);

        QTest::mouseDClick(reply->viewport(), Qt::LeftButton, {}, QPoint(10, 6));
        window.press(QKeySequence::Copy);
        QCOMPARE(QApplication::clipboard()->text(), "Strong");
    }

    void whatWasWrittenIsWhatIsShown()
    {
        TestCore core;
        const QString typed = R"(2*3*4 in __init__.py at \\server\share\_x)";
        QString table = "| n | name |\n| --- | --- |\n";
        for (int row = 0; row < 150; ++row)
            table += QString("| %1 | row |\n").arg(row);
        core.tell("A table, please", table, "s");
        core.tell(typed, "5. five\n6. six\n\n[x]: https://example.org", "s");
        TestWindow window(core, "Ctrl+2");
        QTRY_VERIFY(window.conversation().endsWith(typed + "|5. five\n6. six\n[x]: https://example.org"));
        VERIFY_LACKS(window.messages().constFirst()->toPlainText(), "|");
    }

    void searchingIsNotDisturbed()
    {
        TestCore core;
        core.tell("Unrelated", "Noted.", "other");
        core.tell("Paint it", "First painting.\n\n" + QString("Filler.\n\n").repeated(40) + "Second painting.", "s");
        core.tell("The newest");
        TestWindow window(core, "Ctrl+2");
        QTRY_VERIFY(!window.messages().isEmpty());
        window.messages().constFirst()->setFocus();
        window.press(QKeySequence::Find);
        window.type("painting");
        QTRY_VERIFY(window.text().contains("1 of 3"));
        QVERIFY(window.named<QLineEdit>("Search sessions")->hasFocus());
        window.press(Qt::Key_F3);
        window.press(Qt::Key_F3);
        const QTextBrowser *reply = window.messages().constLast();
        QVERIFY(
            reply->visibleRegion().contains(reply->cursorRect(reply->extraSelections().constLast().cursor).center()));

        must(core->forgetting().forget({.scope = {}, .session = "other"}));
        QTest::qWait(500);
        VERIFY_HAS(window.text(), "3 of 3");
        window.press(QKeySequence("Ctrl+1"));
        window.press(QKeySequence("Ctrl+E"));
        QVERIFY(!QApplication::activeModalWidget());
    }

    void aLongNewTurnIsShownFromItsStart()
    {
        TestCore core;
        core.tell("Short", "Yes.", "s");
        TestWindow window(core, "Ctrl+2");
        QTRY_COMPARE(window.conversation(), "Short|Yes.");
        core.tell("Tell me all", QString("More.\n\n").repeated(200), "s");
        QTRY_VERIFY(window.conversation().startsWith("Tell me all|More."));
    }

    void toolCallsAreFolded()
    {
        TestCore core;
        QJsonObject session = exportedSession("s", {"Which port?", "It is 8421."}, core.now());
        QJsonArray messages = session["messages"].toArray();
        messages.insert(1,
                        QJsonObject{{"role", "tool"}, {"tool_name", "read_file"}, {"content", "``` port = kestrel"}});
        messages.insert(
            1, QJsonObject{{"role", "assistant"},
                           {"tool_calls", QJsonArray{QJsonObject{{"name", "read_file"}, {"arguments", "{}"}}}}});
        session["messages"] = messages;
        core.import({session});
        TestWindow window(core, "Ctrl+2");
        QTRY_COMPARE(window.conversation(), "Which port?|It is 8421.");
        window.click("1 tool call · read_file");
        QTRY_VERIFY(window.conversation().contains("``` port = kestrel"));
        window.click("1 tool call · read_file");
        QTRY_COMPARE(window.conversation(), "Which port?|It is 8421.");
    }

    void eachTurnShowsItsInjection()
    {
        TestCore core;
        core.tell("My cat is called Biscuit");
        for (int turn = 0; turn < 2; ++turn) {
            core.ask("Draw my cat", "s");
            core.tell("Draw my cat", "Here.", "s");
        }
        TestWindow window(core, "Ctrl+2");
        const QWidget *link = window.named<QAbstractButton>("1 injected ›");
        QVERIFY(window.messages()[0]->parentWidget()->isAncestorOf(link));
        window.click("My cat is called Biscuit");
        QTRY_COMPARE(window.conversation(), "My cat is called Biscuit|Noted.");
        window.click("Back");
        window.click("1 injected ›");
        QTRY_VERIFY(window.named<QPlainTextEdit>("Injected block")->toPlainText().contains("Biscuit"));
    }

    void newTurnsDoNotMoveTheReader()
    {
        TestCore core;
        core.import({exportedSession("s", numbered(5000), core.now() - 6000)});
        TestWindow window(core, "Ctrl+2");
        QTRY_VERIFY(window.conversation().contains("Line 4999"));
        core.tell("Followed", "Indeed.", "s");
        QTRY_VERIFY(window.conversation().endsWith("Followed|Indeed."));

        auto *view = window.named<QAbstractScrollArea>("Conversation");
        view->setFocus();
        for (int page = 0; page < 3; ++page)
            window.press(Qt::Key_PageUp);
        const QString reading = window.conversation();
        const QPoint place = window.messages().constFirst()->mapToGlobal(QPoint());
        core.tell("Unseen", "Later.", "s");
        window.named<QAbstractButton>("New messages");
        QCOMPARE(window.conversation(), reading);
        QCOMPARE(window.messages().constFirst()->mapToGlobal(QPoint()), place);
        QVERIFY(view->findChildren<QTextBrowser *>().size() < 100);

        window.click("New messages");
        QTRY_VERIFY(window.conversation().endsWith("Unseen|Later."));
        view->setFocus();
        window.press(Qt::Key_Home);
        QVERIFY(window.conversation().startsWith("Line 0|"));
    }

    void aSessionIsExportedAsMarkdown()
    {
        TestCore core;
        core.tell("Show code", "```sh\nls", "s");
        core.tell("Thanks", "Welcome.", "s");
        TestWindow window(core, "Ctrl+2");
        QTRY_VERIFY(window.conversation().contains("Welcome."));
        window.press(QKeySequence("Ctrl+E"));
        auto *name = window->findChild<QLineEdit *>("fileNameEdit");
        QCOMPARE(name->text(), "s.md");
        name->setText(core.path("out"));
        window.click("Save");
        QTRY_VERIFY(window.text().contains("Exported to"));
        const QString written = must(readFile(core.path("out.md")));
        VERIFY_HAS(written, "# s\n\n- Session: s\n");
        VERIFY_HAS(written, "## Assistant · 2026-06-17 12:00\n\n```sh\nls\n```\n\n## User");
    }

    void forgettingShowsAPreviewFirst()
    {
        TestCore core;
        core.tell("An older session");
        core.tell("My code word is pelican", "Noted.", "s");
        core.tell("My bike is green", "Fine.", "s");
        TestWindow window(core, "Ctrl+2");
        QTRY_COMPARE(window.messages().size(), 4);
        const auto askToForgetTurn = [&] {
            QTest::mouseClick(window.messages()[1]->parentWidget()->findChild<QAbstractButton *>(), Qt::LeftButton);
            TestWindow::chooseFromMenu("Forget This Turn for Good…");
            window.named<QAbstractButton>("Forget for Good");
        };
        askToForgetTurn();
        QCOMPARE(rowText(window.named<QListView>("Messages to forget"), 0), "User: My code word is pelican");
        window.press(Qt::Key_Escape);
        QCOMPARE(core.messageCount(), 6);

        askToForgetTurn();
        window.click("Forget for Good");
        QTRY_COMPARE(window.conversation(), "My bike is green|Fine.");
        QTRY_VERIFY(window.text().contains("Forgot 2 messages."));
        QVERIFY(!core.homeContains("pelican"));

        window.click("Forget Session for Good…");
        window.click("Forget for Good");
        QTRY_COMPARE(window.conversation(), "An older session|Noted.");
        QTRY_COMPARE(titles(window.named<QListView>("Sessions")), QStringList{"An older session"});
    }

    void forgettingCountsTheCopiesThatItDoesNotName()
    {
        TestCore core;
        for (int file = 0; file < 14; ++file)
            core.import({exportedSession("s", {"My code word is pelican"}, core.now())});
        TestWindow window(core, "Ctrl+2");
        window.click("Forget Session for Good…");
        QTRY_VERIFY(window.text().contains("… and 2 more"));
        QCOMPARE(window.text().count(".jsonl"), 12);
    }
};

TEST_SUITE(SessionsPageTest)

} // namespace mos::test

#include "sessions_page_test.moc"
