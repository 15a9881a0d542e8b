#include "api/services/hook_service.h"
#include "recall/trace_log.h"
#include "support/test_core.h"
#include "text/unicode.h"

namespace mos::test {

class SessionContextTest : public QObject
{
    Q_OBJECT

    static inline const QString question = "What is my cat called?";

    static void tellManyTrips(TestCore &core)
    {
        for (int trip = 0; trip < 40; ++trip)
            core.tell(QString("My trip to town%1 🚂 took the slow train along the coast for %1 hours").arg(trip));
    }

private slots:
    void anItemGoesInOnceUntilCompaction()
    {
        TestCore core;
        core.tell("My cat is called Biscuit");
        VERIFY_HAS(core.ask(question, "s"), "Biscuit");
        const Trace again = core.trace(question, "s");
        QCOMPARE(again.outcome, Outcome::NothingNew);
        QCOMPARE(again.candidates.front().verdict, Verdict::AlreadyGiven);
        core.restart();
        QCOMPARE(core.ask(question, "s"), "");
        must(core->hooks().endSession({{{}, "s", ""}}));
        QCOMPARE(core.ask(question, "s"), "");
        must(core->hooks().endSession({.session = {{}, "s", ""}, .compacted = true}));
        VERIFY_HAS(core.ask(question, "s"), "Biscuit");
    }

    void ownTurnsStayOutUntilCompaction()
    {
        TestCore core;
        core.tell("My cat is called Biscuit", "Noted.", "s");
        QCOMPARE(core.trace(question, "s").candidates.at(0).verdict, Verdict::OwnSession);
        must(core->hooks().endSession({.session = {{}, "s", ""}, .compacted = true}));
        core.tell("My cat is also called Crumb", "Noted.", "s");
        const QString block = core.ask(question, "s");
        VERIFY_HAS(block, "Biscuit");
        VERIFY_LACKS(block, "Crumb");
    }

    void aBranchInheritsWhatItsParentHad()
    {
        TestCore core;
        core.tell("My cat is called Biscuit");
        core.ask(question, "parent");
        core.tell("My dog is called Rex", "Noted.", "parent");
        must(core->hooks().startSession({{}, "child", ""}, "parent"));
        core.tell("My newt is called Pip", "Noted.", "parent");
        QCOMPARE(core.ask("Draw my cat", "child"), "");
        QCOMPARE(core.ask("Draw my dog", "child"), "");
        VERIFY_HAS(core.ask("Draw my newt", "child"), "Pip");
    }

    void aRewindTakesBackOnlyTheLastInjection()
    {
        TestCore core;
        core.tell("My cat is called Biscuit");
        core.tell("My dog is called Rex");
        for (const char *prompt : {"Draw my cat", "Draw my dog"}) {
            core.ask(prompt, "s");
            core.tell(prompt, "Here.", "s");
        }
        must(core->hooks().endSession({.session = {{}, "s", ""}, .rewound = true}));
        VERIFY_HAS(core.ask("Draw my dog", "s"), "Rex");
        QCOMPARE(core.ask("Draw my cat", "s"), "");
    }

    void aLateAnswerAndAPreviewCountForNothing()
    {
        TestCore core;
        core.tell("My cat is called Biscuit");
        const Trace late = must(
            core->hooks().recall({.scope = {}, .session = "s", .prompt = question, .deadline = QDeadlineTimer(0)}));
        QCOMPARE(late.context, "");
        QCOMPARE(late.candidates.front().verdict, Verdict::Late);
        VERIFY_HAS(must(core->hooks().recall({.scope = {}, .prompt = question})).context, "Biscuit");
        QCOMPARE(must(core->traces().page(0, 10)).size(), 1U);
        VERIFY_HAS(core.ask(question, "s"), "Biscuit");
    }

    void theBudgetIsACeilingInCodePoints()
    {
        TestCore core;
        tellManyTrips(core);
        for (int budget = 0; budget < 700; budget += 7) {
            const RecallRequest request{.scope = {}, .prompt = "Where did my trips by train go?", .budget = budget};
            const qsizetype used = codePointCount(must(core->hooks().recall(request)).context);
            QVERIFY(used <= budget);
            QVERIFY(used > budget - 110);
        }
    }

    void askingTwiceBringsNoWeakerHits()
    {
        TestCore core;
        tellManyTrips(core);
        must(core->settings().set(setting::recallBudget, "500"));
        QVERIFY(core.trace("Where did my trips by train go?", "s").itemCount > 2);
        QCOMPARE(core.ask("Where did my trips by train go?", "s"), "");
    }

    void pastTheCapOnlyStrongHitsGoIn()
    {
        TestCore core;
        core.tell("My cat is called Biscuit");
        core.tell("My landlord is Mr Okafor");
        must(core->settings().set(setting::sessionCap, "10"));
        const Trace weak = core.trace("Draft a stern letter about broken heating and mould to my landlord", "s");
        QCOMPARE(weak.candidates.front().verdict, Verdict::OverSessionCap);
        VERIFY_HAS(core.ask(question, "s"), "Biscuit");
    }

    void nearDuplicatesGoButDifferencesStay()
    {
        TestCore core;
        for (int copy = 0; copy < 250; ++copy)
            core.tell("The proxy listens on port 80");
        for (const char *text : {"the PROXY listens on port 80!", "Well, the proxy really listens on port 80",
                                 "The proxy listens on port 81", "The proxy never listens on port 80"})
            core.tell(text);
        const Trace trace = core.trace("Which port does our proxy listen on?");
        QCOMPARE(trace.itemCount, 3);
        VERIFY_HAS(trace.context, "81");
        VERIFY_HAS(trace.context, "never");
    }

    void orderMatters()
    {
        TestCore core;
        core.tell("Alice reports to Bob");
        core.tell("Bob reports to Alice");
        QCOMPARE(core.trace("Who did I say Alice reports to?").itemCount, 2);
    }

    void anExcerptDoesNotStandForTheWhole()
    {
        TestCore core;
        core.tell("My cat is called Biscuit" + QString(", who naps").repeated(30) + " in Porto");
        const RecallRequest tight{.scope = {}, .session = "s", .prompt = question, .budget = 150};
        VERIFY_HAS(must(core->hooks().recall(tight)).context, "…");
        QCOMPARE(must(core->hooks().recall(tight)).context, "");
        VERIFY_HAS(core.ask(question, "s"), "Porto");
    }

    void tracesAreReadableAtOnceAndAgeOut()
    {
        TestCore core;
        core.tell("My cat is called Biscuit");
        must(core->settings().set(setting::traceCount, "3"));
        Trace last;
        for (int call = 0; call < 6; ++call) {
            last = core.trace(question);
            QCOMPARE(must(core->traces().find(last.id)).context, last.context);
        }
        core.restart();
        QCOMPARE(must(core->traces().page(0, 10)).size(), 3U);
        QCOMPARE(traceDetail(must(core->traces().find(last.id))), traceDetail(last));
        core.advance(31.0 * secondsPerDay);
        must(core->traces().flush());
        QVERIFY(must(core->traces().page(0, 10)).empty());
    }
};

TEST_SUITE(SessionContextTest)

} // namespace mos::test

#include "session_context_test.moc"
