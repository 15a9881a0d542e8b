#include "api/services/forget_service.h"
#include "api/services/project_service.h"
#include "layers/facts/fact_service.h"
#include "store/store.h"
#include "support/test_core.h"

#include <QRandomGenerator>

namespace mos::test {

class RecallCacheTest : public QObject
{
    Q_OBJECT

    // With all that was considered, and why it stayed out.
    static QString answersOf(TestCore &core, const Scope &scope = {})
    {
        QString answers;
        for (const char *prompt : {"Which port does the gateway listen on?", "Where do I live?",
                                   "What is the blog built with?", "What is my dog called?"}) {
            const Trace trace = core.trace(prompt, {}, scope);
            answers += trace.context + '\n';
            for (const Candidate &candidate : trace.candidates)
                answers += candidate.label + ": " + candidate.text + ' ' + candidate.reason() + '\n';
        }
        return answers;
    }

private slots:
    void afterAnyChangeItAnswersAsAFreshHostDoes()
    {
        TestCore core;
        QRandomGenerator random(14);
        const auto anyOf = [&](const QStringList &values) { return values[random.bounded(values.size())]; };
        const auto anyFact = [&] { return random.bounded(1, 8); };
        const std::vector<std::function<void()>> changes = {
            [&] { core.teach("The gateway listens on port " + anyOf({"8410", "8620", "9030"}) + '.'); },
            [&] { core.teach("I live in " + anyOf({"Porto", "Leeds", "Graz"}) + '.'); },
            [&] { core.teach("Actually, we moved the blog to " + anyOf({"Hugo", "Pelican", "Jekyll"}) + '.'); },
            [&] { core.teach("We are working on the " + anyOf({"atlas", "heron"}) + " project. The blog uses Zola."); },
            [&] { core.teach("Pretend you are my vet. My dog is called " + anyOf({"Rufus", "Pixel"}) + '.'); },
            [&] { core.addFact("The user's dog is called " + anyOf({"Biscuit", "Waffle"})); },
            // Each of these fails, and changes nothing, if there is no such thing.
            [&] { std::ignore = core->facts().update({}, anyFact(), {.trustDelta = -0.4}); },
            [&] { std::ignore = core->facts().update({}, anyFact(), {.content = "The gateway is on port 7000"}); },
            [&] { std::ignore = core->facts().remove({}, anyFact()); },
            [&] { std::ignore = core->projects().rename({}, "atlas", "osprey"); },
            [&] { std::ignore = core->forgetting().forget({.scope = {}, .text = anyOf({"Leeds", "8620", "Hugo"})}); },
        };
        QSet<QString> seen;
        for (size_t step = 0; step < 4 * changes.size(); ++step) {
            core.advance(3600);
            changes[step < changes.size() ? step : random.bounded(quint32(changes.size()))]();
            core.settle();
            const QString kept = answersOf(core);
            core.restart();
            QCOMPARE(kept, answersOf(core));
            seen << kept;
        }
        QVERIFY(seen.size() > 20);
    }

    void whatOnePersonHasReadStaysFromTheNext()
    {
        TestCore core;
        core.teach("I live in Porto.");
        const Scope guest{defaultProfile, "telegram:7"};
        core.teach("Actually, I live in Leeds now.", "Noted.", {}, guest);
        for (int round = 0; round < 2; ++round) {
            const QString owners = answersOf(core);
            const QString guests = answersOf(core, guest);
            QVERIFY(owners.contains("Porto") && !owners.contains("Leeds"));
            QVERIFY(guests.contains("Leeds") && !guests.contains("Porto"));
        }
    }

    void aNewColumnOfTheFactsMustSayWhetherItCounts()
    {
        TestCore core;
        core.addFact("The blog is built with Hugo");
        QStringList uncounted;
        must(core->store().write(Priority::Hook, [&](Database &db) {
            for (const QString &column : db.texts("SELECT name FROM pragma_table_info('facts') ORDER BY name")) {
                const auto before = db.integer("SELECT facts FROM revisions");
                db.run(QString("UPDATE facts SET %1 = %1").arg(column).toStdString());
                if (db.integer("SELECT facts FROM revisions") == before)
                    uncounted << column;
            }
        }));
        QCOMPARE(uncounted.join(' '), "content_key first_key folded id retrievals topic_key used_at value_key");
    }
};

TEST_SUITE(RecallCacheTest)

} // namespace mos::test

#include "recall_cache_test.moc"
