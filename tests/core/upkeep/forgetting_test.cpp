#include "api/services/forget_service.h"
#include "api/services/health_service.h"
#include "api/services/hook_service.h"
#include "recall/trace_log.h"
#include "support/test_core.h"

namespace mos::test {

class ForgettingTest : public QObject
{
    Q_OBJECT

    static inline const QString secret = "My locker code word is pelican";

    // The session as Hermes has it: with a title, and a tool call that the hooks never saw.
    static QJsonObject hermesCopy(double time)
    {
        QJsonObject session =
            exportedSession("s", {secret, "Got it, I saved that.", "My bike is green", "Noted."}, time);
        QJsonArray messages = session["messages"].toArray();
        const QJsonObject call{{"name", "memory"}, {"arguments", R"({"content": "Locker: PELICAN"})"}};
        messages.insert(1, QJsonObject{{"role", "assistant"}, {"tool_calls", QJsonArray{call}}});
        session["messages"] = messages;
        session["title"] = "Pelican locker";
        return session;
    }

private slots:
    void forgottenIsGoneAndStaysGone_data()
    {
        QTest::addColumn<QString>("by");
        QTest::addColumn<bool>("importedFirst");
        for (const char *by : {"text", "turn", "session"}) {
            QTest::addRow("%s, hooked", by) << by << false;
            QTest::addRow("%s, imported", by) << by << true;
        }
    }

    void forgottenIsGoneAndStaysGone()
    {
        QFETCH(QString, by);
        QFETCH(bool, importedFirst);
        TestCore core;
        const double said = core.now();
        const TurnReport turn{{{}, "s", "cli"}, secret, "Got it, I saved that.", "t1", {}, said};
        core.ask(secret, "s");
        must(core->hooks().storeTurn(turn));
        for (int other = 0; other < 40; ++other) // enough commits for FTS5 to have merged some segments
            core.tell(QString("Filler number %1").arg(other));
        core.tell("My bike is green", "Noted.", "s");
        if (importedFirst)
            core.import({hermesCopy(said)});
        const Trace quoting = core.trace("What is my locker code word?");
        const Trace unrelated = core.trace("Which filler was number 7?");
        core.advance(60);

        ForgetRequest request{.scope = {},
                              .text = by == "text" ? "PELICAN" : "",
                              .messageId = by == "turn" ? quoting.candidates.front().recordId : 0,
                              .session = by == "session" ? "s" : "",
                              .dryRun = true};
        const ForgetReport preview = must(core->forgetting().forget(request));
        QVERIFY(core.homeContains("pelican"));
        request.dryRun = false;
        QCOMPARE(must(core->forgetting().forget(request)).messages, preview.messages);
        QVERIFY(!core.homeContains("pelican"));
        QVERIFY(!core->traces().find(quoting.id));
        QVERIFY(core->traces().find(unrelated.id));

        QVERIFY(!must(core->hooks().storeTurn(turn)));
        core.import({hermesCopy(said + 1)});
        must(core->runJob("reindex"));
        core.restart();
        QVERIFY(!core.homeContains("pelican"));
        QCOMPARE(core.search("locker"), QStringList());
        QCOMPARE(core.search("bike").size(), by == "session" ? 0 : 1);

        QVERIFY(core.tell(secret, "Again?", "s"));
        VERIFY_HAS(core.ask("What is my locker code word?"), "pelican");
    }

    void aTextIsFoundWhateverItsCaseAccentsOrSpacing()
    {
        TestCore core;
        core.tell("We met in SÃO\n  Paulo");
        core.tell(QString("Long text. ").repeated(200) + "sao paulo", "Noted.", {}, {"work", ""});
        QCOMPARE(must(core->forgetting().forget({.scope = {}, .text = "são paulo"})).messages, 1);
        QCOMPARE(must(core->forgetting().forget({.scope = {}, .everywhere = true, .text = "são paulo"})).messages, 1);
        QVERIFY(!core.homeContains("paulo"));
        QVERIFY(!core->forgetting().forget({.scope = {}, .text = " \n"}));
    }

    void forgettingOneCopyLeavesTheOtherRecallable()
    {
        TestCore core;
        const QString text = QString("Some preamble. ").repeated(100) + "The vault is in Tromsø.";
        core.import({exportedSession("first", {text}, timeOn("2026-02-01"), "cron")});
        const qint64 passages = must(core->status()).passages;
        core.import({exportedSession("second", {text}, timeOn("2026-02-01") + 60, "cron")});
        QCOMPARE(must(core->status()).passages, passages);
        must(core->forgetting().forget({.scope = {}, .session = "first"}));
        QCOMPARE(core.tool({{"query", "tromso"}})["results"][0]["session_id"], "second");
        must(core->forgetting().forget({.scope = {}, .session = "second"}));
        QVERIFY(!core.homeContains("preamble"));
        QCOMPARE(must(core->status()).passages, 0);
    }

    void aLastingStatementIsMaskedAndGoesWithItsMessage()
    {
        TestCore core(SearchLevel::Hybrid);
        core.tell("Sort this list. I'm allergic to peanuts and my password is Xk29pqLm, by the way.", "", "s");
        QCOMPARE(core.trace("Suggest a snack for my flight").itemCount, 1);
        QVERIFY(!core.homeContains("Xk29pqLm"));
        must(core->forgetting().forget({.scope = {}, .session = "s"}));
        QVERIFY(core.trace("Suggest a snack for my flight").candidates.empty());
        QVERIFY(!core.homeContains("peanuts"));
    }

    void anUndoneTurnTakesItsStatementBack()
    {
        TestCore core(SearchLevel::Hybrid);
        core.tell("I'm allergic to peanuts.", "Noted.", "s");
        must(core->hooks().endSession({.session = {{}, "s", "cli"}, .rewound = true}));
        core.settle();
        QCOMPARE(core.ask("Suggest a snack for my flight"), "");
    }

    void forgettingOneYesKeepsTheOthers()
    {
        TestCore core;
        core.tell("yes", "Deleted the okapi folder", "s");
        core.tell("yes", "Fed the lemur", "s");
        must(core->forgetting().forget(
            {.scope = {}, .messageId = core.tool({{"query", "okapi"}})["results"][0]["id"].toInteger()}));
        core.import({exportedSession(
            "s", {"yes", "Deleted the okapi folder", "yes", "Fed the lemur", "yes", "Booked the tapir hotel"},
            core.now() - 60)});
        QCOMPARE(core.messageCount(), 4);
        QCOMPARE(core.search("tapir").size(), 1);
        QVERIFY(!core.homeContains("okapi"));
    }

    void aPromptThatWasNeverAnsweredAndAMaskedSentenceCanBeForgotten()
    {
        TestCore core;
        core.ask("Book the okapi hotel", "interrupted");
        core.tell("For the lemur wiki my password is Xk29pqLm");
        QCOMPARE(must(core->forgetting().forget({.scope = {}, .session = "interrupted"})).traces, 1);
        QCOMPARE(must(core->forgetting().forget({.scope = {}, .text = "my password is Xk29pqLm"})).messages, 1);
        QVERIFY(!core.homeContains("okapi") && !core.homeContains("lemur"));
    }

    void theReportNamesOutsideCopies()
    {
        TestCore core;
        core.import({hermesCopy(core.now())});
        VERIFY_HAS(must(core->forgetting().forget({.scope = {}, .text = "pelican"})).remainingCopies.join(' '),
                   "export-");
    }
};

TEST_SUITE(ForgettingTest)

} // namespace mos::test

#include "forgetting_test.moc"
