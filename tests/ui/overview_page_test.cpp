#include "agents/hermes/hermes_host.h"
#include "api/services/health_service.h"
#include "api/services/hook_service.h"
#include "base/files.h"
#include "support/test_window.h"

#include <QTreeWidget>

namespace mos::test {

class OverviewPageTest : public QObject
{
    Q_OBJECT

private slots:
    void itShowsTheNextStepAndThenSignsOfLife()
    {
        TestCore core;
        core.advance(systemTime() - core.now());
        TestWindow window(core);
        QTRY_VERIFY(window.text().contains("Next: connect an agent"));
        VERIFY_HAS(window.text(), "Not connected");
        QDir().mkpath(core.path("hermes"));
        must(HermesHost::in(core->agents()).connect(core.path("hermes")));
        QTRY_VERIFY(window.text().contains("Next: talk to Hermes"));

        core.import({exportedSession("old", {"One", "1", "Two", "2"}, core.now() - (200.0 * secondsPerDay))});
        core.tell("My cat is called Biscuit");
        core.ask("What is my cat called?");
        QTRY_VERIFY(window.text().contains("Last capture\nJust now") &&
                    window.text().contains("Last injection\nJust now"));
        VERIFY_LACKS(window.text(), "Next:");
        VERIFY_HAS(window.text(), "By keyword");
        QCOMPARE(window.named<QLabel>("Messages")->text(), "6");
        const QWidget *chart = window.named<QWidget>("Turns and injections");
        QTRY_COMPARE(chart->accessibleDescription(), "1 turn captured, 1 injection");
        window.choose("Period", "12 months");
        QTRY_COMPARE(chart->accessibleDescription(), "3 turns captured, 1 injection");
    }

    void theMultilingualModelIsOfferedToThoseWhoNeedIt()
    {
        TestCore core(SearchLevel::Hybrid);
        for (int turn = 0; turn < 6; ++turn)
            core.tell(QString("Please check the invoices of week %1 for me").arg(turn));
        QVERIFY(!must(core->status()).suggestedModel);
        for (int turn = 0; turn < 6; ++turn)
            core.tell(QString("Por favor, confira as faturas da semana %1 para mim").arg(turn));
        TestWindow window(core);
        QTRY_VERIFY(window.text().contains("Much of what you write is not English"));
        qputenv("HF_HUB_OFFLINE", "1"); // the download has tests of its own
        const auto online = qScopeGuard([] { qunsetenv("HF_HUB_OFFLINE"); });
        window.click("Use the Multilingual Model");
        QTRY_VERIFY(!window.text().contains("Much of what you write is not English"));
        QCOMPARE(core->settings().text(setting::embeddingModel), "multilingual");
    }

    void thisIsMeCanBeUndone()
    {
        TestCore core;
        core.tell("My bike is green", "Noted.", {}, {defaultProfile, "telegram:1"});
        TestWindow window(core);
        auto *table = window.named<QTreeWidget>("Gateway senders");
        const QRect cell = table->visualRect(table->model()->index(0, 0));
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, {cell.left() + 10, cell.center().y()});
        QTRY_VERIFY(window.text().contains("telegram:1 now shares your memory"));
        VERIFY_HAS(core.ask("What colour is my bike?"), "green");
        window.click("Undo");
        QTRY_COMPARE(table->topLevelItem(0)->checkState(0), Qt::Unchecked);
        QCOMPARE(core.ask("What colour is my bike?"), "");
    }

    void aRealErrorShowsWithItsRemedyUntilItIsOver()
    {
        TestCore core;
        TestWindow window(core);
        Database db(core->home().databasePath(), Database::Access::ReadWrite);
        db.runScript("CREATE TRIGGER fault BEFORE INSERT ON messages BEGIN SELECT raise(ABORT, 'disk is full'); END");
        QVERIFY(!core->hooks().storeTurn({{{}, "s", "cli"}, "Hello there", "Hi."}));
        QTRY_VERIFY(window.text().contains("disk is full"));
        VERIFY_HAS(window.text(), "Check the free space");
        db.runScript("DROP TRIGGER fault");
        core.tell("Hello there");
        QTRY_VERIFY(!window.text().contains("disk is full"));
    }

    void aFailedJobCanBeRetried()
    {
        TestCore core;
        const QString file = core.writeExport({exportedSession("s", {"Hello there"}, core.now())});
        QVERIFY(QFile::rename(file, file + ".away"));
        Database(core->home().databasePath(), Database::Access::ReadWrite)
            .run("INSERT INTO jobs (kind, payload, due_at) VALUES ('import', json_object('path', ?), 0)", file);
        core.restart();
        TestWindow window(core);
        QTRY_VERIFY(window.text().contains("does not exist"));
        QVERIFY(QFile::rename(file + ".away", file));
        window.click("Retry");
        QTRY_COMPARE(core.messageCount(), 1);
        QTRY_VERIFY(!window.text().contains("does not exist"));
    }

    void aHermesThatWasSwitchedAwayIsNoticed()
    {
        TestCore core;
        QDir().mkpath(core.path("hermes"));
        must(HermesHost::in(core->agents()).connect(core.path("hermes")));
        must(writeFileAtomically(core.path("hermes/config.yaml"), "memory: {provider: honcho}\n"));
        TestWindow window(core);
        QTRY_VERIFY(window.text().contains("no longer uses this memory"));
        VERIFY_HAS(window.text(), "Not connected");
    }
};

TEST_SUITE(OverviewPageTest)

} // namespace mos::test

#include "overview_page_test.moc"
