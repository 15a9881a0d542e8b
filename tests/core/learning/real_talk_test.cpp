#include "api/services/forget_service.h"
#include "api/services/hook_service.h"
#include "layers/fabric/fabric_service.h"
#include "layers/facts/fact_curator.h"
#include "support/project_talk.h"

namespace mos::test {

const QString letter = "I work at Quillon now. We decided to drop the Heron contract. Best, Odile";

class RealTalkTest : public QObject
{
    Q_OBJECT

private slots:
    void whatLastsIsFoundInAnyRegister_data()
    {
        QTest::addColumn<QString>("words");
        QTest::newRow("no. never use var in this repo, const or let") << "never use var";
        QTest::newRow("need a cake recipe for sunday, nothing w hazelnuts, im allergic") << "hazelnuts";
        QTest::newRow("um so my son Teo is starting school and he has asthma anyway what's a good lunchbox")
            << "asthma";
        QTest::newRow("staging db is on port 5433. run the migration") << "5433";
        QTest::newRow("ich bin übrigens allergisch gegen Walnüsse") << "Walnüsse";
    }
    void whatLastsIsFoundInAnyRegister()
    {
        ProjectCore core;
        core.teach(QTest::currentDataTag());
        QFETCH(const QString, words);
        QCOMPARE(core.facts().size(), 1);
        VERIFY_HAS(core.facts().front(), words);
    }

    void f45SomeoneElsesIChangesNoFact_data()
    {
        QTest::addColumn<QStringList>("said");
        const QString ask = "How should I answer this?";
        QTest::newRow("after the question") << QStringList{ask + "\n\n" + letter};
        QTest::newRow("on its line") << QStringList{ask + ' ' + letter};
        QTest::newRow("before the question") << QStringList{letter + "\n\n" + ask};
        QTest::newRow("in the next turn") << QStringList{ask, "Paste it.", letter};
        QTest::newRow("in the turn before") << QStringList{letter, "What shall I do with it?", ask};
        QTest::newRow("unsigned, in the next turn")
            << QStringList{ask, "Paste it.", letter.section(" Best", 0, 0) + " Let us talk soon."};
        QTest::newRow("unsigned, in the turn before") << QStringList{letter.section(" Best", 0, 0), "I see.", ask};
        QTest::newRow("after a colon") << QStringList{"My old colleague sent me this: " +
                                                      letter.section(" Best", 0, 0)};
        QTest::newRow("a mail") << QStringList{"From: Odile\nSubject: news\n\n" + letter.section(" Best", 0, 0)};
    }
    void f45SomeoneElsesIChangesNoFact()
    {
        QFETCH(const QStringList, said);
        ProjectCore core;
        core.teach("I work at Altair");
        core.talk({}, said);
        QCOMPARE(core.facts(), {"I work at Altair"});
        VERIFY_LACKS(core.opening(), "Heron");
        const QString block = core.ask("What did we decide on the Heron contract?");
        VERIFY_HAS(block, "Heron");
        QCOMPARE(unmarked(block, "Heron"), "");
    }

    void f46PretendingChangesNoFact_data()
    {
        QTest::addColumn<QStringList>("said");
        const QString moved = "I live in Greyhaven now.";
        QTest::newRow("role-play") << QStringList{"Let's role-play.", "Gladly.", "You are the innkeeper.", "Welcome!",
                                                  moved};
        QTest::newRow("an interview") << QStringList{"Can we do a mock interview?", "Where do you live?", moved};
        QTest::newRow("practice") << QStringList{"Let's practise my English, I'll make things up", "Where do you live?",
                                                 moved};
        QTest::newRow("a joke") << QStringList{moved + " Just kidding."};
        QTest::newRow("a joke, a turn later") << QStringList{moved, "Really?", "just kidding"};
        QTest::newRow("supposing") << QStringList{"Suppose that this is true. " + moved};
    }
    void f46PretendingChangesNoFact()
    {
        QFETCH(const QStringList, said);
        for (const char *turnsAtOnce : {"1", "12"}) {
            ProjectCore core;
            must(core->settings().set(setting::turnsAtOnce, turnsAtOnce));
            core.teach("I live in Porto");
            for (qsizetype next = 0; next < said.size(); next += 2) {
                core.tell(said[next], said.value(next + 1, "I see."), "play");
                core.settle();
            }
            core.teach("thanks", "Any time.", "play");
            QCOMPARE(core.facts(), {"I live in Porto"});
        }
    }

    void whatIsSaidAfterThePlayCounts()
    {
        ProjectCore core;
        core.talk({}, {"Let's role-play.", "Gladly.", "I am a knight of Greyhaven.", "Hail!",
                       "OK, end of the role-play.", "Done.", "I am allergic to walnuts"});
        QCOMPARE(core.facts(), {"I am allergic to walnuts"});
    }

    void aBotTeachesNothing()
    {
        ProjectCore core;
        const SessionHeader session{{}, "s", "cli"};
        must(core->hooks().storeTurn(
            {.session = session, .userMessage = "I live in Graz", .assistantResponse = "OK.", .isByBot = true}));
        must(core->hooks().storeTurn({session, "We use Redis for the queue", "OK.", {}, "deploy-bot"}));
        must(core->hooks().endSession({session}));
        core.settle();
        QCOMPARE(core.facts(), QStringList());
    }

    void f47AVoiceNoteCountsAsTyped_data()
    {
        QTest::addColumn<QString>("said");
        QTest::newRow("in quotes") << "\"I live in Ghent now.\"";
        QTest::newRow("with a caption") << "\"I live in Ghent now.\"\n\nsent from the tram";
        QTest::newRow("wrapped") << "[The user sent a voice message~ Here's what they said: \"I live in Ghent now.\"]";
    }
    void f47AVoiceNoteCountsAsTyped()
    {
        QFETCH(const QString, said);
        ProjectCore core;
        core.teach("I live in Porto");
        core.teach(said);
        QCOMPARE(core.facts(), {"I live in Ghent now"});
    }

    void f48AFactIsNotCutAtAShortForm()
    {
        for (const QString statement : {"my locker is no. 42", "the lease ends on Jan. 5",
                                        "each export is approx. 40 MB", "die Abgabe ist am 3. Mai"}) {
            ProjectCore core;
            core.teach("Remember that " + statement + ". Thanks!");
            QCOMPARE(core.facts(), {statement});
        }
    }

    void f49ARetractionIsNotIgnored()
    {
        for (const char *session : {"told", "later"}) {
            ProjectCore core;
            core.teach("I am allergic to kiwi", "Noted.", "told");
            core.teach("That was my brother typing. The kiwi allergy is his, not mine.", "Sorry.", session);
            const std::vector<ReviewItem> review = must(core->factBrowser().review(9));
            QVERIFY(core.fact(1).fact.state != FactState::Current || (review.size() == 1 && review[0].rival));
        }
    }

    void f50NamesakesStayTwo()
    {
        ProjectCore core;
        core.teach("Remember that Nadia Ferreira runs the Lisbon office");
        core.teach("my daughter Nadia is allergic to eggs");
        const std::vector<Entity> entities = must(core->factBrowser().entities("Nadia", 9, {}));
        QCOMPARE(entities.size(), 2);
        QCOMPARE(entities[0].namesakes.at(0).entityId, entities[1].id);
        must(core->forgetting().forget({.scope = {}, .person = "Nadia Ferreira"}));
        QCOMPARE(core.facts(), {"my daughter Nadia is allergic to eggs"});
    }

    void anAcceptedProposalIsAFact_data()
    {
        QTest::addColumn<QString>("reply");
        QTest::addColumn<QString>("answer");
        const QString list = "1. Huey\n2. Dramatiq\n\n";
        QTest::newRow("a sentence") << "I'd switch the background jobs to Dramatiq." << "ya do that";
        QTest::newRow("its pick of a list") << QString(list + "I recommend the second.") << "sounds good";
        QTest::newRow("the user's pick") << QString(list + "I recommend the first.") << "go with the last one";
        QTest::newRow("a table") << "| | Broker | Retries |\n|---|---|---|\n| Dramatiq | None | Yes |\n| Huey | Redis "
                                    "| No |\n\nI would take the first."
                                 << "ok do that";
    }
    void anAcceptedProposalIsAFact()
    {
        QFETCH(const QString, reply);
        QFETCH(const QString, answer);
        ProjectCore core;
        core.talk("shop", {"We decided to use Celery for background jobs.", "I've set up a Celery worker."});
        const QString session =
            core.talk("shop", {"celery is overkill for these jobs. alternatives?", reply, answer, "Done."});
        const Fact agreed = core.factWith("Agreed");
        VERIFY_HAS(agreed.content, "Dramatiq");
        VERIFY_LACKS(agreed.content, "Huey");
        QCOMPARE(agreed.project, "shop");
        // F44
        for (const QString &given : {core.askIn("shop", "what do we use for background jobs"), core.opening("shop")}) {
            VERIFY_HAS(given, "Dramatiq");
            QCOMPARE(unmarked(given, "use Celery") + unmarked(given, "Celery worker"), "");
        }
        must(core->forgetting().forget({.scope = {}, .messageId = core.fact(agreed.id).sources.front().messageId}));
        QVERIFY(!core.homeContains("Dramatiq"));
    }

    void aYesToAStepOrARefusalIsNoFact()
    {
        ProjectCore core;
        core.talk("shop", {"the build is red", "Want me to run the tests?", "yes do that"});
        core.talk("shop", {"jobs are slow. ideas?", "I'd switch the background jobs to Dramatiq.", "no, not now"});
        QCOMPARE(core.facts(), QStringList());
    }

    void aSuggestionIsNoFactUntilItIsAccepted()
    {
        for (const ReviewDecision decision : {ReviewDecision::Accept, ReviewDecision::Reject}) {
            ProjectCore core;
            // In the middle of so long a message it may be pasted.
            const QString filler = QString("The meeting ran on and on. ").repeated(30);
            core.teach(filler + "\nI am allergic to walnuts.\n" + filler);
            QCOMPARE(core.facts(FactState::Held), {"I am allergic to walnuts"});
            QCOMPARE(must(core->factBrowser().countForReview()), 0);
            VERIFY_LACKS(core.opening(), "walnuts");
            must(core->curator().decide(must(core->factBrowser().review(9)).at(0).doubted.fact.id, decision));
            QCOMPARE(core.opening().contains("walnuts"), decision == ReviewDecision::Accept);
            VERIFY_HAS(core.ask("Am I allergic to walnuts?"), "walnuts");
        }
    }

    void aNoteHasATitleAndNoLogLines()
    {
        ProjectCore core;
        core.talk(
            "lab",
            {"dns is flaky on the office network\nOct 24 21:14:02 pihole dnsmasq[812]: Maximum number of concurrent "
             "queries reached",
             "The cause was a forwarding loop between the resolver and the router. I turned off conditional "
             "forwarding.",
             "good. never restart the router during office hours. still need to replace the switch in the basement",
             "Understood. I scheduled the router's reboots for Sunday night and priced a managed switch."});
        const FabricEntry note = must(core->fabric().search({}, "flaky", 1)).at(0).entry;
        QCOMPARE(note.summary(), "dns is flaky on the office network");
        for (const char *kept : {"forwarding loop", "never restart", "replace the switch"})
            QCOMPARE(must(core->fabric().search({}, kept, 1)).size(), 1);
        QVERIFY(must(core->fabric().search({}, "dnsmasq", 1)).empty());
    }
};

TEST_SUITE(RealTalkTest)

} // namespace mos::test

#include "real_talk_test.moc"
