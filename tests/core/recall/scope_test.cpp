#include "api/services/forget_service.h"
#include "api/services/hook_service.h"
#include "api/services/session_service.h"
#include "support/test_core.h"

namespace mos::test {

class ScopeTest : public QObject
{
    Q_OBJECT

    static inline const Scope ada{"home", "telegram:1"};
    static inline const QString question = "what is my salary?";

private slots:
    void nothingCrossesAWall_data()
    {
        QTest::addColumn<SearchLevel>("level");
        QTest::newRow("hybrid") << SearchLevel::Hybrid;
        QTest::newRow("lexical") << SearchLevel::Lexical;
        QTest::newRow("sqlite") << SearchLevel::Sqlite;
    }

    void nothingCrossesAWall()
    {
        QFETCH(SearchLevel, level);
        TestCore core(level);
        core.tell("My salary is 71,000", "Noted.", "shared-name", ada);
        const Trace own = core.trace(question, {}, ada);
        VERIFY_HAS(own.context, "71,000");
        const qint64 id = own.candidates.front().recordId;

        for (const Scope &other : {Scope{"home", "telegram:2"}, Scope{"work", "telegram:1"}, Scope{"home", ""},
                                   Scope{"home", "telegram:unknown"}, Scope{"home", "telegram:chat:1"}, Scope{}}) {
            QVERIFY(core.trace(question, {}, other).candidates.empty());
            QCOMPARE(core.tool({{"query", "salary"}}, other)["count"], 0);
            QCOMPARE(core.tool({}, other)["count"], 0);
            QVERIFY(core.tool({{"around", id}}, other)["error"].isString());
            QVERIFY(!core->forgetting().forget({.scope = other, .messageId = id}));
            QVERIFY(!core->forgetting().forget({.scope = other, .session = "shared-name"}));
            QCOMPARE(must(core->forgetting().forget({.scope = other, .text = "salary"})).messages, 0);
            must(core->hooks().endSession({.session = {other, "shared-name", ""}, .rewound = true}));
        }
        VERIFY_HAS(core.ask(question, {}, ada), "71,000");
    }

    void othersDoNotChangeTheScores_data() { nothingCrossesAWall_data(); }

    void othersDoNotChangeTheScores()
    {
        QFETCH(SearchLevel, level);
        TestCore core(level);
        core.tell("My salary is 71,000", "Noted.", {}, ada);
        const Candidate before = core.trace(question, {}, ada).candidates.at(0);
        for (int turn = 0; turn < 30; ++turn)
            core.tell("The salary review salary bands", "Long reply about other things entirely");
        const Candidate after = core.trace(question, {}, ada).candidates.at(0);
        QCOMPARE(after.keyword, before.keyword);
        QCOMPARE(after.evidence, before.evidence);
    }

    void neitherStatementsNorTimesNorConversationsCrossAWall()
    {
        TestCore core(SearchLevel::Hybrid);
        core.tell("Quick question on spreadsheets. I'm allergic to peanuts.", "Noted.", "shared-name", ada);
        core.tell("The peanut sauce is in the fridge.");
        const Scope other{"home", "telegram:2"};
        for (const char *prompt : {"Suggest a snack for my flight", "What did we talk about today?"}) {
            VERIFY_HAS(core.ask(prompt, {}, ada), "peanuts");
            QVERIFY(core.trace(prompt, {}, other).candidates.empty());
        }
        QVERIFY(core.trace("And why is that?", "shared-name").candidates.empty());
    }

    void anAliasCanBeTakenBack()
    {
        TestCore core;
        const Scope phone{defaultProfile, "telegram:1"};
        core.tell("My salary is 71,000");
        core.tell("My bike is green", "Noted.", {}, phone);
        must(core->sessions().setOwner(phone.user, true));
        VERIFY_HAS(core.ask(question, {}, phone), "71,000");
        VERIFY_HAS(core.ask("What colour is my bike?"), "green");
        QCOMPARE(core.ask(question, {}, {"work", phone.user}), "");
        must(core->sessions().setOwner(phone.user, false));
        QCOMPARE(core.ask(question, {}, phone), "");
        QCOMPARE(core.ask("What colour is my bike?"), "");
    }

    void aStrangerNeverDefaultsToTheOwner()
    {
        QCOMPARE(userOfChat("cli", "7", "dm", ""), "");
        QCOMPARE(userOfChat("telegram", "7", "dm", "7"), "telegram:7");
        QCOMPARE(userOfChat("telegram", "7", "group", "-9"), "telegram:chat:-9");
        QCOMPARE(userOfChat("telegram", "7", "group", ""), "telegram:unknown");
        QCOMPARE(userOfChat("api_server", "", "", ""), "api_server:unknown");
    }
};

TEST_SUITE(ScopeTest)

} // namespace mos::test

#include "scope_test.moc"
