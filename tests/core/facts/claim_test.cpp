#include "layers/facts/records/claim.h"
#include "layers/facts/records/entity_names.h"
#include "support/test_core.h"

namespace mos::test {

class ClaimTest : public QObject
{
    Q_OBJECT

private slots:
    void relation_data()
    {
        using enum Claim::Relation;
        QTest::addColumn<QString>("older");
        QTest::addColumn<QString>("newer");
        QTest::addColumn<int>("expected");
        const std::vector<std::tuple<const char *, const char *, Claim::Relation>> rows = {
            {"I work at Altair", "I work at Borealis now", Replaces},
            {"The user works at Altair.", "I left Altair", Replaces},
            {"I live in Porto", "I moved to Lisbon", Replaces},
            {"I like tea", "I don't like tea anymore", Replaces},
            {"We use Redis for the queue", "We switched from Redis to NATS", Replaces},
            {"We decided to use Redis for the queue", "We now use NATS for the queue", Replaces},
            {"The staging API runs on port 8443", "Actually the staging API runs on port 9443", Replaces},
            {"The backup runs at 2am", "The backup runs at 4am, not 2am", Replaces},
            {"Mira is the finance lead at Corvid", "Jonas is now the finance lead at Corvid", Replaces},
            {"My manager is Ruth Okafor", "My manager is Sam Lindqvist now, Ruth changed teams", Replaces},
            {"Call me Robert", "From now on call me Bobby instead", Replaces},
            {"I work at Altair", "I work at Borealis", Clashes},
            {"My editor is Helix", "The user's editor is Vim", Clashes},
            {"I prefer dark mode", "I prefer light mode", Clashes},
            {"The API allows 100 requests a minute", "The API allows 200 requests a minute", Clashes},
            {"I work at Altair", "The user works at Altair.", Same},
            {"I like tea", "I like coffee now", Unrelated},
            {"I am allergic to walnuts", "I am allergic to penicillin", Unrelated},
            {"Mira is the finance lead at Corvid", "Mira is now the owner of the Git server", Unrelated},
            {"db-1 runs on port 5432", "db-2 now runs on port 5433", Unrelated},
            {"We use Redis for the queue", "We now use Postgres for billing", Unrelated},
            {"I work at Altair", "I also work at Borealis now", Unrelated},
            {"My laptop is a ThinkPad", "My cat is sick now", Unrelated},
            {"My daughter is 5 years old", "My daughter is 120 cm tall now", Unrelated},
            {"The standup is on Monday", "The standup is at 9:30 now", Unrelated},
            {"I prefer short answers", "I prefer trains now", Unrelated},
            {"I live in Porto", "I moved my blog to Hugo", Unrelated},
            {"I work at Altair", "I left Altair and joined Borealis", Replaces},
            {"I live in Lisbon", "I moved to Obsidian", Clashes},
            {"I work at Altair", "I joined Strava", Unrelated},
            {"I work at Altair", "I actually worked at Borealis before", Unrelated},
            {"I live in Lisbon", "I moved to the next step", Unrelated},
            {"I live in Lisbon", "I just left Lisbon", Unrelated},
            {"My laptop is a ThinkPad", "My laptop is actually overheating", Unrelated},
            {"I drive a Volvo", "I actually drive my kids to school", Unrelated},
            {"I have a Kindle", "I dropped my Kindle", Unrelated},
            {"My dog is called Rex", "My new dog is called Fido", Unrelated},
            {"我住在杭州", "我喜欢喝茶", Unrelated},
        };
        for (const auto &[older, newer, expected] : rows)
            QTest::addRow("%s / %s", older, newer) << older << newer << static_cast<int>(expected);
    }
    void relation()
    {
        QFETCH(QString, older);
        QFETCH(QString, newer);
        QTEST(static_cast<int>(Claim(newer).relationTo(Claim(older))), "expected");
    }

    void names_data()
    {
        QTest::addColumn<QStringList>("expected");
        QTest::newRow("Mira administers Corvid's Git server") << QStringList{"Mira", "Corvid", "Git"};
        QTest::newRow("Copies of db-1 go to nas.example on Monday") << QStringList{"db-1", "nas.example"};
        QTest::newRow("Prefers Vim for C++") << QStringList{"Vim", "C++"};
        QTest::newRow("Project Heron is hosted in São Paulo") << QStringList{"Project Heron", "São Paulo"};
        QTest::newRow("The build host is called heron") << QStringList{"heron"};
        QTest::newRow("I like tea") << QStringList();
    }
    void names() { QTEST(findNames(QTest::currentDataTag()).names, "expected"); }

    void entities_data()
    {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        QTest::addColumn<bool>("same");
        const std::vector<std::tuple<const char *, const char *, bool>> rows = {{"São Paulo", "SAO PAULO", true},
                                                                                {"Postgres", "PostgreSQL", true},
                                                                                {"Node.js", "Node", true},
                                                                                {"Mira Kovač", "Mira", false},
                                                                                {"Order Routing Service", "ORS", true},
                                                                                {"db-1", "DB1", true},
                                                                                {"db-1", "db-2", false},
                                                                                {"db-1.2", "db-12", false},
                                                                                {"Java", "JavaScript", false},
                                                                                {"C++", "C#", false},
                                                                                {"Mira Kovač", "Mira Santos", false},
                                                                                {"Git", "GitHub", false}};
        for (const auto &[first, second, same] : rows) {
            QTest::addRow("%s, %s", first, second) << first << second << same;
            QTest::addRow("%s, %s", second, first) << second << first << same;
        }
    }
    void entities()
    {
        QFETCH(QString, first);
        QFETCH(QString, second);
        TestCore core;
        core.addFact("we rely on " + first);
        core.addFact("nobody minds " + second);
        QTEST(must(core->factBrowser().entities({}, 10, {})).size() == 1, "same");
    }
};

TEST_SUITE(ClaimTest)

} // namespace mos::test

#include "claim_test.moc"
