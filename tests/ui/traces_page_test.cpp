#include "base/files.h"
#include "support/test_window.h"

#include <QAbstractItemModelTester>
#include <QListView>
#include <QPlainTextEdit>

namespace mos::test {

class TracesPageTest : public QObject
{
    Q_OBJECT

private slots:
    void anInjectionShowsAsItHappens()
    {
        TestCore core;
        TestWindow window(core);
        QTRY_VERIFY(window.text().contains("No traces yet"));
        core.tell("My cat is called <b>Biscuit</b>");
        core.tell("The bank called about the loan");
        const Trace trace = core.trace("What is my cat called?");

        auto *block = window.named<QPlainTextEdit>("Injected block");
        QTRY_COMPARE(block->toPlainText(), trace.context);
        QCOMPARE(window.named<QPlainTextEdit>("Prompt")->toPlainText(), "What is my cat called?");
        VERIFY_HAS(window.text(), QString("%1 of 2,400 characters").arg(trace.context.size()));
        VERIFY_HAS(window.text(), "lexical search");
        auto *candidates = window.named<QListView>("Candidates");
        const QAbstractItemModelTester tester(candidates->model());
        VERIFY_HAS(rowText(candidates, 0, Qt::AccessibleTextRole), "Injected: matches cat, called");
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
        TestWindow window(core);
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
        window.press(Qt::Key_Down);
        QTRY_COMPARE(prompt->toPlainText(), "prompt 228");
        QTRY_COMPARE((list->scrollToBottom(), list->model()->rowCount()), 251);
    }

    void tryingAPromptHasNoSideEffects()
    {
        TestCore core;
        core.tell("My cat is called Biscuit");
        TestWindow window(core);
        window.press(QKeySequence("Ctrl+T"));
        window.type("What is my cat called?");
        window.press(Qt::Key_Return);
        auto *block = window.named<QPlainTextEdit>("Injected block");
        QTRY_VERIFY(block->toPlainText().contains("Biscuit"));
        QVERIFY(must(core->traces().page(0, 10)).empty());

        must(core->sessions().forget({.scope = {}, .text = "Biscuit"}));
        QTRY_VERIFY(!block->toPlainText().contains("Biscuit"));
    }

    void theEmptyPageConnectsHermes()
    {
        TestCore core;
        QDir().mkpath(core.path("hermes"));
        const QString config = core.path("hermes/config.yaml");
        must(writeFileAtomically(config, "# mine\nmemory:\n  provider: honcho\n"));
        qputenv("HERMES_HOME", core.path("hermes").toUtf8());
        TestWindow window(core);
        window.click("Connect Hermes…");
        QTRY_VERIFY(window.text().contains("“honcho” is switched off"));
        window.click("Connect");
        QTRY_VERIFY(window.text().contains("Waiting for Hermes"));
        QTRY_VERIFY(window.text().contains("hermes gateway restart"));
        QCOMPARE(must(readFile(config)), "# mine\nmemory:\n  provider: memoryos\n");
        QVERIFY(QFileInfo::exists(core.path("hermes/plugins/memoryos/tools.json")));
    }
};

TEST_SUITE(TracesPageTest)

} // namespace mos::test

#include "traces_page_test.moc"
