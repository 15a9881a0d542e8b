#include "api/services/hook_service.h"
#include "layers/facts/fact_curator.h"
#include "layers/facts/fact_service.h"
#include "support/test_core.h"

namespace mos::test {
namespace {

const QString portFact = "The staging API listens on port 8443";
const QString portQuestion = "Which port does the staging API listen on?";

void converse(TestCore &core, const QString &session, const QString &reply, const QString &reaction = {})
{
    core.ask(portQuestion, session);
    core.tell(portQuestion, reply, session);
    if (!reaction.isEmpty())
        core.tell(reaction, "Understood.", session);
}

QString causesOf(const FactDetail &detail)
{
    QStringList causes;
    for (const TrustMove &move : detail.moves)
        causes << trustCauseNames[move.cause];
    return causes.join(' ');
}

} // namespace

class FeedbackTest : public QObject
{
    Q_OBJECT

private slots:
    void f15CountsAndTrustMove()
    {
        TestCore core;
        const qint64 useful = core.addFact(portFact);
        const qint64 wrong = core.addFact("The wiki is hosted on Kestrel");
        const qint64 previewed = core.addFact("The office printer is called Gutenberg");
        for (int times = 0; times < 3; ++times)
            QVERIFY(core.ask(portQuestion).contains("8443"));
        must(core->facts().rate({}, useful, true));
        must(core->facts().rate({}, wrong, false));
        QVERIFY(must(core->hooks().recall({.scope = {}, .prompt = "Where is the wiki hosted?"}))
                    .context.contains("Kestrel"));
        must(core->facts().rate({}, wrong, false));
        QVERIFY(must(core->hooks().recall({.scope = {}, .prompt = "What is the office printer called?"}))
                    .context.contains("Gutenberg"));

        QCOMPARE(core.fact(useful).fact.retrievals, 3);
        QCOMPARE(core.fact(previewed).fact.retrievals, 0);
        QCOMPARE(core.fact(useful).fact.trust, 0.55);
        QCOMPARE(causesOf(core.fact(useful)), "helpful");
        QCOMPARE(causesOf(core.fact(wrong)), "unhelpful unhelpful");
        const Trace trace = core.trace("Where is the wiki hosted?");
        QCOMPARE(trace.context, "");
        QCOMPARE(trace.candidates.at(0).reason(), "Not trusted: Its trust is 0.30.");
    }

    void reactions_data()
    {
        QTest::addColumn<QString>("reply");
        QTest::addColumn<QString>("reaction");
        QTest::addColumn<QString>("causes");
        const auto row = [](const char *reaction, const char *causes, const char *reply = "It listens on 8443.") {
            QTest::addRow("%s / %s", reply, reaction) << reply << reaction << causes;
        };
        row("Yes, that's right.", "used confirmed");
        row("That's wrong.", "used corrected");
        row("No, it's 9443.", "used corrected");
        row("It's 9443, not 8443.", "used corrected");
        row("Actually the staging API listens on port 9443 now", "used corrected");
        row("No thanks, that's all.", "used");
        row("No, use the other file.", "used");
        row("What's wrong with my linker?", "used");
        row("Yes.", "used", "It listens on 8443. Shall I restart it?");
        row("Yes.", "used confirmed", "Is it still 8443?");
        row("That's wrong.", "", "I would have to look that up.");
    }
    void reactions()
    {
        QFETCH(QString, reply);
        QFETCH(QString, reaction);
        TestCore core;
        const qint64 id = core.addFact(portFact);
        converse(core, "s", reply, reaction);
        QTEST(causesOf(core.fact(id)), "causes");
    }

    void theSameValueOfAnotherThingIsNoUse()
    {
        TestCore core;
        core.addFact("Alder listens on port 8443");
        const qint64 other = core.addFact("Birch listens on port 8443");
        QVERIFY(core.ask("Which ports did we say Alder and Birch listen on?", "s").contains("Birch"));
        core.tell("Which port did we say Alder listens on?", "Alder listens on port 8443.", "s");
        QCOMPARE(causesOf(core.fact(1)) + '/' + causesOf(core.fact(other)), "used/");
    }

    void theAgentAloneCannotCarryAFactToTheTop()
    {
        TestCore core;
        const qint64 id = core.addFact(portFact);
        for (int session = 0; session < 40; ++session) {
            converse(core, QString::number(session), portFact + '.');
            core.addFact(portFact);
        }
        QCOMPARE(core.fact(id).fact.trust, 0.6);
        QCOMPARE(core.fact(id).fact.retrievals, 40);
    }

    void aDistrustedFactDoesNotLiveOnInTurns()
    {
        TestCore core;
        core.teach("Remember that the staging API listens on port 8443");
        converse(core, "a", "It listens on 8443.");
        must(core->curator().rate({factSource, 1, {}}, false));
        const QString block = core.ask(portQuestion);
        QVERIFY2(!block.contains("8443"), qPrintable(block));

        core.teach("Remember that the staging API listens on port 8443");
        QVERIFY(core.ask(portQuestion).contains("fact 1"));
    }

    void f1TheInjectedBlockRaisesNothing()
    {
        TestCore core;
        core.teach("The build host is called heron");
        const QString block = core.ask("What is the build host called?");
        for (int turn = 0; turn < 5; ++turn)
            core.teach(block + "\ncarry on with the build");
        QCOMPARE(core.fact(1).sources.size(), 1);
        QCOMPARE(core.fact(1).fact.trust, 0.5);
    }

    void anUndoneTurnTakesItsLessonBack()
    {
        TestCore core;
        core.teach("Remember that the staging API listens on port 8443");
        converse(core, "s", "It listens on 8443.", "No, the staging API listens on port 9443");
        core.settle();
        QCOMPARE(core.facts(), {"the staging API listens on port 9443"});
        must(core->hooks().endSession({{{}, "s", "cli"}, false, true}));
        QCOMPARE(core.facts(), {"the staging API listens on port 8443"});
        QCOMPARE(core.fact(1).fact.trust, 0.52);
    }

    void offMeansOff()
    {
        TestCore core;
        must(core->settings().set(setting::feedback, "off"));
        const qint64 id = core.addFact(portFact);
        converse(core, "s", "It listens on 8443.", "That's wrong.");
        QCOMPARE(causesOf(core.fact(id)), "");
    }
};

TEST_SUITE(FeedbackTest)

} // namespace mos::test

#include "feedback_test.moc"
