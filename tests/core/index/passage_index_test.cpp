#include "api/host.h"
#include "api/services/health_service.h"
#include "api/services/hook_service.h"
#include "api/services/session_service.h"
#include "support/test_core.h"

namespace mos::test {

class PassageIndexTest : public QObject
{
    Q_OBJECT

    static QList<QJsonObject> history(int sessions)
    {
        QList<QJsonObject> all;
        for (int session = 0; session < sessions; ++session) {
            QStringList texts;
            for (int message = 0; message < 100; ++message)
                texts << QString("Parcel p%1x%2 arrived").arg(session).arg(message);
            all << exportedSession(QString("old-%1").arg(session), texts, timeOn("2025-01-01"));
        }
        return all;
    }

private slots:
    void changesWhileLoadingAreNotLost()
    {
        TestCore core(SearchLevel::Sqlite);
        core.import(history(300));
        const Home home = core->home();
        core.stop();

        const auto services = must(Services::open({home}));
        int told = 0;
        for (; must(services->status()).index.loading; ++told) {
            must(services->hooks().storeTurn({{{}, "new", "cli"}, QString("Letter l%1 left").arg(told), "Noted."}));
            must(services->hooks().endSession({.session = {{}, QString("old-%1").arg(told), ""}, .rewound = true}));
        }
        QVERIFY(told > 0);
        QCOMPARE(must(services->status()).search.level, SearchLevel::Lexical);
        for (int turn = 0; turn < told; ++turn) {
            QCOMPARE(must(services->sessions().search({{}, QString("l%1").arg(turn), sessionSource})).size(), 1U);
            const RecallRequest request{.scope = {}, .prompt = QString("p%1x98").arg(turn)};
            QVERIFY(must(services->hooks().recall(request)).candidates.empty());
        }
    }

    void anotherAnalyzersTermsAreRebuilt()
    {
        TestCore core(SearchLevel::Sqlite);
        core.import(history(40));
        Database(core->home().databasePath(), Database::Access::ReadWrite)
            .runScript("UPDATE meta SET value = 1 WHERE name = 'terms_analyzer';"
                       "INSERT INTO passage_terms (passage_terms) VALUES ('delete-all')");
        QCOMPARE(core.search("p0x0"), QStringList());
        core.restart();
        QCOMPARE(core.search("p0x0"), QStringList{"Parcel p0x0 arrived"});
        QCOMPARE(core.search("p39x99"), QStringList{"Parcel p39x99 arrived"});
    }

    void aLongMessageCanBeReadToItsEnd()
    {
        TestCore core;
        const QString text = QString("A kiwi 🥝 line. ").repeated(1500).trimmed();
        core.tell(text, "");
        const QJsonValue id = core.tool({{"query", "kiwi"}})["results"][0]["id"];
        QString read;
        for (QJsonValue offset = 0; !offset.isUndefined();) {
            const QJsonValue part = core.tool({{"around", id}, {"offset", offset}})["results"][0];
            read += part["text"].toString();
            offset = part["next_offset"];
        }
        QCOMPARE(read, text);
    }

    void toolOutputIsSearchedButNeverInjected()
    {
        TestCore core;
        QJsonObject session = exportedSession("s", {}, core.now());
        session["messages"] = QJsonArray{
            QJsonObject{{"role", "tool"}, {"content", "kestrel_port = 8421 " + QString("x ").repeated(9000)}}};
        core.import({session});
        const QJsonValue hit = core.tool({{"query", "kestrel_port"}})["results"][0];
        QCOMPARE(hit["role"], "tool");
        QVERIFY(core.tool({{"around", hit["id"]}})["results"][0]["text"].toString().size() < 2100);
        QCOMPARE(core.ask("What is our kestrel_port?"), "");
    }
};

TEST_SUITE(PassageIndexTest)

} // namespace mos::test

#include "passage_index_test.moc"
