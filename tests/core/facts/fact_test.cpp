#include "api/services/forget_service.h"
#include "api/services/hook_service.h"
#include "api/services/session_service.h"
#include "api/tools.h"
#include "layers/facts/fact_curator.h"
#include "layers/facts/fact_service.h"
#include "layers/workspace/workspace_service.h"
#include "support/test_core.h"

namespace mos::test {

class FactTest : public QObject
{
    Q_OBJECT

private slots:
    void aCorrectedFactStaysGone_data()
    {
        QTest::addColumn<SearchLevel>("level");
        for (const SearchLevel level : {SearchLevel::Hybrid, SearchLevel::Lexical, SearchLevel::Sqlite})
            QTest::newRow(qPrintable("F12 " + searchLevelName(level))) << level;
    }
    void aCorrectedFactStaysGone()
    {
        QFETCH(SearchLevel, level);
        TestCore core(level);
        for (int times = 0; times < 3; ++times)
            core.teach("I work at Altair", "Got it, you work at Altair.");
        core.advance(60.0 * secondsPerDay);
        core.teach("I left Altair, I work at Borealis now");

        const QString block = core.ask("where do I work?");
        QVERIFY2(block.contains("fact 2, user: “I left Altair, I work at Borealis now”") &&
                     !block.contains("work at Altair"),
                 qPrintable(block));
        QVERIFY(core.ask("Am I still at Altair?").contains("fact 2"));
        QVERIFY(core.ask("Where did I work before?").contains("2026-06-17\nuser (earlier): “I work at Altair”"));
        QCOMPARE(core.facts(FactState::Superseded), {"I work at Altair"});
        QCOMPARE(core.fact(1).sources.size(), 3);
        QCOMPARE(core.fact(2).predecessors.at(0).id, 1);
        const QJsonArray found = core.tool({{"query", "Altair"}})["results"].toArray();
        QVERIFY(found.size() > 1);
        for (const QJsonValue result : found)
            QCOMPARE(result["outdated"].toBool(), !result["text"].toString().contains("Borealis"));
    }

    void historyThatComesLateDoesNotWin()
    {
        TestCore core;
        core.teach("I work at Borealis now");
        core.import({exportedSession("old", {"I work at Altair", "Noted."}, timeOn("2025-01-05"))});
        QCOMPARE(core.facts(), {"I work at Borealis now"});
        QCOMPARE(core.facts(FactState::Superseded), {"I work at Altair"});
    }

    void rulesAddUp_data()
    {
        QTest::addColumn<QString>("form");
        QTest::addColumn<QStringList>("values");
        const QStringList words = {"the word synergy", "emojis", "semicolons"};
        const QStringList habits = {"metric units", "British spelling", "short sentences"};
        QTest::newRow("never") << "From now on, never use %1 in your answers." << words;
        QTest::newRow("don't") << "From now on don't use %1 in your answers." << words;
        QTest::newRow("stop") << "From now on, stop using %1 in your answers." << words;
        QTest::newRow("use") << "From now on, use %1 in your answers." << habits;
        QTest::newRow("always") << "Going forward, always use %1 in your answers." << habits;
        QTest::newRow("prefer") << "From now on I prefer %1 in your answers." << habits;
    }
    void rulesAddUp()
    {
        QFETCH(QString, form);
        QFETCH(QStringList, values);
        TestCore core;
        for (const QString &value : values)
            core.teach(form.arg(value));
        QCOMPARE(core.facts().size(), values.size());
        VERIFY_LACKS(must(core->workspace().profile({})).text(), "(earlier)");
    }

    void goingBackIsANewFact()
    {
        TestCore core;
        for (const char *said : {"I live in Porto", "I moved to Lisbon", "I live in Porto now"})
            core.teach(said);
        QCOMPARE(core.facts(), {"I live in Porto now"});
    }

    void f13UnrelatedFactsStayAndARetirementCanBeUndone()
    {
        TestCore core;
        const QStringList said = {"Mira is the finance lead at Corvid", "Mira administers Corvid's Git server",
                                  "I like tea", "I like coffee"};
        for (const QString &each : said)
            core.teach(each);
        QCOMPARE(core.facts(), said);
        QCOMPARE(must(core->factBrowser().countForReview()), 0);

        core.teach("I no longer like tea");
        const ChangeSummary change = must(core->factBrowser().changes(10)).at(0);
        QCOMPARE(change.entry.actor, Actor::Learning);
        QCOMPARE(change.text + ", " + change.cause, "I like tea, replaced by “I no longer like tea”");
        must(core->curator().setUndone(change.entry.id, true));
        QCOMPARE(core.facts().mid(0, 4), said);
        QVERIFY(core.ask("Do I like tea?").contains("fact 3"));
    }

    void f16TheAgentNeverOverridesTheUser()
    {
        TestCore core;
        core.teach("Suggest an editor", "You are probably a Vim user at a big bank. I prefer Vim myself.");
        QCOMPARE(core.facts(), QStringList());

        core.teach("My editor is Helix");
        const qint64 guess = core.addFact("The user's editor is now Vim");
        QCOMPARE(core.facts(), {"My editor is Helix"});
        QCOMPARE(core.fact(1).fact.saidBy, SaidBy::User);
        QCOMPARE(core.fact(guess).fact.saidBy, SaidBy::Agent);
        QCOMPARE(must(core->factBrowser().review(10)).at(0).doubted.fact.doubt, Doubt::Inference);
        QVERIFY(!core.ask("What is my editor?").contains("is now Vim"));

        core.teach("Actually my editor is Vim");
        QCOMPARE(core.facts(), {"The user's editor is now Vim"});
        QCOMPARE(must(core->factBrowser().countForReview()), 0);
    }

    void inAGroupEachSpeakerHasTheirOwn()
    {
        TestCore core;
        const SessionHeader chat{{defaultProfile, "telegram:chat:1"}, "group", "telegram"};
        must(core->hooks().storeTurn({chat, "I work at Altair", "Noted.", {}, "Ann"}));
        must(core->hooks().storeTurn({chat, "I work at Borealis now", "Noted.", {}, "Bo"}));
        must(core->runJob("extract"));
        core.settle();
        QCOMPARE(core.facts().size(), 2);
        QVERIFY(core.ask("Who works at Altair?", {}, chat.scope).contains("fact 1, Ann"));
    }

    void wallsHold()
    {
        TestCore core;
        const Scope guest{defaultProfile, "telegram:7"};
        core.teach("My salary is 71,000", "Noted.", {}, {"home"});
        core.teach("My salary is 12,000 now", "Noted.", {}, guest);
        QCOMPARE(core.facts().size(), 2);
        for (const Scope &other : {guest, Scope{"work"}, Scope()}) {
            QVERIFY(!core.ask("what is my salary?", {}, other).contains("71,000"));
            QVERIFY(!core->factBrowser().detail(1, other));
            QVERIFY(!core->facts().rate(other, 1, false));
        }
        QVERIFY(core.ask("what is my salary?", {}, {"home"}).contains("fact 1"));
    }

    void aCorrectionDoesNotCrossAWallThatWasPutBack()
    {
        TestCore core;
        const Scope alias{defaultProfile, "telegram:7"};
        must(core->sessions().setOwner(alias.user, true));
        core.teach("I work at Altair", "Noted.", {}, alias);
        core.teach("I work at Borealis now");
        core.teach("My salary is 71,000");
        core.teach("My salary is 12,000", "Noted.", {}, alias);
        QVERIFY(core.ask("Do I work at Altair?", {}, alias).contains("Borealis"));
        must(core->sessions().setOwner(alias.user, false));
        QVERIFY(!core.ask("Do I work at Altair?", {}, alias).contains("Borealis"));
        must(core->curator().decide(4, ReviewDecision::Accept));
        QCOMPARE(core.fact(3).fact.state, FactState::Current);
    }

    void removingACorrectionAsksAboutWhatItCorrected()
    {
        TestCore core;
        core.teach("I work at Altair");
        core.teach("I work at Borealis now");
        must(core->facts().remove({}, 2));
        QCOMPARE(must(core->factBrowser().review(5)).at(0).doubted.fact.id, 1);
        QVERIFY(!core.ask("Where do I work?").contains("Borealis"));
    }

    void anUndoneRetirementIsNotMadeAgain()
    {
        TestCore core;
        core.teach("I work at Altair");
        core.teach("I work at Borealis now");
        must(core->curator().setUndone(1, true));
        core.teach("I work at Borealis now");
        QCOMPARE(core.facts().size(), 2);
    }

    void aConflictOfThreeStaysInReview()
    {
        TestCore core;
        for (const char *said : {"I work at Altair", "I work at Borealis", "I work at Corvid"})
            core.teach(said);
        must(core->curator().decide(3, ReviewDecision::Accept));
        QCOMPARE(must(core->factBrowser().review(5)).at(0).doubted.fact.rivalId, 1);
    }

    void anEditKeepsTheEntitiesThatWereNotTakenFromItsWords()
    {
        TestCore core;
        const qint64 id = core.addFact("The release of Node.js goes out on time");
        must(core->curator().edit({id}, ChangeKind::Edited, [](Fact &fact) { fact.entities = {"Go", "NodeJS"}; }));
        must(core->curator().correct({factSource, id, {}}, "The release is late"));
        QCOMPARE(core.fact(id).fact.entities, QStringList{"Go"});
    }

    void anEditUnderALaterOneCannotBeUndone()
    {
        TestCore core;
        const qint64 id = core.addFact("The port is 1");
        const qint64 first = must(core->curator().correct({factSource, id, {}}, "The port is 2"));
        must(core->curator().correct({factSource, id, {}}, "The port is 3"));
        QVERIFY(!core->curator().setUndone(first, true));
        QCOMPARE(core.facts(), {"The port is 3"});
    }

    void forgettingAFactTakesItsEchoesAndEarlierNames()
    {
        TestCore core;
        core.teach("My doctor is Zebulon Quartz");
        must(core->facts().update({}, 1, {.content = "My doctor is Anna Pelican"}));
        core.tell("Who is my doctor?", "Your doctor is Anna Pelican.");
        must(core->forgetting().forget({.scope = {}, .factId = 1}));
        QVERIFY(!core.homeContains("pelican") && !core.homeContains("zebulon"));
    }

    void secretsAreMaskedInEveryField()
    {
        TestCore core;
        const QString key = "sk-test-0123456789abcdefghij";
        core.teach("Remember that we deploy with postgres://app:Tr0ub4dor@db.example/shop");
        const qint64 id =
            must(core->facts().add({}, "s", {.content = "Use API_KEY=" + key, .tags = key, .entities = {key}}));
        must(core->facts().update({}, id, {.content = "Now use API_KEY=" + key + "x", .tags = "k," + key}));
        QCOMPARE(core.facts().size(), 2);
        QVERIFY(core.facts().front().contains("db.example"));
        QVERIFY(!core.homeContains("Tr0ub4dor") && !core.homeContains("0123456789abcdefghij"));
    }

    void forgettingTakesWhatWasLearned_data()
    {
        QTest::addColumn<int>("way");
        int way = 0;
        for (const char *name : {"text", "turn", "session", "fact"})
            QTest::newRow(name) << way++;
    }
    void forgettingTakesWhatWasLearned()
    {
        QFETCH(int, way);
        TestCore core(SearchLevel::Hybrid);
        core.teach("I like tea");
        core.teach("We decided to use Pelican for the blog", "Noted.", "secret");
        must(core->facts().update({}, 2, {.content = "The blog is built with Pelican 4"}));
        QVERIFY(core.ask("Which generator do we use for the blog?").contains("fact 2"));
        QVERIFY(core.homeContains("pelican"));

        const std::array<ForgetRequest, 4> requests = {ForgetRequest{.scope = {}, .text = "pelican"},
                                                       {.scope = {}, .messageId = core.fact(2).sources.at(0).messageId},
                                                       {.scope = {}, .session = "secret"},
                                                       {.scope = {}, .factId = 2}};
        QCOMPARE(must(core->forgetting().forget(requests.at(static_cast<size_t>(way)))).facts, 1);
        core.settle();
        QCOMPARE(core.facts(), {"I like tea"});
        QVERIFY(!core.homeContains("pelican"));
    }

    void aFactThatWasAlsoSaidElsewhereOutlivesOneTurn()
    {
        TestCore core;
        core.teach("I like tea and I live in Xanadu");
        core.teach("I like tea");
        must(core->forgetting().forget({.scope = {}, .messageId = 1}));
        QCOMPARE(core.fact(1).sources.size(), 1);
        QVERIFY(!core.homeContains("xanadu"));
    }

    void whatWasLearnedHereStaysOutUntilCompaction()
    {
        TestCore core;
        core.teach("I am allergic to walnuts", "Noted.", "here");
        QCOMPARE(core.ask("What am I allergic to?", "here"), "");
        const QJsonObject found =
            callTool(*core, {{}, "here", {}}, "fact_store", {{"action", "search"}, {"query", "walnuts"}});
        QVERIFY(found["results"][0]["already_given"].toBool());
        must(core->hooks().endSession({{{}, "here", "cli"}, true}));
        QCOMPARE(core.ask("What am I allergic to?", "here"),
                 "[facts]\n2026-06-17\nfact 1, user: “I am allergic to walnuts”");
    }

    void learningAWordDoesNotMakeItCommon()
    {
        TestCore core;
        core.tell("I am allergic to walnuts, so never put them in a recipe.");
        const QString prompt = "Give me a quick brownie recipe for tonight";
        const double before = core.trace(prompt).candidates.at(0).evidence;
        must(core->runJob("extract"));
        core.settle();
        const std::vector<Candidate> after = core.trace(prompt).candidates;
        QCOMPARE(after.at(0).source, factSource);
        const auto turn = std::ranges::find(after, sessionSource, &Candidate::source);
        QVERIFY(turn != after.end() && turn->evidence > before - 0.01);
    }
};

TEST_SUITE(FactTest)

} // namespace mos::test

#include "fact_test.moc"
