#include "api/services/health_service.h"
#include "api/services/hook_service.h"
#include "api/services/session_service.h"
#include "support/test_core.h"
#include "text/capture_filter.h"

namespace mos::test {

class CaptureTest : public QObject
{
    Q_OBJECT

private slots:
    void keepsOnlyWhatWasSaid_data()
    {
        QTest::addColumn<QString>("raw");
        QTest::addColumn<QString>("said");
        const QString end = "--- END OF CONTEXT SUMMARY — respond to the message below, not the summary above ---";
        const auto row = [](const char *name, const QString &raw, const QString &said) {
            QTest::newRow(name) << raw << said;
        };
        row("fence", "go on\n\n<memory-context>\n[System note: x]\n\nold\n</memory-context>", "go on");
        row("two fences", "<MEMORY-CONTEXT>a</memory-context>mine< memory-context >b</ memory-context>", "mine");
        row("fence cut short", "go on\n<memory-context>\n[System note: The following", "go on");
        row("talk of the fence", "what does <memory-context> mean?", "what does  mean?");
        row("summary", "[CONTEXT COMPACTION] Earlier we decided to use Redis", "");
        row("old summary", "[CONTEXT SUMMARY]: Redis", "");
        row("summary, then words", "[CONTEXT COMPACTION — REFERENCE ONLY] Redis\n\n" + end + "\n\nWe use RabbitMQ",
            "We use RabbitMQ");
        row("words, then summary",
            "[PRIOR CONTEXT — for reference only; not a new message]\nWe use RabbitMQ\n\n"
            "[END OF PRIOR CONTEXT — COMPACTION SUMMARY BELOW]\n\n[CONTEXT COMPACTION] Redis\n\n" +
                end,
            "We use RabbitMQ");
        row("talk of summaries", "Why does [CONTEXT COMPACTION] show up?", "Why does [CONTEXT COMPACTION] show up?");
        row("skill",
            "[IMPORTANT: The user has invoked the \"pdf\" skill. The full skill content is loaded below.]\nBody\n\nThe "
            "user has provided the following instruction alongside the skill invocation: merge them\n\n[Runtime note: "
            "x]",
            "merge them");
        row("bare skill", "[IMPORTANT: The user has invoked the \"pdf\" skill.]\nBody", "");
        row("bundle",
            "[IMPORTANT: The user has invoked the \"a\" skill bundle, x]\nUser instruction: ship\n\n[Loaded as part of "
            "the a",
            "ship");
        row("cron", "[IMPORTANT: You are running as a scheduled cron job. Say [SILENT].]\n\nCheck disks", "");
        row("process", "[IMPORTANT: Background process p1 completed.\nOutput:\n] a[0]\n]", "");
        row("notes", "[System note: The session [x] expired.]\n\n[Replying to: \"see :[\"]\n\nIt is blue",
            "It is blue");
        row("system", "[SYSTEM: continue]", "");
        row("task list", "[Your active task list was preserved across context compression]\n- [ ] a", "");
        row("channel context", "[Recent channel messages]\n[Bo] hi\n\n[New message]\n[Ada] it is blue",
            "[Ada] it is blue");
        row("attachment", "Read @file:a.py\n\n--- Attached Context ---\n\nprint(1)", "Read @file:a.py");
        row("image by hook", "[1 image] my basil", "my basil");
        row("image by database", "my basil\n[screenshot]", "my basil");
        row("gateway time", "[Tue 2026-04-28 13:40:53 CEST] hello", "hello");
        row("own system", "[System: Ubuntu 22.04] my build fails", "[System: Ubuntu 22.04] my build fails");
        row("own review", "Review the conversation above and update the README",
            "Review the conversation above and update the README");
        row("quoted marker", "I saw:\n[CONTEXT COMPACTION] and [END OF PRIOR CONTEXT\nMy dog is Rex",
            "I saw:\n[CONTEXT COMPACTION] and [END OF PRIOR CONTEXT\nMy dog is Rex");
        row("talk of both tags", "Strip <memory-context> and Rex and </memory-context> too", "Strip  and Rex and  too");
        row("timed summary", "[Fri 2026-12-25 10:00:00 UTC] [CONTEXT COMPACTION] Redis", "");
        row("quotation with brackets", "[Replying to: \"see [1]\n\nyou use Vim\"]\n\nno", "no");
        row("thread", "[Thread context — prior]\nBob: 90k\n[End of thread context]\n\nand mine?", "and mine?");
        row("text file", "[Content of a.txt]:\none\n\ntwo\n\nsum this up", "two\n\nsum this up");
        row("own warning", "[IMPORTANT: my flight is LH441]", "[IMPORTANT: my flight is LH441]");
        row("own brackets", "[wip] fix a[0]", "[wip] fix a[0]");
        row("own heading", "[sessions]\ntimeout: 30", "[sessions]\ntimeout: 30");
    }

    void keepsOnlyWhatWasSaid()
    {
        QFETCH(QString, raw);
        QTEST(spokenByUser(raw), "said");
    }

    void reasoningIsNotAReply()
    {
        QCOMPARE(spokenByAssistant("<think>maybe Redis</think>\nRabbitMQ."), "RabbitMQ.");
        QCOMPARE(spokenByAssistant("<think>a</think>One. <think>b</think>Two."), "One. Two.");
        QCOMPARE(spokenByAssistant("hm, Redis</think>RabbitMQ."), "RabbitMQ.");
        QCOMPARE(spokenByAssistant("Use the <think> tag."), "Use the <think> tag.");
    }

    void recalledTextIsNotCapturedAgain_data()
    {
        QTest::addColumn<QString>("form");
        QTest::newRow("fenced") << "carry on with the build\n\n<memory-context>\n%1\n</memory-context>";
        QTest::newRow("bare, before") << "%1\n\ncarry on with the build";
        QTest::newRow("bare, same line") << "%1 carry on with the build";
        QTest::newRow("bare, after") << "carry on with the build\n\n%1";
    }

    void recalledTextIsNotCapturedAgain()
    {
        QFETCH(QString, form);
        TestCore core;
        core.tell("The build host is called heron.\n\nIt says “hi”\nand [facts]", "Heron builds the host images.");
        const QString block = core.ask("What is our build host called?");
        VERIFY_HAS(block, "heron");
        for (int turn = 0; turn < 20; ++turn)
            core.tell(form.arg(block), "Done.", "echo");
        QCOMPARE(core.search("heron").size(), 2);
        QCOMPARE(core.search("carry"), QStringList{"carry on with the build"});
    }

    void aSummaryIsNotSomethingTheUserSaid()
    {
        TestCore core;
        core.tell("[CONTEXT COMPACTION] Earlier we decided to use Redis for the queue", "", "s");
        core.tell("We use RabbitMQ for the queue", "Noted.", "s");
        const QString block = core.ask("What do we use for the queue?");
        VERIFY_HAS(block, "RabbitMQ");
        QVERIFY(!core.homeContains("Redis"));
    }

    void aTurnIdIsStoredOnceButASecondYesIsKept()
    {
        TestCore core;
        const auto store = [&](const QString &id) {
            return must(core->hooks().storeTurn({{{}, "s", "cli"}, "yes", "Done.", id}));
        };
        QVERIFY(store("1"));
        QVERIFY(!store("1"));
        QVERIFY(store("2"));
        core.restart();
        QVERIFY(!store("2"));
        QCOMPARE(core.messageCount(), 4);
        const ImportProgress progress =
            core.import({exportedSession("s", {"yes", "Done.", "yes", "Done.", "yes", "Done."}, core.now())});
        QCOMPARE(progress.known, 4);
        QCOMPARE(progress.added, 2);
    }

    void sessionEndAfterEveryTurnChangesNothing()
    {
        TestCore core;
        for (int turn = 0; turn < 5; ++turn) {
            core.tell(QString("Step %1 of the migration").arg(turn), "Done.", "s");
            must(core->hooks().endSession({{{}, "s", "cli"}}));
        }
        QCOMPARE(must(core->status()).stored.sessions, 1);
        QCOMPARE(core.messageCount(), 10);
    }

    void aChatThatNeverEndsIsRecalledAtOnceAndAfterARestart()
    {
        TestCore core;
        core.tell("Our invoices are due on the 12th");
        VERIFY_HAS(core.ask("When are our invoices due?"), "12th");
        core.restart();
        VERIFY_HAS(core.ask("When are our invoices due?"), "12th");
    }

    void anImportPutsEarlierTurnsInTheirPlace()
    {
        TestCore core;
        core.tell("second", "b", "s");
        core.tell("fourth", "d", "s");
        core.import({exportedSession("s", {"first", "a", "second", "b", "third", "c"}, core.now() - 5000)});
        const qint64 id = core.tool({{"query", "third"}})["results"][0]["id"].toInteger();
        QStringList texts;
        for (const Message &message : must(core->sessions().around({}, id, 10)).messages)
            texts << message.text;
        QCOMPARE(texts.join(' '), "first a second b third c fourth d");
    }

    void importedHistoryKeepsItsDate()
    {
        TestCore core;
        const QJsonObject session =
            exportedSession("old", {"Yesterday I moved the blog to Hugo"}, timeOn("2024-03-10"));
        core.import({session});
        core.import({session});
        QCOMPARE(core.ask("What did I move the blog to?"),
                 "[facts]\n2024-03-10\nfact 1, user: “Yesterday I moved the blog to Hugo”");
        VERIFY_HAS(core.tool({})["results"][0]["date"].toString(), "2024-03-10");
        QCOMPARE(core.messageCount(), 1);
    }

    void jobsDoNotDrownThePerson()
    {
        TestCore core;
        core.tell("The backup disk is the blue one", "Noted.", "chat");
        QList<QJsonObject> jobs;
        for (int run = 0; run < 300; ++run) {
            jobs << exportedSession(
                QString("job-%1").arg(run),
                {"[IMPORTANT: You are running as a scheduled cron job.]\n\nCheck backup status. I prefer terse output",
                 QString("Backup %1 fine").arg(run)},
                core.now() + run, run % 2 == 0 ? "cron" : "subagent");
        }
        core.import(jobs);
        QCOMPARE(core.search("backup").first(), "The backup disk is the blue one");
        QCOMPARE(core.ask("What output do I prefer?"), "");
        VERIFY_LACKS(core.ask("What did I say about the backup?"), "fine");
        QCOMPARE(core.tool({})["count"], 1);
        QCOMPARE(core.tool({{"platform", "cron"}})["results"][0]["text"], "Check backup status. I prefer terse output");
        QCOMPARE(core.tool({{"platform", "subagent"}, {"query", "backup"}})["results"][0]["platform"], "subagent");
    }

    void aRewoundTurnIsNotRecalledAndDoesNotComeBackByImport()
    {
        TestCore core;
        core.tell("My bike is green", "Noted.", "s");
        core.tell("My boat is red", "Red it is.", "s");
        const double said = core.now();
        core.advance(10);
        must(core->hooks().endSession({.session = {{}, "s", "cli"}, .rewound = true}));
        core.import({exportedSession("s", {"My bike is green", "Noted.", "My boat is red", "Red it is."}, said - 2)});
        QCOMPARE(core.search("boat red"), QStringList());
        QCOMPARE(core.messageCount(), 2);
        QVERIFY(core.tell("My boat is red", "Red it is.", "s"));
    }
};

TEST_SUITE(CaptureTest)

} // namespace mos::test

#include "capture_test.moc"
