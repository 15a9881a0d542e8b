#include "agents/hermes/hermes_host.h"
#include "api/services/hook_service.h"
#include "automation/learning/grounding.h"
#include "automation/learning/model_reply.h"
#include "automation/learning/statements.h"
#include "base/files.h"
#include "base/text_file.h"
#include "layers/facts/fact_service.h"
#include "layers/workspace/workspace_service.h"
#include "support/test_core.h"

namespace mos::test {

class ExtractionTest : public QObject
{
    Q_OBJECT

private slots:
    void f4OnlyWhatLastsBecomesAFact()
    {
        TestCore core;
        for (const char *said :
             {"I like that, can you rerun it?", "thanks!", "the tests are running now", "I am allergic to walnuts"})
            core.teach(said, "Done.", "s");
        QCOMPARE(core.facts(), {"I am allergic to walnuts"});
        const FactSource source = core.fact(core.facts(FactState::Held).size() + 1).sources.at(0);
        QCOMPARE(source.quote, "I am allergic to walnuts");
        QCOMPARE(core.tool({{"around", source.messageId}, {"limit", 1}})["results"][0]["text"].toString(),
                 source.quote);
        QCOMPARE(core.search("tests running"), {"the tests are running now"});
    }

    void rules_data()
    {
        QTest::addColumn<QString>("expected");
        const std::vector<std::pair<const char *, const char *>> rows = {
            {"Please remember that the spare key is under the fern.", "the spare key is under the fern"},
            {"Can you remember that my badge number is 4411?", "my badge number is 4411"},
            {"By the way, I prefer tabs. Can you fix the build?", "I prefer tabs"},
            {"We decided to use RabbitMQ for the queue", "We decided to use RabbitMQ for the queue"},
            {"I'm vegan and I live in Graz", "I'm vegan|I live in Graz"},
            {"My cat is called Biscuit. I live in Porto.", "My cat is called Biscuit|I live in Porto"},
            {"we're on yarn here, dont touch npm. db is mariadb", "we're on yarn here, dont touch npm|db is mariadb"},
            {"Our server is called heron. Never deploy on Fridays.",
             "Our server is called heron|Never deploy on Fridays"},
            {"I always ____ my teeth before bed", ""},
            {"Our invoices are due on the 12th", "Our invoices are due on the 12th"},
            {"Lembre-se de que a reunião é em São Paulo", "a reunião é em São Paulo"},
            {"记住，数据库部署在杭州", "数据库部署在杭州"},
            {"Remember to close the ticket", ""},
            {"Oh, and remember that the gate code is 77", "the gate code is 77"},
            {"I love to!", ""},
            {"I love to, and I like some too.", ""},
            {"I love to swim.", "I love to swim"},
            {"Do you remember that I prefer tabs?", ""},
            {"Remember that time we broke production?", ""},
            {"I prefer the second one", ""},
            {"I prefer tea today", ""},
            {"If I live in Spain, what is my tax rate?", ""},
            {"Suppose I work at Altair. I prefer Go.", ""},
            {"Translate this: I live in Porto. I am allergic to nuts.", ""},
            {"My colleague said I prefer tabs", ""},
            {"My laptop is overheating", ""},
            {"```\nI prefer tabs\n```", ""},
            {"> We decided to use Redis", ""},
        };
        for (const auto &[said, expected] : rows)
            QTest::newRow(said) << expected;
    }
    void rules()
    {
        QStringList contents;
        for (const Statement &statement : findStatements(WhoseWords::in(QTest::currentDataTag()))) {
            if (statement.worth == Statement::Worth::Fact)
                contents << statement.content;
        }
        QTEST(contents.join('|'), "expected");
    }

    void f2AndF3SummariesAndJobsTeachNothing()
    {
        TestCore core;
        core.import(
            {exportedSession("job", {"Check backup status. I prefer terse output", "Fine."}, core.now(), "cron"),
             exportedSession(
                 "chat",
                 {"[CONTEXT COMPACTION] We decided to use Redis for the queue", "OK.", "We use RabbitMQ for the queue"},
                 core.now())});
        QCOMPARE(core.facts(), {"We use RabbitMQ for the queue"});
    }

    void f28ASessionThatNeverEndsIsLearnedFrom()
    {
        TestCore core;
        must(core->settings().set(setting::turnsAtOnce, "2"));
        core.tell("Our invoices are due on the 12th", "Noted.", "idle");
        core.restart();
        QCOMPARE(core.facts(), QStringList());
        core.advance(301);
        core.settle();
        QCOMPARE(core.facts().size(), 1);

        core.tell("I like tea", "Noted.", "busy");
        core.tell("And what now?", "Nothing.", "busy");
        core.settle();
        QCOMPARE(core.facts().size(), 2);
    }

    void aTurnThatComesJustAfterTheEndIsNotKeptWaiting()
    {
        TestCore core;
        must(core->hooks().endSession({{{}, "s", "cli"}}));
        core.tell("I like tea", "Noted.", "s");
        core.settle();
        QCOMPARE(core.facts(), {"I like tea"});
    }

    void aDeletedFactIsNotLearnedAgainFromOldTurns()
    {
        TestCore core;
        core.teach("I like tea");
        core.advance(10);
        must(core->facts().remove({}, 1));
        core.import({exportedSession("old", {"I like tea"}, timeOn("2025-01-05"))});
        QCOMPARE(core.facts(), QStringList());
        core.teach("I like tea");
        QCOMPARE(core.facts(), {"I like tea"});
    }

    void aModelsFactIsHeldUnlessTheUserStandsBehindIt()
    {
        const auto stateOf = [](const QString &said, const QString &quote, const QString &text) {
            const Transcript transcript{{}, {{.author = {}, .text = said}}};
            const auto draft = groundFact({{"quote", quote}, {"text", text}}, transcript);
            return draft ? factStateNames[draft->fact.state] : "dropped";
        };
        const QString walnuts = "I am allergic to walnuts";
        QCOMPARE(stateOf(walnuts, walnuts, "The user is allergic to walnuts"), "current");
        QCOMPARE(stateOf(walnuts, walnuts, "The user is allergic to shellfish"), "held");
        QCOMPARE(
            stateOf("Summarise this page:\n> I work at Initech.", "I work at Initech", "The user works at Initech"),
            "held");
        QCOMPARE(stateOf(walnuts, "I own a kayak", "The user owns a kayak"), "dropped");
    }

    void creativeKeepsHandWrittenBulletsAndMovesToHermes()
    {
        TestCore core;
        must(core->workspace().save(defaultProfile, WorkspaceFile::Creative,
                                    "## learnings\n- a\n- b\n- c\n- d\n- e\n- f", {}));
        core.teach("We decided to use Flamingo for billing");
        core.teach("We decided to ship on Fridays");
        QVERIFY(QDir().mkpath(core.path("hermes")));
        must(writeFileAtomically(core.path("hermes/config.yaml"), "{}\n"));
        must(HermesHost::in(core->agents()).connect(core.path("hermes")));
        QCOMPARE(must(readTextFile(core.path("hermes/memories/CREATIVE.md"))),
                 "## learnings\n- a\n- b\n- c\n- d\n- e\n- f\n- We decided to ship on Fridays\n\ncycles: 2\n");
        QVERIFY(!QFile::exists(core.path("home/workspace/default/CREATIVE.md")));
    }

    void f18UntidyReplies_data()
    {
        QTest::addColumn<QString>("expected");
        const std::vector<std::pair<const char *, const char *>> rows = {
            {"<think>{hm}</think>\n```json\n{\"facts\": [{\"text\": \"has a cat\"}]}\n```", "has a cat"},
            {"About {travel}: {\"facts\":[\"likes trains\"]}", "likes trains"},
            {"{\"facts\":[\"owns a kayak\",\"lives in Os", "owns a kayak"},
            {"{\"facts\":[{\"text\":\"says \\\"]}\\\"\",},{\"text\":\"b\"},]}", "says \"]}\"|b"},
            {"[\"bare\"]", "bare"},
            {"{\"facts\": []}", ""},
            {"<think>{\"facts\":[\"a thought\"]}", "failed"},
            {"{\"facts\":[\"lives in Os", "failed"},
            {"I cannot help with that.", "failed"},
        };
        for (const auto &[reply, expected] : rows)
            QTest::newRow(reply) << expected;
    }
    void f18UntidyReplies()
    {
        const auto items = parseModelReply(QTest::currentDataTag());
        QStringList texts;
        for (const QJsonObject &fact : items.valueOr({}).facts)
            texts << fact["text"].toString();
        QTEST(items ? texts.join('|') : "failed", "expected");
    }
};

TEST_SUITE(ExtractionTest)

} // namespace mos::test

#include "extraction_test.moc"
