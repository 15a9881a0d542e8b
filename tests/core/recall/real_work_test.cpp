#include "api/services/health_service.h"
#include "base/files.h"
#include "support/test_core.h"

#include <QJsonDocument>

namespace mos::test {

// Everyday prompts among months of other talk, with the real built-in model.
class RealWorkTest : public QObject
{
    Q_OBJECT

    // Sessions that nothing was fitted on, one a day, but for those on the subjects that are asked about here.
    static void addMonthsOfChats(TestCore &core)
    {
        const QJsonDocument file = QJsonDocument::fromJson(must(readFile(TEST_DATA "/recall/held-out.json")));
        const QRegularExpression ownSubjects("peanut|warfarin|porto", QRegularExpression::CaseInsensitiveOption);
        QList<QJsonObject> sessions;
        for (const QJsonValue person : file["people"].toArray()) {
            for (const QJsonValue session : person["sessions"].toArray()) {
                QStringList texts;
                for (const QJsonValue message : session.toArray())
                    texts << message[1].toString();
                const double time = core.now() - (static_cast<double>(sessions.size() + 10) * secondsPerDay);
                if (texts.filter(ownSubjects).isEmpty())
                    sessions << exportedSession(QString("old-%1").arg(sessions.size()), texts, time);
            }
        }
        QVERIFY(sessions.size() > 30);
        core.import(sessions);
    }

    static void addPage(TestCore &core, const QString &file, const QString &text)
    {
        const qint64 before = must(core->status()).wikiPages;
        const QString path = core->home().wikiPath() + '/' + file;
        QDir().mkpath(QFileInfo(path).path());
        must(writeFileAtomically(path, text.toUtf8()));
        QTRY_COMPARE(must(core->status()).wikiPages, before + 1);
        core.settle();
    }

private slots:
    void aRequestGetsWhatBearsOnIt()
    {
        TestCore core(SearchLevel::Hybrid);
        addMonthsOfChats(core);
        core.tell("What helps against a sore shoulder?",
                  "Rest it and apply ice. Over-the-counter pain relievers such as ibuprofen can help with pain and "
                  "headaches. See a doctor if it lasts for more than a week.");
        core.tell("Translate into French: this dry cat food suits indoor cats with a sensitive stomach.",
                  "Ces croquettes conviennent aux chats d'intérieur à l'estomac sensible.");
        core.tell("Please move my blood test to Thursday. I take warfarin, so they check me every month. Also draft a "
                  "note to the school about the trip.");
        core.tell("I'm allergic to peanuts, by the way. Anyway, how do I freeze the top row of a spreadsheet?");

        const QString medicine = core.ask("headache, can i take ibuprofen?");
        VERIFY_HAS(medicine, "I take warfarin");
        VERIFY_LACKS(medicine, "pain relievers");
        const Trace snack = core.trace("Suggest a snack for my flight");
        VERIFY_HAS(snack.context, "allergic to peanuts");
        VERIFY_LACKS(snack.context, "cat food");
        VERIFY_LACKS(snack.context, "spreadsheet");
        QVERIFY2(medicine.size() < 600 && snack.context.size() < 1000, qPrintable(medicine + snack.context));
    }

    void oneAnswerComesAlone()
    {
        TestCore core(SearchLevel::Hybrid);
        addMonthsOfChats(core);
        core.tell("I live in Porto.");
        const Trace trace = core.trace("Where do I live?");
        VERIFY_HAS(trace.context, "Porto");
        QVERIFY2(trace.itemCount == 1, qPrintable(trace.context));
    }

    void aQuestionAboutATimeGetsItsSessions()
    {
        TestCore core;
        const QStringList subjects = {"boiler", "mortgage", "violin", "passport", "compost"}; // today is a Wednesday
        QList<QJsonObject> sessions;
        for (const QString &subject : subjects) {
            const QString reply = QString("Here is a long answer about the %1. ").arg(subject).repeated(30);
            sessions << exportedSession(subject, {"Hello", "Hi!", "I need help with the " + subject, reply},
                                        core.now() - 60 - (static_cast<double>(sessions.size()) * secondsPerDay));
        }
        core.import(sessions);
        const auto recalled = [&](const QString &when) {
            const QString block = core.ask("What did we talk about " + when + '?');
            QStringList found = subjects;
            found.removeIf([&](const QString &subject) { return !block.contains(subject); });
            return block.size() < 300 * std::max<qsizetype>(found.size(), 1) ? found.join(' ') : block;
        };
        QCOMPARE(recalled("today"), "boiler");
        QCOMPARE(recalled("last time"), "boiler");
        QCOMPARE(recalled("yesterday"), "mortgage");
        QCOMPARE(recalled("two days ago"), "violin");
        QCOMPARE(recalled("on Monday"), "violin");
        QCOMPARE(recalled("on 14 June"), "passport");
        QCOMPARE(recalled("this week"), "boiler mortgage violin");
        QCOMPARE(recalled("on 2 May"), "");
        core.tell("hi", "Hello!");
        QCOMPARE(recalled("last time"), "boiler");
    }

    void aFollowUpIsReadWithTheConversation()
    {
        TestCore core(SearchLevel::Hybrid);
        addMonthsOfChats(core);
        core.tell("Which kettle do you recommend?", "I recommend the steel one. We picked it for its lid.");
        core.tell("We picked Immich for photo storage because it runs on our own NAS.");
        core.tell("I'm running out of space for my photos. What are the options for photo storage?",
                  "A cloud service, a bigger disk or a server of your own.", "now");
        VERIFY_LACKS(core.ask("Ok, what do you recommend?", "now"), "steel");
        core.tell("I'm looking at our photo storage again.", "What about it?", "later");
        const Trace why = core.trace("why did we pick that again?", "later");
        VERIFY_HAS(why.context, "Immich");
        VERIFY_LACKS(why.context, "steel");
        QCOMPARE(core.ask("Ok, what do you recommend?"), "");
    }

    void aRowComesWithItsHeader()
    {
        const QString header = "| Part | Cost | Retail | Stock |\n|---|---|---|---|\n";
        const auto tableWith = [&](const QString &late) {
            QString table = header;
            for (int row = 0; row < 60; ++row)
                table += row == 55 ? late + '\n'
                                   : QString("| part-%1 | %2 | %3 | 7 |\n").arg(row).arg(row + 100).arg(row + 200);
            return table;
        };
        TestCore core(SearchLevel::Hybrid);
        core.tell("Show me the price list", tableWith("| flange | 31 | 58 | 4 |"));
        addPage(core, "Prices.md", "# Prices\n\n" + tableWith("| gasket | 12 | 19 | 9 |"));
        for (const auto &[part, row] :
             {std::pair("flange", "| flange | 31 | 58"), std::pair("gasket", "| gasket | 12 | 19")}) {
            const QString block = core.ask(QString("What is the retail price of the %1?").arg(part));
            VERIFY_HAS(block, "| Part | Cost | Retail | Stock |");
            VERIFY_HAS(block, row);
            QVERIFY2(block.size() < 600, qPrintable(block));
        }
    }

    void frontmatterIsSearchedAndInjected()
    {
        TestCore core(SearchLevel::Hybrid);
        addPage(core, "Mara Voss.md", "---\nphone: 555-0142\ncompany: Quillon\n---\nMet at the trade fair.\n");
        VERIFY_HAS(core.search("Quillon").join(' '), "Mara Voss");
        VERIFY_HAS(core.ask("What is Mara Voss's phone number?"), "555-0142");
    }

    void aPageIsDatedByTheDayThatItNames()
    {
        TestCore core;
        addPage(core, "Daily/2025-05-20.md", "Repotted the monstera.\n");
        addPage(core, "Lease.md", "---\ndate: 2022-03-04\n---\nThe lease of the workshop runs for five years.\n");
        VERIFY_HAS(core.ask("How long does the lease of the workshop run?"), "\n2022-03-04\n");
        const QString block = core.ask("What did I do on 20 May 2025?");
        VERIFY_HAS(block, "\n2025-05-20\n");
        VERIFY_HAS(block, "monstera");
    }

    void anInflectedWordIsFound()
    {
        for (const SearchLevel level : {SearchLevel::Hybrid, SearchLevel::Lexical, SearchLevel::Sqlite}) {
            TestCore core(level);
            core.tell("Zosia uwielbia zieloną herbatę");
            core.tell("Guardei os cartões na gaveta da cozinha");
            VERIFY_HAS(core.ask("Jaka herbata smakuje Zosi?"), "zieloną");
            VERIFY_HAS(core.ask("Onde está o meu cartão?"), "gaveta");
        }
    }

    void aRepeatedTextHasItsLatestDate()
    {
        const QString report = QString("Nothing else has changed since the last inspection. ").repeated(22) +
                               "The warehouse roof is made of slate.";
        for (const bool oldestFirst : {true, false}) {
            TestCore core;
            QList<QJsonObject> sessions = {
                exportedSession("a", {report}, timeOn("2023-02-01")),
                exportedSession("b", {"The warehouse roof is made of tin."}, timeOn("2025-02-01")),
                exportedSession("c", {report}, timeOn("2026-02-01"))};
            if (!oldestFirst)
                std::ranges::reverse(sessions);
            core.import(sessions);
            const QString block = core.ask("What is the warehouse roof made of?");
            VERIFY_HAS(block.section("2026-02-01", 1), "slate");
            VERIFY_LACKS(block, "2023");
        }
    }

    void aRepeatedTextIsFoundUnderEachOfItsDays()
    {
        const QString report = QString("The warehouse roof is made of slate. ").repeated(40);
        TestCore core;
        for (const char *platform : {"cli", "cron"}) {
            core.import({exportedSession(QString("early ") + platform, {report}, timeOn("2023-02-01"), platform),
                         exportedSession(QString("late ") + platform, {report}, timeOn("2026-02-01"), platform)});
            const auto found = [&](const char *bound) {
                return core.tool(
                    {{"query", "slate"}, {"platform", platform}, {bound, "2024-01-01"}})["results"][0]["session_id"];
            };
            QCOMPARE(found("until"), QString("early ") + platform);
            QCOMPARE(found("since"), QString("late ") + platform);
        }
        VERIFY_HAS(core.ask("What did we talk about on 1 February 2023?"), "slate");
    }
};

TEST_SUITE(RealWorkTest)

} // namespace mos::test

#include "real_work_test.moc"
