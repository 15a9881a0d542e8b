#include "api/services/backup_service.h"
#include "api/services/forget_service.h"
#include "api/services/hook_service.h"
#include "api/services/upkeep_service.h"
#include "support/test_core.h"

namespace mos::test {

// The wall clock is put forward and back.
class ClockTest : public QObject
{
    Q_OBJECT

    static constexpr double twoHours = 7200;

    // With the time on it, as the plugin sends a turn.
    static bool report(TestCore &core, const QString &text)
    {
        core.advance(1);
        return must(core->hooks().storeTurn({{{}, "s", "cli"}, text, "Noted.", {}, {}, core.now()}));
    }

private slots:
    void aPauseThatEndedWhileTheClockWasAheadIsOver()
    {
        TestCore core;
        must(core->hooks().setPaused({}, true));
        core.advance(twoHours);
        must(core->hooks().setPaused({}, false));
        core.advance(60 - twoHours);
        QVERIFY(report(core, "My bike is green"));
        core.import({exportedSession("missed", {"My car is red"}, core.now() + 1)});
        QVERIFY(core.search("car").contains("My car is red"));
    }

    void aPauseThatBeganWhileTheClockWasAheadHolds()
    {
        TestCore core;
        core.advance(twoHours);
        must(core->hooks().setPaused({}, true));
        core.advance(-twoHours);
        QVERIFY(!report(core, "My locker code word is pelican"));
        const double said = core.now();
        must(core->hooks().setPaused({}, false));
        QVERIFY(report(core, "My bike is green"));
        core.import({exportedSession("s", {"My locker code word is pelican", "Pelican it is."}, said)});
        QVERIFY(!core.homeContains("pelican"));
    }

    void aCorrectionAfterTheClockWentBackSupersedes()
    {
        TestCore core;
        core.advance(twoHours);
        core.teach("I live in Berlin");
        core.advance(-twoHours);
        core.teach("I moved to Lisbon, I live in Lisbon now");
        VERIFY_HAS(core.facts(FactState::Superseded).join(' '), "Berlin");
        VERIFY_LACKS(core.facts().join(' '), "Berlin");
    }

    void forgettingHoldsAndSayingAnewIsKept_data()
    {
        QTest::addColumn<double>("step");
        QTest::newRow("ahead") << twoHours;
        QTest::newRow("behind") << -twoHours;
    }

    void forgettingHoldsAndSayingAnewIsKept()
    {
        QFETCH(double, step);
        TestCore core;
        report(core, "The pelican is fed at noon. The okapi is not.");
        const double said = core.now();
        core.advance(step);
        must(core->forgetting().forget({.scope = {}, .text = "pelican"}));
        core.advance(60 - step);
        core.import({exportedSession("copy", {"Yes, the pelican is fed at noon"}, said)});
        QVERIFY(!core.homeContains("pelican"));
        QVERIFY(report(core, "A pelican flew by"));
        QCOMPARE(core.search("pelican").size(), 1);
    }

    void oneStartFarAheadArchivesNothing()
    {
        TestCore core;
        core.addFact("The kiosk sells stamps");
        core.advance(400.0 * secondsPerDay);
        core.restart();
        core.tell("My bike is green");
        must(core->upkeep().run(UpkeepTask::Decay, false));
        QCOMPARE(core.facts(FactState::Archived), QStringList());
        core.letDaysPass(120);
        must(core->upkeep().run(UpkeepTask::Decay, false));
        QCOMPARE(core.facts(FactState::Archived), QStringList{"The kiosk sells stamps"});
    }

    void whatAnAgentHidIsDestroyedAfterAWeek()
    {
        TestCore core;
        core.teach("My locker code word is pelican");
        must(core->backups().backUp());
        must(core->forgetting().hide({{}, "chat", "cli"}, {.scope = {}, .text = "pelican"}));
        core.letDaysPass(6);
        QCOMPARE(core->forgetting().hidden().size(), 1);
        core.letDaysPass(1);
        QVERIFY(!core.homeContains("pelican"));
    }
};

TEST_SUITE(ClockTest)

} // namespace mos::test

#include "clock_test.moc"
