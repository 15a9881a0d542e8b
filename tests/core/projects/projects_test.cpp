#include "api/services/forget_service.h"
#include "api/services/project_service.h"
#include "layers/facts/fact_curator.h"
#include "memory/projects.h"
#include "support/project_talk.h"

namespace mos::test {

class ProjectsTest : public QObject
{
    Q_OBJECT

private slots:
    void aFolderGivesItsName_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *none :
             {"/", "/root", "/home/ada", "/Users/ada/Downloads", "/tmp", "/home/ada/.hermes/profiles/work"})
            QTest::newRow(none) << "";
        for (const char *shop : {"shop", "/home/ada/shop/", "/srv/shop/.worktrees/fix-1"})
            QTest::newRow(shop) << "shop";
        QTest::newRow("/home/ada/shop/api") << "shop/api";
        QTest::newRow("/home/ada/api") << "api";
    }
    void aFolderGivesItsName() { QTEST(projectNameOf(QTest::currentDataTag()), "name"); }

    void f43EachProjectKeepsItsOwn_data()
    {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<QStringList>("said");
        const QString sqlite = "We use SQLite for the database now.";
        const QString turn = "This is a different project, the blog.";
        QTest::newRow("by its folder") << "blog" << QStringList{sqlite};
        QTest::newRow("by the talk") << "" << QStringList{turn, "I see.", sqlite};
        QTest::newRow("in one message") << "" << QStringList{turn + ' ' + sqlite};
        QTest::newRow("in the other's folder") << "shop" << QStringList{turn, "I see.", sqlite};
    }
    void f43EachProjectKeepsItsOwn()
    {
        QFETCH(const QString, folder);
        QFETCH(const QStringList, said);
        ProjectCore core;
        core.talk("shop", {"We use Postgres for the database."});
        core.talk(folder, said);
        QCOMPARE(core.factWith("Postgres").project, "shop");
        QCOMPARE(core.factWith("SQLite").project, "blog");
        QCOMPARE(must(core->factBrowser().countForReview()), 0);
        for (const auto &[project, own, other] :
             {std::tuple("shop", "Postgres", "SQLite"), {"blog", "SQLite", "Postgres"}}) {
            for (const QString &given : {core.askIn(project, "Which database do we use?"), core.opening(project)}) {
                VERIFY_HAS(unmarked(given, own), own);
                QCOMPARE(unmarked(given, other), "");
            }
        }
    }

    void anotherProjectsItemComesWhenAskedForWithItsName()
    {
        ProjectCore core;
        core.talk("tidewatch", {"The dev server runs on port 5291."});
        core.talk("shop", {"The dev server runs on port 8410."});
        for (const char *from : {"shop", ""}) {
            const QString block = core.askIn(from, "Which port does the tidewatch dev server run on?");
            VERIFY_HAS(block, ", in tidewatch: “The dev server runs on port 5291");
        }
        VERIFY_LACKS(core.askIn("shop", "Which port does the dev server run on?"), "5291");
    }

    void whatIsPersonalFollowsThePerson()
    {
        ProjectCore core;
        core.talk("shop", {"I am allergic to walnuts. Never add emoji to commit messages, in any repo. Our API listens "
                           "on port 8410."});
        const QString elsewhere = core.opening("blog");
        VERIFY_HAS(elsewhere, "walnuts");
        VERIFY_HAS(elsewhere, "emoji");
        VERIFY_LACKS(elsewhere, "8410");
    }

    void theyAreRenamedMergedAndSplit()
    {
        ProjectCore core;
        core.talk("shop", {"We use Postgres for the database."});
        core.talk("shop-v2", {"Our API listens on port 8410."});
        QVERIFY(!core->projects().rename({}, "shop", "Shop V2"));
        QVERIFY(!core->projects().merge({}, "shop", "nothing"));
        must(core->projects().rename({}, "shop", "store"));
        must(core->projects().merge({}, "shop-v2", "store"));
        QCOMPARE(must(core->projects().list({})).at(0).otherNames, QStringList({"shop", "shop-v2"}));
        for (const char *name : {"shop", "shop-v2", "store"}) {
            VERIFY_HAS(core.opening(name), "Postgres");
            VERIFY_HAS(core.opening(name), "8410");
        }
        must(core->projects().split({}, "shop-v2"));
        VERIFY_LACKS(core.opening("store"), "8410");
    }

    void aFactIsMovedAndThatIsUndone()
    {
        ProjectCore core;
        core.talk("shop", {"We use Postgres for the database."});
        const qint64 change =
            must(core->curator().edit({1}, ChangeKind::Edited, [](Fact &fact) { fact.project = "blog"; }));
        VERIFY_HAS(core.opening("blog"), "Postgres");
        must(core->curator().setUndone(change, true));
        QCOMPARE(core.fact(1).fact.project, "shop");
    }

    void theyKeepToTheirScope()
    {
        const Scope guest{defaultProfile, "telegram:7"};
        ProjectCore core;
        core.talk("kingfisher", {"We use Postgres for the database.", "Noted.", "still need to fix the export"});
        QVERIFY(must(core->projects().list(guest)).empty());
        QVERIFY(!core->projects().rename(guest, "kingfisher", "mine"));
        for (const Scope &other : {guest, Scope{"work", {}}}) {
            VERIFY_LACKS(core.opening("kingfisher", other), "Postgres");
            VERIFY_LACKS(core.opening("kingfisher", other), "export");
        }
    }

    void aNameIsMaskedAndForgotten()
    {
        VERIFY_LACKS(projectNameOf("https://ada:hunter2hunter2@git.example/shop"), "hunter2");
        for (const bool byText : {true, false}) {
            ProjectCore core;
            const QString session = core.talk("kingfisher", {"We use Postgres for the database."});
            core.askIn(byText ? "kingfisher" : "", "Which database do we use?");
            must(core->forgetting().forget(byText ? ForgetRequest{.scope = {}, .text = "kingfisher"}
                                                  : ForgetRequest{.scope = {}, .session = session}));
            QVERIFY(!core.homeContains("kingfisher"));
            QCOMPARE(core.facts().size(), byText ? 1 : 0);
        }
    }

    void aProblemComesWithTheReplyThatSolvedIt()
    {
        ProjectCore core;
        core.talk("lab",
                  {"the thumbnails come out sideways??",
                   "Phones store the rotation as EXIF, which `resize()` dropped. It calls `autoOrient()` first."});
        VERIFY_HAS(core.askIn("lab", "thumbnails are sideways again"), "autoOrient");
    }

    void aChoreIsFoundInOtherWords()
    {
        ProjectCore core;
        core.talk("shop", {"how did the last guy do it", "To deploy, run `cap production deploy`."});
        core.talk("blog", {"and this one", "To deploy, run `hugo deploy`."});
        const QString block = core.askIn("shop", "ship it");
        VERIFY_HAS(block, "cap production");
        QCOMPARE(unmarked(block, "hugo"), "");
    }

    void aProjectsOneDateIsTheOneThatMoved()
    {
        ProjectCore core;
        core.talk("book", {"The manuscript is due on 12 January."});
        core.advance(secondsPerDay);
        core.talk("book", {"Hand-in got pushed to 2 March."});
        const QString block = core.askIn("book", "When is the manuscript due?");
        VERIFY_HAS(block, "2 March");
        QCOMPARE(unmarked(block, "12 January"), "");
    }

    void anEntryOfNoProjectIsNotLabelledWithOne()
    {
        ProjectCore core;
        core.talk(
            "",
            {"The boiler keeps losing pressure overnight, can you find the cause?",
             "The expansion vessel has lost its charge, so the relief valve opens.",
             "Draft a note asking the plumber to recharge the expansion vessel.",
             "I drafted a short letter that describes the pressure loss and proposes Friday morning for the visit."});
        const Trace trace = core.trace("Why does the boiler lose pressure overnight?");
        QVERIFY(std::ranges::count(trace.candidates, fabricSource, &Candidate::source) > 0);
        for (const Candidate &candidate : trace.candidates)
            VERIFY_LACKS(candidate.label, "unknown");
    }

    void workIsPickedUpWhereItWasLeft()
    {
        ProjectCore core;
        core.talk("shop", {"add credit notes for cancelled invoices", "The model is in.",
                           "partial refunds are still broken, leave that for tomorrow",
                           "Stopping here. Everything is on the branch `feat/credit-notes`. Next: fix the rounding."});
        core.talk("blog", {"write the feed generator", "Done, on the branch `feat/feed`. Next: add the tags."});
        core.talk({}, {"my knee hurts after the run yesterday", "Rest it.",
                       "should I see a physiotherapist about the swelling", "If it lasts a week."});
        const QString opening = core.opening("shop");
        VERIFY_HAS(opening, "partial refunds");
        for (const char *absent : {"feed", "knee", "Next: fix"})
            VERIFY_LACKS(opening, absent);
        for (const char *prompt : {"where did we leave off?", "what's still open?", "continue from yesterday"}) {
            const QString block = core.askIn("shop", prompt);
            VERIFY_HAS(block, "feat/credit-notes");
            VERIFY_LACKS(block, "feat/feed");
        }
        VERIFY_HAS(core.askIn({}, "where did we leave off on the blog project?"), "feat/feed");
    }

    void aPrivateRemarkIsNotWhereTheWorkWasLeft()
    {
        ProjectCore core;
        core.talk("shop", {"add credit notes for cancelled invoices", "The model is in.", "My sister lives in Utrecht.",
                           "Noted.", "partial refunds are still broken, leave that for tomorrow", "Stopping here."});
        const QString opening = core.opening("shop");
        const QString leftOff = opening.sliced(opening.indexOf("was left"));
        VERIFY_HAS(leftOff, "partial refunds");
        VERIFY_LACKS(leftOff, "Utrecht");
    }
};

TEST_SUITE(ProjectsTest)

} // namespace mos::test

#include "projects_test.moc"
