#include "api/services/health_service.h"
#include "layers/sessions/browse_service.h"
#include "recall/trace_log.h"
#include "support/test_core.h"

namespace mos::test {

// With the real built-in model.
class MeaningTest : public QObject
{
    Q_OBJECT

    static inline const QString siblings = "I have two older brothers and a younger sister.";

    static void tellSome(TestCore &core)
    {
        for (const QString &text :
             {siblings, QString("I am allergic to walnuts."), QString("The kettle is descaled on Sundays."),
              QString("Deploys to production are frozen in December.")})
            core.tell(text);
    }

private slots:
    void noWordInCommonIsNeeded()
    {
        TestCore core(SearchLevel::Hybrid);
        tellSome(core);
        const Trace trace = core.trace("How many siblings do I have?");
        QCOMPARE(trace.itemCount, 1);
        const Candidate &found = trace.candidates.front();
        QCOMPARE(found.text, siblings);
        QCOMPARE(found.basis, "It is about the same subject.");
        QCOMPARE(found.keyword, 0);
        QVERIFY(must(core->traces().find(trace.id)).candidates.front().embedding > 1);
        VERIFY_HAS(core.ask("Which nuts make me ill?"), "walnuts");
        core.tell("My cat is called Biscuit");
        VERIFY_HAS(core.ask("What is my pet's name?"), "Biscuit");
        QCOMPARE(core.search("siblings"), {siblings});
        QCOMPARE(core.ask("Explain how a transistor works."), "");
    }

    void aLongReplyGetsAFewVectorsThatStandForAllItsParts()
    {
        TestCore core(SearchLevel::Hybrid);
        QStringList steps;
        for (int step = 0; step < 8; ++step)
            steps << QString("Turn the compost heap and water it until it is as damp as a sponge. ").repeated(7) +
                         QString("Then add bucket%1 of leaves.").arg(step);
        core.tell("How is compost made?", steps.join("\n\n"));
        core.settle();
        const Status status = must(core->status());
        QCOMPARE(status.passages, 1 + steps.size());
        QCOMPARE(status.embedding.passages.embedded, 1 + 2);
        QCOMPARE(status.embedding.passages.waiting, 0);
        const Candidate found = core.trace("What did you say about bucket6?").candidates.at(0);
        VERIFY_HAS(found.text, "bucket6");
        QVERIFY(found.embedding);
    }

    void aWordInCommonByChanceIsDoubted()
    {
        const QString prompt = "Implement a queue data structure with two stacks in Python";
        for (const SearchLevel level : {SearchLevel::Lexical, SearchLevel::Hybrid}) {
            TestCore core(level);
            core.tell("Grandma fried us tall stacks of pancakes with syrup for breakfast");
            const Trace trace = core.trace(prompt);
            QCOMPARE(trace.context, "");
            const auto isDoubted = [](const Candidate &each) { return each.basis.contains("about something else"); };
            QCOMPARE(std::ranges::any_of(trace.candidates, isDoubted), level == SearchLevel::Hybrid);
        }
    }

    void aSharedReferenceNeedsLittleHelp()
    {
        const QString told = "Our public API returns errors as problem+json and paginates with cursors.";
        const auto evidenceAt = [&](SearchLevel level) {
            TestCore core(level);
            core.tell(told);
            return core.trace("Design an API endpoint that lists a customer's shipments.").candidates.at(0).evidence;
        };
        QVERIFY(evidenceAt(SearchLevel::Hybrid) > evidenceAt(SearchLevel::Lexical));
    }

    void anEnglishModelIsNotBelievedAboutOtherLanguages()
    {
        TestCore core(SearchLevel::Hybrid);
        for (const char *text : {"我的猫叫团子", "Min katt heter Sixten och gillar sill", "Сервер стоит в Казани"})
            core.tell(text);
        for (const char *prompt :
             {"我的车停在哪里？", "Hur många månar kretsar kring Jupiter?", "Когда у меня отпуск?"})
            QCOMPARE(core.ask(prompt), "");
    }

    void whyNotKnowsAboutMeaning()
    {
        TestCore core(SearchLevel::Hybrid);
        tellSome(core);
        const qint64 id = core.trace("How many siblings do I have?").candidates.front().recordId;
        const Explanation why =
            must(core->browse().whyNot(core.trace("Explain how a transistor works."), sessionSource, id));
        QCOMPARE(why.step, Explanation::Step::Gate);
        VERIFY_HAS(why.detail, "seems not to bear on this");
    }

    void theSessionsOwnTurnStaysOut()
    {
        TestCore core(SearchLevel::Hybrid);
        core.tell(siblings, "Noted.", "here");
        const Trace trace = core.trace("How many siblings do I have?", "here");
        QCOMPARE(trace.context, "");
        QCOMPARE(trace.outcome, Outcome::NothingNew);
    }
};

TEST_SUITE(MeaningTest)

} // namespace mos::test

#include "meaning_test.moc"
