#include "base/files.h"
#include "support/test_core.h"
#include "text/secrets.h"

#include <QJsonDocument>

namespace mos::test {

class SecretsTest : public QObject
{
    Q_OBJECT

private slots:
    void masks_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("masked");
        const QJsonArray cases = QJsonDocument::fromJson(must(readFile(TEST_DATA "/secret-cases.json"))).array();
        QVERIFY(cases.size() > 100);
        for (const QJsonValue each : cases)
            QTest::newRow(qPrintable(each["name"].toString())) << each["text"].toString() << each["masked"].toString();
    }

    void masks()
    {
        QFETCH(QString, text);
        QFETCH(QString, masked);
        QCOMPARE(maskSecrets(text), masked);
        QCOMPARE(maskSecrets(masked), masked);
    }

    void brokenUnicodeDoesNotSwitchMaskingOff()
    {
        VERIFY_LACKS(maskSecrets(QChar(0xd83d) + QString(" postgres://app:Tr0ub4dor@db.example")), "Tr0ub4dor");
    }

    void secretsNeverReachTheDisk()
    {
        const QString said = "Deploy with postgres://app:Tr0ub4dor@db.example/shop and export "
                             "API_KEY=sk-test-0123456789abcdefghij; commit 3f2a9c1, risk-based rollout";
        TestCore core;
        core.tell(said, "I will use " + said);
        QJsonObject session = exportedSession("imported", {said + " again"}, core.now());
        session["title"] = said;
        QJsonArray messages = session["messages"].toArray();
        const QJsonObject call{{"name", "terminal"}, {"arguments", QJsonObject{{"command", said}}}};
        messages.append(QJsonObject{{"role", "assistant"}, {"tool_calls", QJsonArray{call}}});
        // The cap on tool output falls inside the secret, wherever that is.
        for (int padding = 1290; padding < 1340; padding += 4)
            messages.append(
                QJsonObject{{"role", "tool"}, {"content", QString(padding, '.') + said + QString(3000, '.')}});
        session["messages"] = messages;
        core.import({session});

        const QString block = core.ask("How did we do the risk-based rollout? " + said);
        for (const char *kept : {"db.example/shop", "3f2a9c1", "risk-based"})
            VERIFY_HAS(block, kept);
        must(core->traces().flush());
        QVERIFY(core.homeContains("3f2a9c1"));
        QVERIFY(!core.homeContains("Tr0u"));
        QVERIFY(!core.homeContains("0123456789abc"));
    }
};

TEST_SUITE(SecretsTest)

} // namespace mos::test

#include "secrets_test.moc"
