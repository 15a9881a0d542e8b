#include "api/services/forget_service.h"
#include "base/files.h"
#include "recall/trace_log.h"
#include "support/test_window.h"

#include <QAbstractItemModelTester>
#include <QListView>
#include <QPlainTextEdit>
#include <QTabBar>

namespace mos::test {

class TracesPageTest : public QObject
{
    Q_OBJECT

private slots:
    void anInjectionShowsAsItHappens()
    {
        TestCore core;
        TestWindow window(core, "Ctrl+8");
        QTRY_VERIFY(window.text().contains("No traces yet"));
        core.tell("My cat is called <b>Biscuit</b>");
        core.tell("The bank called about the loan");
        const Trace trace = core.trace("What is my cat called?");

        auto *block = window.named<QPlainTextEdit>("Injected block");
        QTRY_COMPARE(block->toPlainText(), trace.context);
        QCOMPARE(window.named<QPlainTextEdit>("Prompt")->toPlainText(), "What is my cat called?");
        VERIFY_HAS(window.text(), QString("%1 of 2,400 characters").arg(trace.context.size()));
        VERIFY_HAS(window.text(), "by keyword");
        auto *candidates = window.named<QListView>("Candidates");
        const QAbstractItemModelTester tester(candidates->model());
        VERIFY_HAS(rowText(candidates, 0, Qt::AccessibleTextRole),
                   "Injected: It shares “cat” and “called” with the prompt.");
        VERIFY_HAS(rowText(candidates, 0, Qt::ToolTipRole), "&lt;b&gt;Biscuit");
        VERIFY_HAS(rowText(candidates, 1, Qt::AccessibleTextRole), "Not relevant enough");

        core.ask("thanks!");
        QTRY_COMPARE(block->toPlainText(), "");
        VERIFY_HAS(block->placeholderText(), "greetings");
    }

    void readingAnOlderTraceIsNotInterrupted()
    {
        TestCore core;
        for (int call = 0; call < 250; ++call)
            core.ask(QString("prompt %1").arg(call));
        TestWindow window(core, "Ctrl+8");
        auto *list = window.named<QListView>("Traces");
        QTRY_VERIFY(list->model()->rowCount() > 0);
        QVERIFY(list->model()->rowCount() < 250);
        const QAbstractItemModelTester tester(list->model());
        clickRow(list, 20);
        auto *prompt = window.named<QPlainTextEdit>("Prompt");
        QTRY_COMPARE(prompt->toPlainText(), "prompt 229");
        const QRect place = list->visualRect(list->currentIndex());

        core.ask("the newest");
        QTRY_COMPARE(rowText(list, 0), "the newest");
        QCOMPARE(list->visualRect(list->currentIndex()), place);
        list->setFocus();
        window.press(Qt::Key_Down);
        QTRY_COMPARE(prompt->toPlainText(), "prompt 228");
        QTRY_COMPARE((list->scrollToBottom(), list->model()->rowCount()), 251);
    }

    void tryingAPromptHasNoSideEffects()
    {
        TestCore core;
        core.tell("My cat is called Biscuit");
        TestWindow window(core, "Ctrl+8");
        window.press(QKeySequence("Ctrl+T"));
        window.type("What is my cat called?");
        window.press(Qt::Key_Return);
        auto *block = window.named<QPlainTextEdit>("Injected block");
        QTRY_VERIFY(block->toPlainText().contains("Biscuit"));
        QVERIFY(must(core->traces().page(0, 10)).empty());

        must(core->forgetting().forget({.scope = {}, .text = "Biscuit"}));
        QTRY_VERIFY(!block->toPlainText().contains("Biscuit"));
    }

    void filtersNarrowTheList()
    {
        TestCore core;
        core.tell("My cat is called Biscuit");
        core.ask("What is my cat called?", "alpha");
        core.ask("thanks", "alpha");
        core.ask("Sort this list in Rust", "beta");
        TestWindow window(core, "Ctrl+8");
        auto *list = window.named<QListView>("Traces");
        QTRY_COMPARE(list->model()->rowCount(), 3);
        window.choose("Source", "Sessions");
        QTRY_COMPARE(list->model()->rowCount(), 1);
        window.click("Only This Session");
        window.choose("Source", "Any source");
        QTRY_COMPARE(list->model()->rowCount(), 2);
        window.choose("Outcome", "Small talk");
        QTRY_COMPARE(window.named<QPlainTextEdit>("Prompt")->toPlainText(), "thanks");
        core.ask("thanks", "beta");
        core.ask("bye", "alpha");
        QTRY_COMPARE(rowText(list, 0), "bye");
        QCOMPARE(list->model()->rowCount(), 2);
    }

    void aCandidateLeadsToItsSourceAndBack()
    {
        TestCore core;
        core.tell("My cat is called Biscuit");
        core.tell("The bank called about the loan");
        core.tell("Something newer");
        core.ask("What is my cat called?");
        TestWindow window(core, "Ctrl+8");
        auto *candidates = window.named<QListView>("Candidates");
        QTRY_VERIFY(candidates->model()->rowCount() > 1);
        clickRow(candidates, 1);
        const QString chosen = rowText(candidates, 1);
        window.press(Qt::Key_Return);
        QTRY_VERIFY(window.conversation().contains(chosen));
        window.press(QKeySequence("Alt+Left"));
        QTRY_VERIFY(candidates->isVisible() && candidates->currentIndex().data() == chosen);
        window.click("Forward");
        QTRY_VERIFY(window.conversation().contains(chosen));
    }

    void whyNotSaysWhereAnItemFellOut()
    {
        TestCore core;
        core.tell("My cat is called Biscuit");
        core.tell("The bank called about the loan");
        core.tell("The kettle needs descaling");
        core.tell("My cat is called Mittens", "Noted.", {}, {"work", ""});
        core.import({exportedSession("job", {"Feed the cat, Tiddles"}, core.now(), "cron")});
        core.ask("What is my cat called?");
        core.tell("My cat was called Latecomer");
        TestWindow window(core, "Ctrl+8");
        window.click("Why Not This?");
        for (const auto &[typed, answer] :
             {std::pair("biscu", "It did go in"), std::pair("loan", "Not relevant enough"),
              std::pair("kettle", "No word in common"), std::pair("mittens", "Behind a wall"),
              std::pair("tiddles", "Never injected"), std::pair("latecomer", "Not there yet")}) {
            window.press(QKeySequence::SelectAll);
            window.type(typed);
            const QString expected = answer;
            QTRY_VERIFY2(window.text().contains(expected), qPrintable(window.text()));
        }
    }

    void f75AnIrrelevantTurnIsLeftOutAtOnceAndBecomesNoFact()
    {
        TestCore core;
        core.tell("My cat is called Biscuit");
        core.ask("What is my cat called?");
        TestWindow window(core, "Ctrl+8");
        auto *block = window.named<QPlainTextEdit>("Injected block");
        auto *candidates = window.named<QListView>("Candidates");
        window.named<QAbstractButton>("Irrelevant Here");
        candidates->setFocus();
        window.press(QString("I"));
        QTRY_COMPARE(block->toPlainText(), "");
        VERIFY_HAS(window.text(), "Tried again");
        VERIFY_HAS(rowText(candidates, 0, Qt::AccessibleTextRole), "Left out by you");
        QCOMPARE(core.facts(), QStringList());
        clickRow(window.named<QListView>("Traces"), 0);
        QTRY_VERIFY(rowText(candidates, 0, Qt::AccessibleTextRole).startsWith("Irrelevant here. Injected"));

        window.named<QTabBar>("View")->setCurrentIndex(1);
        VERIFY_HAS(rowText(window.named<QListView>("Lessons"), 0), "For prompts like “What is my cat called?”");
        window.click("Take Back");
        QTRY_VERIFY(core.ask("What is my cat called?").contains("Biscuit"));
    }

    void whatWasLeftOutIsBroughtIn()
    {
        TestCore core;
        core.tell("My cat is called Biscuit");
        core.tell("The bank called about the loan");
        core.tell("The kettle needs descaling");
        core.ask("What is my cat called?");
        TestWindow window(core, "Ctrl+8");
        auto *block = window.named<QPlainTextEdit>("Injected block");
        QTRY_VERIFY(block->toPlainText().contains("Biscuit"));
        clickRow(window.named<QListView>("Candidates"), 2);
        window.click("Should Have Gone In");
        QTRY_VERIFY(block->toPlainText().contains("loan"));
        window.press(QKeySequence::Undo);
        QTRY_VERIFY(!block->toPlainText().contains("loan"));
        clickRow(window.named<QListView>("Candidates"), 0);
        window.click("Why Not This?");
        window.type("kettle");
        window.click("Always Include");
        QTRY_VERIFY(block->toPlainText().contains("kettle"));
        VERIFY_HAS(core.ask("Sort this list in Rust"), "kettle");
    }

    void theEmptyPageConnectsHermes()
    {
        TestCore core;
        QDir().mkpath(core.path("hermes"));
        const QString config = core.path("hermes/config.yaml");
        must(writeFileAtomically(config, "# mine\nmemory:\n  provider: honcho\n"));
        qputenv("HERMES_HOME", core.path("hermes").toUtf8());
        TestWindow window(core, "Ctrl+8");
        window.click("Connect Agents…");
        window.click("Set Up Hermes…");
        QTRY_VERIFY(window.text().contains("“honcho” is switched off"));
        window.click("Connect");
        QTRY_VERIFY(window.text().contains("Waiting for a prompt"));
        QTRY_VERIFY(window.text().contains("hermes gateway restart"));
        QCOMPARE(must(readFile(config)), "# mine\nmemory:\n  provider: memoryos\n");
        QVERIFY(QFileInfo::exists(core.path("hermes/plugins/memoryos/tools.json")));
    }
};

TEST_SUITE(TracesPageTest)

} // namespace mos::test

#include "traces_page_test.moc"
