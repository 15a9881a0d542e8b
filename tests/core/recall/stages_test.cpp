#include "api/host.h"
#include "recall/gate.h"
#include "recall/packing.h"
#include "recall/pipeline.h"
#include "recall/scoring.h"
#include "search/passage_table.h"
#include "store/scopes.h"
#include "support/test_core.h"
#include "text/unicode.h"

namespace mos::test {

// Each stage of the pipeline alone. The gate and packing get made-up odds, so that a new fit cannot move them.
class StagesTest : public QObject
{
    Q_OBJECT

    using Stages = std::function<void(Database &, Pipeline &)>;

    static void withPipeline(TestCore &filled, const Stages &test)
    {
        const Home home = filled->home();
        filled.stop();
        const auto core = must(Services::openIdle({home}, must(Store::open(home.databasePath()))));
        must(core->store().read([&](Database &db) {
            Pipeline pipeline(db, core->indexes(), {.scopeIds = visibleScopeIds(db, {}), .now = filled.now()});
            test(db, pipeline);
        }));
    }

    static QStringList textsOf(const std::vector<ScoredCandidate> &candidates, std::optional<Verdict> verdict = {})
    {
        QStringList texts;
        for (const ScoredCandidate &candidate : candidates) {
            if (!verdict || candidate.verdict == verdict)
                texts << candidate.text();
        }
        return texts;
    }

    Ranking rankingOf(const std::vector<std::pair<QString, double>> &textsAndLogOdds)
    {
        Ranking ranking{&m_query};
        for (const auto &[text, logOdds] : textsAndLogOdds) {
            Passage stored;
            stored.id = std::ssize(m_passages) + 1;
            stored.time = timeOn("2026-01-05") + static_cast<double>(stored.id);
            stored.hash = static_cast<qint64>(qHash(text));
            stored.text = text;
            ranking.candidates.push_back({.excerpt = &m_passages.emplace_back(stored).excerpts.front(),
                                          .query = &m_query,
                                          .rank = logOdds,
                                          .evidence = logOdds});
        }
        applyGate(ranking);
        return ranking;
    }

    Query m_query;
    std::deque<LoadedPassage> m_passages;

private slots:
    void analysisGivesEachSentenceAQueryAndDropsSmallTalk()
    {
        TestCore core;
        withPipeline(core, [](Database &, Pipeline &pipeline) {
            const Prompt prompt = pipeline.analyze("Thanks! Explain how rainbows form. Where did I park my bike?");
            QCOMPARE(prompt.queries.size(), 2);
            QCOMPARE(prompt.queries[0].subject, "Where did I park my bike");
            QVERIFY(prompt.queries[0].recollection > 0.5 && prompt.queries[1].recollection < 0.5);
            QVERIFY(pipeline.analyze("ok, thanks").smallTalk);
        });
    }

    void analysisReadsTheTimeAskedAbout_data()
    {
        QTest::addColumn<QString>("prompt");
        QTest::addColumn<QString>("days"); // as of Wednesday, 17 June 2026
        const auto row = [](const char *prompt, const QString &days) { QTest::newRow(prompt) << prompt << days; };
        row("What did we talk about yesterday?", "2026-06-16 2026-06-16");
        row("what did we do today", "2026-06-17 2026-06-17");
        row("What did we discuss two days ago?", "2026-06-15 2026-06-15");
        row("What did we talk about on Monday?", "2026-06-15 2026-06-15");
        row("What did we talk about on 28 December?", "2025-12-28 2025-12-28");
        row("What did we talk about from Saturday to Monday?", "2026-06-13 2026-06-15");
        row("What did we discuss between Monday and Wednesday?", "2026-06-15 2026-06-17");
        row("What did I say to you on Saturday and Monday?", "2026-06-13 2026-06-13 2026-06-15 2026-06-15");
        row("What did we discuss between June 3 and 5?", "2026-06-03 2026-06-05");
        row("What did we talk about in the last 48 hours?", "2026-06-15 2026-06-17");
        row("What did we talk about before yesterday?", "");
        row("Recap last month", "2026-05-01 2026-05-31");
        row("What did we say about the boiler yesterday?", "");
        row("What should I do on Monday?", "");
    }

    void analysisReadsTheTimeAskedAbout()
    {
        QFETCH(QString, prompt);
        QFETCH(QString, days);
        TestCore core;
        withPipeline(core, [&](Database &, Pipeline &pipeline) {
            QStringList found;
            for (const DaySpan &span : pipeline.analyze(prompt).period.spans)
                found << span.first.toString(Qt::ISODate) << span.last.toString(Qt::ISODate);
            QCOMPARE(found.join(' '), days);
        });
    }

    void retrievalKeepsStatementsApartAndFindsWhatIsWatched()
    {
        TestCore core;
        core.tell("I never eat mushrooms.", "Mushrooms are often swapped for aubergine.");
        core.tell("Why did the build fail?", "");
        withPipeline(core, [](Database &db, Pipeline &pipeline) {
            const Prompt prompt = pipeline.analyze("A risotto with mushrooms");
            RetrievalDepth depth = Pipeline::depthFor(2400);
            const std::vector<Ranking> rankings = pipeline.rank(prompt, depth);
            QCOMPARE(rankings.at(0).candidates.size(), 2);
            QCOMPARE(rankings.at(1).route, Route::Statement);
            QCOMPARE(textsOf(rankings.at(1).candidates), {"I never eat mushrooms."});
            depth.watched = {lastPassageId(db)};
            QVERIFY(textsOf(pipeline.rank(prompt, depth).at(0).candidates).contains("Why did the build fail?"));
        });
    }

    void scoringDoubtsGeneralAdviceMoreThanTheUsersWords()
    {
        TestCore core;
        core.tell("Hm", "In general, it is a good idea to test a backup regularly and to keep a copy offsite.");
        core.tell("Our backup goes to the NAS in the cellar.", "");
        withPipeline(core, [](Database &, Pipeline &pipeline) {
            const Prompt prompt = pipeline.analyze("Help me test the backup");
            const Ranking ranking = pipeline.rank(prompt, Pipeline::depthFor(2400)).at(0);
            const auto said = [&](const QString &word) {
                return ranking.candidates.at(
                    static_cast<size_t>(textsOf(ranking.candidates).indexOf(QRegularExpression(".*" + word + ".*"))));
            };
            QVERIFY(said("offsite").features[Feature::Advice] > 0.5F);
            QVERIFY(said("offsite").features[Feature::Coverage] > said("cellar").features[Feature::Coverage]);
            QVERIFY(said("offsite").evidence < said("cellar").evidence);
        });
    }

    void annotationBarsWhatIsOutdatedAndBringsItsCorrection()
    {
        TestCore core;
        core.teach("I work at Altair.");
        core.teach("I work at Borealis now.");
        withPipeline(core, [](Database &, Pipeline &pipeline) {
            const Prompt prompt = pipeline.analyze("Am I still at Altair?");
            const RetrievalDepth depth = Pipeline::depthFor(2400);
            const auto candidates = pipeline.select(prompt, pipeline.rank(prompt, depth));
            VERIFY_HAS(textsOf(candidates, Verdict::Outdated).join(' '), "Altair");
            QCOMPARE(candidates.at(0).route, Route::Correction);
            VERIFY_HAS(candidates.at(0).text(), "Borealis");
        });
    }

    void theGateStaysShutIfNothingIsLikely()
    {
        QCOMPARE(textsOf(rankingOf({{"One", -4}, {"Two", -5}}).candidates, Verdict::Injected), QStringList());
    }

    void theGateStopsWhenTheAnswerIsIn()
    {
        QCOMPARE(textsOf(rankingOf({{"Answer", 12}, {"Fair", 2}, {"Poor", -4}}).candidates, Verdict::Injected),
                 {"Answer"});
        QCOMPARE(textsOf(rankingOf({{"One", 2}, {"Two", 2}, {"Three", 2}}).candidates, Verdict::Injected).size(), 3);
    }

    void repeatingAPoorMatchOpensNoGate()
    {
        const Ranking ranking = rankingOf(std::vector<std::pair<QString, double>>(100, {"Poor", -4}));
        QCOMPARE(textsOf(ranking.candidates, Verdict::Injected), QStringList());
    }

    void completionJoinsAYesToItsQuestion()
    {
        TestCore core;
        core.tell("The uploads are slow", "I found the cause. Shall I move the thumbnails to the Frankfurt bucket?",
                  "s");
        core.tell("Yes", "Done.", "s");
        const QString block = core.ask("Did we move the thumbnails to Frankfurt?");
        VERIFY_HAS(block, "Frankfurt bucket?”\nuser: “Yes”");
    }

    void packingDropsRepeatsAndKeepsToTheBudget()
    {
        const QString longer = QString("The attic holds boxes. ").repeated(8).trimmed();
        Ranking ranking = rankingOf({{"The spare key is under the fern.", 3},
                                     {"the spare key is under the fern!", 3},
                                     {longer, 3},
                                     {"The spare key is not under the fern.", 3}});
        const QString block = pack(ranking.candidates, {.characters = 150, .leftInSession = 1000});
        QVERIFY(codePointCount(block) <= 150);
        QCOMPARE(textsOf(ranking.candidates, Verdict::Duplicate), {"the spare key is under the fern!"});
        QCOMPARE(textsOf(ranking.candidates, Verdict::OverBudget), {longer});
        VERIFY_HAS(block, "not under the fern");
    }
};

TEST_SUITE(StagesTest)

} // namespace mos::test

#include "stages_test.moc"
