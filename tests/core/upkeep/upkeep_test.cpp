#include "api/services/backup_service.h"
#include "api/services/forget_service.h"
#include "api/services/import_service.h"
#include "api/services/upkeep_service.h"
#include "base/files.h"
#include "layers/fabric/fabric_service.h"
#include "layers/facts/fact_curator.h"
#include "layers/facts/fact_service.h"
#include "layers/sessions/browse_service.h"
#include "support/test_core.h"
#include <QJsonDocument>

namespace mos::test {

class UpkeepTest : public QObject
{
    Q_OBJECT

    static inline const QString idle = "The staging printer stands on the third floor";

    static UpkeepReport run(TestCore &core, UpkeepTask task, bool dryRun = false)
    {
        return must(core->upkeep().run(task, dryRun));
    }

    static void edit(TestCore &core, qint64 id, const std::function<void(Fact &)> &change)
    {
        must(core->curator().edit({id}, ChangeKind::Edited, change));
    }

    // So that the schedule does not get there first.
    static void runByHand(TestCore &core) { must(core->settings().set(setting::upkeep, "false")); }

    // Past the check for what is known already, as two imports would bring them.
    static void importFacts(TestCore &core, const QStringList &contents, const Scope &scope = {})
    {
        QByteArray lines = "{\"record\": \"memory-os-export\", \"format\": 1}\n";
        for (int number = 0; const QString &content : contents) {
            const QJsonObject record{{"record", "fact"},   {"id", ++number},
                                     {"content", content}, {"timestamp", core.now() + number},
                                     {"user", scope.user}, {"tags", "tag" + QString::number(number)}};
            lines += QJsonDocument(record).toJson(QJsonDocument::Compact) + '\n';
        }
        must(writeFileAtomically(core.path("facts.jsonl"), lines + "{\"record\": \"end\"}\n"));
        must(core->imports().start(core.path("facts.jsonl")));
        core.settle();
    }

private slots:
    void theHalfLifeGoesByImportance_data()
    {
        QTest::addColumn<QString>("category");
        QTest::addColumn<int>("lastDay");
        QTest::newRow("30 days") << category::general << 99;
        QTest::newRow("90 days") << category::project << 298;
    }

    void theHalfLifeGoesByImportance()
    {
        QFETCH(QString, category);
        QFETCH(int, lastDay);
        TestCore core;
        runByHand(core);
        must(core->facts().add({}, {}, {.content = idle, .category = category}));
        core.letDaysPass(lastDay);
        QCOMPARE(run(core, UpkeepTask::Decay).changeId, 0);
        core.advance(secondsPerDay);
        run(core, UpkeepTask::Decay);
        QCOMPARE(core.facts(FactState::Archived), QStringList{idle});
    }

    void whatIsAPersonsOrMattersNeverDecays()
    {
        TestCore core;
        runByHand(core);
        core.teach("My cat is called Biscuit");
        must(core->curator().add(0, "The boiler is in the attic"));
        must(core->upkeep().setPinned(core.addFact("The gate code sheet hangs in the shed"), true));
        core.addFact("To release the app, tag the commit and push the tag");
        must(core->facts().add({}, {}, {.content = "Short answers are welcome", .category = category::userPreference}));
        const qint64 trusted = core.addFact("The ferry leaves from the north pier");
        edit(core, trusted, [](Fact &fact) { fact.trust = 0.7; });
        core.tell("How about the lighthouse tour?", "The lighthouse tour was cancelled by the harbour office.");
        const QStringList lasting = core.facts();
        core.addFact(idle);

        core.letDaysPass(1000);
        const UpkeepReport report = run(core, UpkeepTask::Decay);
        QCOMPARE(core.facts(), lasting);
        QCOMPARE(report.findings.size(), 2);
        QCOMPARE(report.findings[0].id, trusted);
        QCOMPARE(report.findings[0].action, Finding::Action::Report);
        VERIFY_HAS(core.ask("Why was the lighthouse tour cancelled?"), "harbour office");
    }

    void anInjectionStartsTheClockAgain()
    {
        TestCore core;
        runByHand(core);
        core.addFact(idle);
        core.letDaysPass(95);
        VERIFY_HAS(core.ask("Where is the staging printer?"), "third floor");
        core.letDaysPass(290);
        QCOMPARE(run(core, UpkeepTask::Decay).changeId, 0);
    }

    void theArchiveIsSearchedButNotInjected()
    {
        TestCore core;
        runByHand(core);
        const qint64 id = core.addFact(idle);
        core.letDaysPass(200);
        QCOMPARE(run(core, UpkeepTask::Decay, true).findings.size(), 1);
        QCOMPARE(core.facts(), QStringList{idle});

        const qint64 change = run(core, UpkeepTask::Decay).changeId;
        core.restart();
        QCOMPARE(core.ask("Where is the staging printer?"), "");
        QCOMPARE(must(core->browse().whyNot(core.trace("Where is the staging printer?"), factSource, id)).headline,
                 "Never injected");
        QCOMPARE(core.search("staging printer"), QStringList{idle});
        QCOMPARE(core.search("staging printer", {defaultProfile, "telegram:1"}), QStringList());
        QCOMPARE(must(core->upkeep().archive(10)).front().id, id);

        must(core->curator().setUndone(change, true));
        QCOMPARE(run(core, UpkeepTask::Decay).changeId, 0);
        must(core->upkeep().setArchived(factSource, id, true));
        must(core->upkeep().setArchived(factSource, id, false));
        VERIFY_HAS(core.ask("Where is the staging printer?"), "third floor");
    }

    void anOldEntryMovesToColdUnlessItWaits()
    {
        TestCore core;
        runByHand(core);
        const SessionHeader caller{.scope = {}, .name = {}, .platform = {}, .agent = "scout"};
        must(core->fabric().write(caller, {{"type", "decision"}, {"summary", "The kiln fires at night"}},
                                  "Power is cheap."));
        must(core->fabric().write(
            caller, {{"type", "task"}, {"summary", "Oil the hinges"}, {"status", "open"}, {"assigned_to", "mason"}},
            "All four."));
        const auto cold = [&] { return QDir(core->home().path() + "/fabric/cold").entryList(QDir::Files); };
        core.letDaysPass(89);
        QCOMPARE(run(core, UpkeepTask::Decay).changeId, 0);
        core.advance(2.0 * secondsPerDay);
        const qint64 change = run(core, UpkeepTask::Decay).changeId;
        QCOMPARE(cold().size(), 1);
        VERIFY_HAS(cold().front(), "kiln");
        VERIFY_HAS(core.ask("When does the kiln fire?"), "at night");
        must(core->curator().setUndone(change, true));
        QCOMPARE(cold(), QStringList());
    }

    void theScheduleCatchesUpOnceAfterTheMachineWasOff()
    {
        TestCore core;
        core.addFact(idle);
        const auto done = [&] {
            QStringList kinds;
            for (const Job &job : must(core->upkeep().jobs(100)).jobs)
                kinds << (job.state == Job::State::Done ? job.kind : "unfinished");
            kinds.sort();
            return kinds;
        };
        QTRY_VERIFY(Database(core->home().databasePath(), Database::Access::ReadOnly)
                        .integer("SELECT 1 FROM meta WHERE name = 'schedule_began'"));
        core.stop();
        core.advance(200.0 * secondsPerDay);
        core.restart();
        QTRY_COMPARE(done(), (QStringList{"backup", "decay", "dedup"}));
        QCOMPARE(core.facts(), QStringList{idle});

        core.stop();
        core.advance(8.0 * secondsPerDay);
        core.restart();
        QTRY_COMPARE(core->backups().list().size(), 2);
        for (const Schedule::Status &each : must(core->upkeep().jobs(0)).schedule) {
            if (each.job == u"dedup")
                QCOMPARE(each.due, core.now() + (22.0 * secondsPerDay));
        }
    }

    void onlyTrueDuplicatesAreMerged_data()
    {
        QTest::addColumn<SearchLevel>("level");
        QTest::newRow("by words") << SearchLevel::Lexical;
        QTest::newRow("by vectors") << SearchLevel::Hybrid;
    }

    void onlyTrueDuplicatesAreMerged()
    {
        QFETCH(SearchLevel, level);
        const QList<std::pair<QString, QString>> same = {
            {"The user prefers dark mode in editors", "I prefer dark mode in editors."},
            {"The team stores its invoices in the shared drive", "The team keeps its invoices in the shared drive"},
            {"The billing service uses PostgreSQL 15", "Billing service uses PostgreSQL 15"}};
        // Long, so that one word moves neither measure by much.
        const QString frame = "According to the plan of the platform group the nightly export of the customer "
                              "warehouse tables towards the reporting cluster ";
        const QList<std::pair<QString, QString>> different = {{"listens on port 8080", "listens on port 8081"},
                                                              {"takes two hours", "takes three hours"},
                                                              {"needs 1.5 GB", "needs 15 GB"},
                                                              {"moves on 2026-03-04", "moves on 2026-04-03"},
                                                              {"pauses on Monday", "pauses on Tuesday"},
                                                              {"ends in March", "ends in May"},
                                                              {"belongs to Anna", "belongs to Hanna"},
                                                              {"is checked by Robert", "is checked by Roberts"},
                                                              {"is signed by priya", "is signed by mark"},
                                                              {"is encrypted", "is not encrypted"},
                                                              {"does compress rows", "doesn't compress rows"},
                                                              {"is safe", "is unsafe"},
                                                              {"runs with retries", "runs without retries"},
                                                              {"has logging switched on", "has logging switched off"},
                                                              {"favours speed over cost", "favours cost over speed"},
                                                              {"is written in C", "is written in C++"},
                                                              {"offsets by -5", "offsets by 5"}};
        QStringList contents = {"O servidor de testes da equipa usa o disco grande da sala de máquinas",
                                "O servidor de testes da equipa não usa o disco grande da sala de máquinas",
                                "Robert approves the budget",
                                "Roberts approves the budget",
                                "Alice is the lead and Bob is the deputy",
                                "The deputy is Alice and the lead is Bob",
                                "Mira works at Altair",
                                "Mira worked at Altair",
                                "Jon reports to Tessa",
                                "Jon reports on Tessa"};
        for (const auto &[first, second] : different)
            contents << frame + first << frame + second;
        QStringList duplicates;
        for (const auto &[first, second] : same) {
            contents << first;
            duplicates << second;
        }
        TestCore core(level);
        importFacts(core, contents + duplicates);
        importFacts(core, {duplicates[0]}, {defaultProfile, "telegram:1"});
        run(core, UpkeepTask::Dedup);
        QCOMPARE(core.facts(FactState::Merged), duplicates);
        QStringList kept = core.facts();
        kept.sort();
        (contents << duplicates[0]).sort();
        QCOMPARE(kept, contents);
    }

    void aMergeKeepsTheTagsAndTheMoreTrustedAndCanBeUndone()
    {
        TestCore core;
        const QStringList both = {"The user prefers dark mode in editors", "I prefer dark mode in editors"};
        importFacts(core, both);
        edit(core, 2, [](Fact &fact) { fact.trust = 0.8; });
        const UpkeepReport report = run(core, UpkeepTask::Dedup);
        QCOMPARE(core.facts(), QStringList{both[1]});
        QCOMPARE(core.fact(2).fact.tags, "tag2,tag1");

        must(core->curator().setUndone(report.changeId, true));
        QCOMPARE(core.fact(2).fact.tags, "tag2");
        QCOMPARE(run(core, UpkeepTask::Dedup).changeId, 0);
        QCOMPARE(core.facts(), both);
    }

    void forgettingAFactTakesWhatWasMergedIntoIt()
    {
        TestCore core;
        importFacts(core, {"The user prefers marzipan in cakes", "I prefer marzipan in cakes"});
        run(core, UpkeepTask::Dedup);
        QCOMPARE(must(core->forgetting().forget({.scope = {}, .factId = 1})).facts, 2);
        QVERIFY(!core.homeContains("marzipan"));
    }

    void notAllPairsAreCompared()
    {
        constexpr int count = 2000;
        QStringList contents;
        for (int number = 0; number < count; ++number)
            contents << QString("Rack %1 holds server %2").arg(number % 45).arg(100 + (number / 45));
        TestCore core;
        importFacts(core, contents << "The rack 7 holds the server 103");
        const UpkeepReport report = run(core, UpkeepTask::Dedup, true);
        QCOMPARE(report.findings.size(), 1);
        QVERIFY2(report.compared < 40LL * count, qPrintable(QString::number(report.compared)));
    }
};

TEST_SUITE(UpkeepTest)

} // namespace mos::test

#include "upkeep_test.moc"
