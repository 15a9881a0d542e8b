#include "api/services/hook_service.h"
#include "layers/facts/fact_service.h"
#include "support/project_talk.h"
#include "support/test_window.h"
#include "ui/common/wording.h"
#include "ui/facts/fact_table.h"

#include <QAbstractItemModelTester>
#include <QHeaderView>
#include <QMenu>
#include <QPushButton>
#include <QSlider>
#include <QTabBar>
#include <QTreeWidget>

namespace mos::test {
namespace {

QStringList rowsOf(const QAbstractItemView *view)
{
    QStringList rows;
    for (int row = 0; row < view->model()->rowCount(); ++row)
        rows << rowText(view, row);
    return rows;
}

} // namespace

class FactsPageTest : public QObject
{
    Q_OBJECT

private slots:
    void anEmptyPageOffersToAddOne()
    {
        TestCore core;
        TestWindow window(core, "Ctrl+3");
        QTRY_VERIFY(window.text().contains("No facts yet"));
        window.press(QKeySequence::New);
        window.type("I prefer metric units\r");
        QTRY_COMPARE(rowsOf(window.named<QTableView>("Facts")), QStringList("I prefer metric units"));
        QCOMPARE(core.fact(1).fact.saidBy, SaidBy::User);
        window.click("Undo");
        QTRY_COMPARE(core.facts(), QStringList());
    }

    void searchesFiltersAndSorts()
    {
        TestCore core;
        core.teach("I live in São Paulo");
        core.addFact("The wiki is hosted on Kestrel");
        must(core->facts().update({}, core.addFact("Backups run nightly"), {.trustDelta = -0.3}));
        TestWindow window(core, "Ctrl+3");
        auto *table = window.named<QTableView>("Facts");
        const QAbstractItemModelTester tester(table->model());
        QTRY_COMPARE(rowsOf(table).size(), 3);
        window.choose("Trust level", "Not injected");
        QTRY_COMPARE(rowsOf(table), QStringList("Backups run nightly"));
        window.choose("Trust level", "Any trust");
        table->horizontalHeader()->setSortIndicator(FactTableModel::Content, Qt::DescendingOrder);
        QTRY_COMPARE(rowsOf(table).value(0), "The wiki is hosted on Kestrel");
        window.press(QKeySequence::Find);
        window.type("paulo sao");
        QTRY_COMPARE(rowsOf(table), QStringList("I live in São Paulo"));

        QTRY_VERIFY(window.text().contains("“I live in São Paulo”"));
        window.click("Show the turn · " + wording::moment(core.fact(1).fact.time));
        QTRY_VERIFY(window.conversation().contains("São Paulo"));
    }

    void editsInPlaceAndUndoes()
    {
        TestCore core;
        core.teach("I live in Porto");
        TestWindow window(core, "Ctrl+3");
        auto *table = window.named<QTableView>("Facts");
        QTRY_COMPARE(rowsOf(table), QStringList("I live in Porto"));
        table->setFocus();
        window.press(Qt::Key_F2);
        window.type("I live in Braga");
        core.addFact("A fact that arrives during the edit");
        QTest::qWait(400);
        window.type("\r");
        QTRY_COMPARE(core.fact(1).fact.entities, QStringList("Braga"));
        const QString block = core.ask("Where do I live?");
        QVERIFY2(block.contains("Braga") && !block.contains("Porto"), qPrintable(block));
        QTRY_COMPARE(rowsOf(table).size(), 2);

        window.press(QKeySequence::Undo);
        QTRY_COMPARE(core.fact(1).fact.content, "I live in Porto");
        QVERIFY(core.ask("Where do I live?").contains("Porto"));
        window.press(QString("Ctrl+Y"));
        QTRY_COMPARE(core.fact(1).fact.content, "I live in Braga");
    }

    void theSliderSetsTrustAsOneChange()
    {
        TestCore core;
        core.addFact("Backups run nightly");
        TestWindow window(core, "Ctrl+3");
        window.named<QSlider>("Trust")->setFocus();
        for (int step = 0; step < 4; ++step)
            QTest::keyClick(window.find<QSlider>("Trust"), Qt::Key_Right);
        QTRY_COMPARE(core.fact(1).fact.trust, 0.7);
        QTRY_VERIFY(window.text().contains("You set it"));
        window.press(QKeySequence::Undo);
        QTRY_COMPARE(core.fact(1).fact.trust, 0.5);
    }

    void bulkActionsReachRowsThatWereNeverInSight()
    {
        TestCore core;
        for (int number = 0; number < 250; ++number)
            core.addFact(QString("note number %1 of many").arg(number));
        TestWindow window(core, "Ctrl+3");
        auto *table = window.named<QTableView>("Facts");
        QTRY_COMPARE(table->model()->rowCount(), 250);
        table->setFocus();
        window.press(QKeySequence::SelectAll);
        window.named<QLineEdit>("Tags")->setFocus();
        window.type("old, bulk\r");
        QTRY_COMPARE(core.fact(1).fact.tags, "old,bulk");
        table->setFocus();
        window.press(QKeySequence::Delete);
        QTRY_VERIFY(window.text().contains("Deleted 250 facts."));
        QCOMPARE(core.facts(), QStringList());
        window.click("Undo");
        QTRY_COMPARE(table->model()->rowCount(), 250);
        table->scrollToBottom();
        QTRY_COMPARE(rowText(table, 249), "note number 0 of many");
    }

    void mergesAndSplitsEntities()
    {
        TestCore core;
        core.addFact("The rota belongs to Bob");
        core.addFact("Releases need Robert");
        const auto aboutBob = [&] { return must(core->facts().about({}, {"Bob"})).size(); };
        TestWindow window(core, "Ctrl+3");
        window.named<QTabBar>("View")->setCurrentIndex(1);
        auto *entities = window.named<QTreeWidget>("Entity list");
        QTRY_COMPARE(rowsOf(entities), QStringList({"Bob", "Robert"}));
        entities->selectAll();
        window.click("Merge");
        QTRY_COMPARE(rowsOf(entities), QStringList("Bob"));
        QCOMPARE(aboutBob(), 2);

        window.named<QPushButton>("Split Off")->menu()->actions().front()->trigger();
        QTRY_COMPARE(aboutBob(), 1);
        window.press(QKeySequence::Undo);
        QTRY_COMPARE(aboutBob(), 2);
        QTRY_COMPARE(rowsOf(entities), QStringList("Bob"));
        clickRow(entities, 0);
        window.click("Show Facts");
        QVERIFY(window.named<QPushButton>("About Bob"));
    }

    void renamesAndMergesProjectsAndMovesAFact()
    {
        ProjectCore core;
        core.talk("shop", {"We use Postgres for the database."});
        core.talk("blog", {"We use SQLite for the database."});
        const auto projects = [&] { return QStringList{core.fact(1).fact.project, core.fact(2).fact.project}; };
        TestWindow window(core, "Ctrl+3");
        window.named<QTabBar>("View")->setCurrentIndex(2);
        window.click("Rename…");
        window.type("journal\r");
        QTRY_COMPARE(projects(), QStringList({"shop", "journal"}));
        QTRY_COMPARE(rowText(window.named<QListView>("Projects"), 0).section('\n', 0, 0), "journal");
        window.click("Merge…");
        window.click("OK");
        QTRY_COMPARE(projects(), QStringList({"shop", "shop"}));
        window.press(QKeySequence::Undo);
        QTRY_COMPARE(projects(), QStringList({"shop", "journal"}));
        QTRY_COMPARE(rowsOf(window.named<QListView>("Projects")).size(), 2);

        clickRow(window.named<QListView>("Projects"), 0);
        window.click("Show Facts");
        QTRY_COMPARE(rowsOf(window.named<QTableView>("Facts")), QStringList("We use SQLite for the database"));
        clickRow(window.named<QTableView>("Facts"), 0);
        auto *project = window.named<QLineEdit>("Project");
        QTRY_COMPARE(project->text(), "journal");
        project->setFocus();
        project->selectAll();
        window.type("notes\r");
        QTRY_COMPARE(projects(), QStringList({"shop", "notes"}));
    }

    void reviewIsDecidedFromTheKeyboard()
    {
        TestCore core;
        for (const char *said : {"I live in Porto", "I live in Lisbon", "My shell is fish", "My shell is zsh",
                                 "I work at Altair", "I work at Borealis"})
            core.teach(said);
        TestWindow window(core, "Ctrl+6");
        QTRY_VERIFY(window.text().contains("I work at Altair") && window.text().contains("I work at Borealis"));
        window.press(Qt::Key_E);
        window.type(" Labs\r");
        QTRY_VERIFY(window.text().contains("Borealis Labs"));
        for (const Qt::Key key : {Qt::Key_A, Qt::Key_B, Qt::Key_R})
            window.press(key);
        QTRY_COMPARE(core.facts(), QStringList({"I live in Porto", "My shell is fish", "My shell is zsh",
                                                "I work at Borealis Labs"}));
        QVERIFY(window.text().contains("Nothing to review"));
        QVERIFY(!core.ask("Where do I live?").contains("Lisbon"));

        window.named<QTabBar>("View")->setCurrentIndex(1);
        QTRY_COMPARE(rowText(window.named<QListView>("Changes"), 0), "I live in Lisbon");
        window.click("Undo This");
        QTRY_COMPARE(must(core->factBrowser().countForReview()), 1);
    }

    void anInjectedItemIsJudgedInOneClick_data()
    {
        QTest::addColumn<bool>("isFact");
        QTest::newRow("a fact") << true;
        QTest::newRow("a turn") << false;
    }
    void anInjectedItemIsJudgedInOneClick()
    {
        QFETCH(bool, isFact);
        TestCore core;
        const QString prompt = "Where is the spare key?";
        isFact ? core.teach("Remember that the spare key is under the fern", {})
               : core.teach("the spare key is under the fern", {});
        core.ask(prompt);
        TestWindow window(core, "Ctrl+8");
        window.click("Helpful");
        QTRY_COMPARE(core.facts().size(), 1);
        QTRY_COMPARE(core.fact(1).fact.trust, 0.6);
        const auto preview = [&] { return must(core->hooks().recall({.scope = {}, .prompt = prompt})).context; };
        window.click("Wrong");
        QTRY_COMPARE(preview(), "");
        window.click("Correct…");
        window.named<QWidget>("The fact");
        window.press(QKeySequence::SelectAll);
        window.type("The spare key is in the shed\r");
        QTRY_VERIFY(preview().contains("shed"));
        QVERIFY2(!preview().contains("fern"), qPrintable(preview()));
    }

    void f77AnAddedFactIsSelected()
    {
        TestCore core;
        core.addFact("The ferry leaves at nine");
        TestWindow window(core, "Ctrl+3");
        auto *table = window->findChild<FactTable *>();
        QTRY_VERIFY(table->selectFact(1));
        window.press(QKeySequence::New);
        window.type("The shed key is brass\r");
        QTRY_COMPARE(table->selectedIds(), std::vector<qint64>{2});
    }

    void forgetsAFactAfterShowingWhatGoes()
    {
        TestCore core;
        core.teach("My locker code word is pelican");
        TestWindow window(core, "Ctrl+3");
        window.click("Forget for Good…");
        QTRY_VERIFY(window.text().contains("This destroys 1 fact and 2 messages."));
        window.click("Forget for Good");
        QTRY_VERIFY(window.text().contains("No facts yet"));
        QVERIFY(!core.homeContains("pelican"));
    }
};

TEST_SUITE(FactsPageTest)

} // namespace mos::test

#include "facts_page_test.moc"
