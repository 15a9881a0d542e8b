#include "api/services/backup_service.h"
#include "api/services/forget_service.h"
#include "api/services/hook_service.h"
#include "api/services/import_service.h"
#include "api/services/steering_service.h"
#include "base/files.h"
#include "support/test_core.h"

#include <QDir>
#include <QJsonDocument>

namespace mos::test {

namespace {

using Kind = Lesson::Kind;

class SteeringTest : public QObject
{
    Q_OBJECT

    static inline const QString aboutCat = "What is my cat called?";
    static inline const QString aboutTrip = "Plan a weekend in Lisbon";

    static RecordText itemWith(const Trace &trace, const QString &words)
    {
        const auto found =
            std::ranges::find_if(trace.candidates, [&](const Candidate &each) { return each.text.contains(words); });
        if (found == trace.candidates.end())
            qFatal("No candidate has \"%s\"", qPrintable(words));
        return {found->source, found->recordId, found->text};
    }

    static qint64 teach(TestCore &core, const Trace &trace, const QString &words, Kind kind)
    {
        return must(core->steering().teach(trace, itemWith(trace, words), kind));
    }

    static qint64 want(TestCore &core, const Trace &trace, qint64 factId, Kind kind = Kind::Wanted)
    {
        return must(core->steering().teach(trace, {factSource, factId, {}}, kind));
    }

private slots:
    void whatIsIrrelevantStaysOutOfSimilarPromptsOnly()
    {
        TestCore core;
        core.tell("My cat is called Biscuit and she eats only salmon", "Noted: Biscuit.");
        const Trace trace = core.trace(aboutCat, "asking");
        core.tell(aboutCat, "Biscuit.", "asking");
        const qint64 id = teach(core, trace, "salmon", Kind::Irrelevant);
        const Trace again = must(core->steering().retry(trace));
        QCOMPARE(again.context, "");
        QCOMPARE(again.candidates.at(must(core->steering().lessonsAbout(again)).begin()->first).verdict,
                 Verdict::Steered);
        VERIFY_LACKS(core.ask("what's my cat called"), "salmon");
        VERIFY_HAS(core.ask("Which salmon does my cat eat?"), "salmon");
        QCOMPARE(core.facts(), QStringList());

        must(core->steering().setUndone(id, true));
        QCOMPARE(must(core->steering().retry(trace)).context, trace.context);
    }

    void whatIsDeniedStaysOutOfAll_data()
    {
        QTest::addColumn<bool>("isFact");
        QTest::addColumn<int>("kind");
        for (const Kind kind : {Kind::Wrong, Kind::Outdated}) {
            QTest::addRow("a fact, %d", int(kind)) << true << int(kind);
            QTest::addRow("a turn, %d", int(kind)) << false << int(kind);
        }
    }
    void whatIsDeniedStaysOutOfAll()
    {
        QFETCH(bool, isFact);
        QFETCH(int, kind);
        TestCore core;
        const QString said = "My cat is called Biscuit";
        isFact ? core.teach(said, "Your cat is called Biscuit.") : void(core.tell(said, "Your cat is called Biscuit."));
        const qint64 id = teach(core, core.trace(aboutCat), said, static_cast<Kind>(kind));
        QCOMPARE(core.ask(aboutCat) + core.ask("Do I have a cat called Biscuit?"), "");
        must(core->steering().setUndone(id, true));
        VERIFY_HAS(core.ask(aboutCat), "Biscuit");
    }

    void whatIsSaidAnewCountsAgain()
    {
        TestCore core;
        core.tell("My cat is called Biscuit");
        teach(core, core.trace(aboutCat), "Biscuit", Kind::Wrong);
        core.advance(60);
        core.tell("My cat is called Biscuit");
        VERIFY_HAS(core.ask(aboutCat), "Biscuit");
    }

    void aPageIsSteeredToo()
    {
        TestCore core;
        must(writeFileAtomically(core->home().wikiPath() + "/Proxy.md",
                                 "# Proxy\n\nThe edge proxy listens on port 8443.\n"));
        core.settle();
        const QString prompt = "Which port does the edge proxy listen on?";
        teach(core, core.trace(prompt), "8443", Kind::Outdated);
        QCOMPARE(core.ask(prompt), "");
        must(writeFileAtomically(core->home().wikiPath() + "/Proxy.md",
                                 "# Proxy\n\nThe edge proxy listens on port 9000.\n"));
        core.settle();
        VERIFY_HAS(core.ask(prompt), "9000");
    }

    void whatIsWantedGoesInOnceASession()
    {
        TestCore core;
        const qint64 knee = core.addFact("The user's left knee is weak");
        const qint64 metric = core.addFact("The user measures in metres");
        const Trace trace = core.trace(aboutTrip);
        QCOMPARE(trace.context, "");
        want(core, trace, knee);
        VERIFY_HAS(core.ask("plan my Lisbon weekend"), "knee");
        QCOMPARE(core.ask("Sort this list in Rust"), "");
        want(core, trace, metric, Kind::Always);
        VERIFY_HAS(core.ask("thanks", "one"), "metres");
        QCOMPARE(core.ask("Sort this list in Rust", "one"), "");

        teach(core, core.trace(aboutTrip), "knee", Kind::Irrelevant);
        VERIFY_LACKS(core.ask(aboutTrip), "knee");
    }

    void aLessonKeepsToItsScopeAndProject()
    {
        TestCore core;
        const Scope stranger{defaultProfile, "telegram:7"};
        const qint64 knee = core.addFact("The user's left knee is weak");
        QVERIFY(!core->steering().teach(core.trace(aboutTrip, {}, stranger), {factSource, knee, {}}, Kind::Always));
        const auto inProject = [&](const QString &project) {
            return must(core->hooks().recall({.scope = {}, .prompt = aboutTrip, .project = project}));
        };
        want(core, inProject("holidays"), knee);
        VERIFY_HAS(inProject("holidays").context, "knee");
        QCOMPARE(inProject("orchard").context, "");
        want(core, inProject({}), knee, Kind::Always);
        QCOMPARE(core.ask(aboutTrip, {}, stranger) + core.ask(aboutTrip, {}, {"work", ""}), "");

        for (const Scope &scope : {Scope(), stranger})
            core.tell("My cat is called Biscuit", "Noted.", {}, scope);
        teach(core, core.trace(aboutCat), "Biscuit", Kind::Wrong);
        VERIFY_HAS(core.ask(aboutCat, {}, stranger), "Biscuit");
    }

    void aLessonGoesWithWhatIsForgotten_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("session");
        QTest::newRow("the item's words") << "pelican" << "";
        QTest::newRow("the item's session") << "" << "told";
        QTest::newRow("the prompt's words") << "zanzibar" << "";
        QTest::newRow("the prompt's session") << "" << "asked";
    }
    void aLessonGoesWithWhatIsForgotten()
    {
        QFETCH(QString, text);
        QFETCH(QString, session);
        TestCore core;
        core.tell("My locker word is pelican", "Noted.", "told");
        const QString prompt = "What is my locker word in Zanzibar?";
        teach(core, core.trace(prompt, "asked"), "pelican", Kind::Irrelevant);
        core.tell(prompt, "No idea.", "asked");
        const QString before = must(core->backups().exportTo(core.path("before.jsonl"))).file;
        must(core->backups().backUp());
        must(core->forgetting().forget({.scope = {}, .text = text, .session = session}));
        must(core->imports().start(before, {}));
        core.settle();
        QVERIFY(must(core->steering().lessons()).empty());
        QVERIFY(!core.homeContains(text == u"pelican" || session == u"told" ? "pelican" : "zanzibar"));
    }

    void whatAnAgentHidesComesBackWithItsLessons()
    {
        TestCore core;
        core.tell("My cat is called Biscuit");
        teach(core, core.trace(aboutCat), "Biscuit", Kind::Irrelevant);
        const qint64 id = must(core->forgetting().hide({{}, "s", "cli"}, {.scope = {}, .text = "Biscuit"})).thing.id;
        QVERIFY(must(core->steering().lessons()).empty());
        must(core->forgetting().undo(id));
        QCOMPARE(must(core->steering().lessons()).size(), 1U);
        QCOMPARE(core.ask(aboutCat), "");
    }

    void aLessonHoldsNoSecret()
    {
        TestCore core;
        const qint64 knee = core.addFact("The user's left knee is weak");
        want(core, core.trace(aboutTrip + " with the key sk-proj-A1b2C3d4E5f6G7h8I9j0K1l2M3n4"), knee);
        want(core, core.trace("Book it with tr0ub4dorXy9", "late"), knee);
        core.tell("Book it with tr0ub4dorXy9", "Done.", "late");
        core.tell("That was my password, by the way: tr0ub4dorXy9", "I see.", "late");
        core.settle();
        QVERIFY(!core.homeContains("A1b2C3d4E5f6") && !core.homeContains("tr0ub4dorXy9"));
    }

    void lessonsAreExportedAndImportedOnce()
    {
        TestCore core;
        core.tell("My cat is called Biscuit");
        teach(core, core.trace(aboutCat), "Biscuit", Kind::Irrelevant);
        want(core, core.trace(aboutTrip), core.addFact("The user's left knee is weak"));
        const QString path = must(core->backups().exportTo(core.path("all.jsonl"))).file;
        TestCore other;
        for (int round = 0; round < 2; ++round) {
            must(other->imports().start(path, {}));
            other.settle();
        }
        QCOMPARE(must(other->steering().lessons()).size(), 2U);
        QCOMPARE(other.ask("what's my cat called"), "");
        VERIFY_HAS(other.ask("plan my Lisbon weekend"), "knee");
    }

    void aLessonReachesParaphrasesAndFewNearMisses()
    {
        TestCore core(SearchLevel::Hybrid);
        const QJsonArray groups = QJsonDocument::fromJson(must(readFile(TEST_DATA "/steering/prompts.json"))).array();
        const qint64 factId = core.addFact("Qzx vlorp wug");
        core.settle();
        std::array<int, 6> reached{};
        for (qsizetype next = groups.size() / 2; next < groups.size(); ++next) {
            const auto preview = [&](const QJsonValue &prompt) {
                return must(core->hooks().recall({.scope = {}, .prompt = prompt.toString()}));
            };
            const qint64 id = want(core, preview(groups[next][u"prompt"]), factId);
            for (size_t place = 0; place < reached.size(); ++place)
                reached.at(place) += preview(groups[next][place < 3 ? u"similar" : u"different"][qsizetype(place % 3)])
                                             .context.contains(u"vlorp")
                                         ? 1
                                         : 0;
            must(core->steering().setUndone(id, true));
        }
        qInfo("Of 40, similar: %d %d %d; different: %d %d %d", reached[0], reached[1], reached[2], reached[3],
              reached[4], reached[5]);
        QVERIFY(reached[0] + reached[1] + reached[2] >= 80);
        QVERIFY(reached[3] + reached[4] + reached[5] <= 20);
    }
};

} // namespace

TEST_SUITE(SteeringTest)

} // namespace mos::test

#include "steering_test.moc"
