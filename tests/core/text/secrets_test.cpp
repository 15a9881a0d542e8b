#include "base/files.h"
#include "recall/trace_log.h"
#include "support/test_core.h"
#include "text/secret_rules.h"
#include "text/secrets.h"

#include <QJsonDocument>

namespace mos::test {

namespace {

struct Rate
{
    int passed = 0;
    int total = 0;

    void add(bool passes)
    {
        passed += passes ? 1 : 0;
        ++total;
    }
    [[nodiscard]] double value() const { return total == 0 ? 0 : double(passed) / total; }
};

} // namespace

class SecretsTest : public QObject
{
    Q_OBJECT

private slots:
    void masks_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("after");
        QTest::addColumn<int>("kind");
        QTest::addColumn<QString>("masked");
        const QJsonArray cases = QJsonDocument::fromJson(must(readFile(TEST_DATA "/secret-cases.json"))).array();
        QVERIFY(cases.size() > 100);
        for (const QJsonValue each : cases)
            QTest::newRow(qPrintable(each["name"].toString()))
                << each["text"].toString() << each["after"].toString()
                << static_cast<int>(
                       QStringList{"answers", "offers", "remarks"}.indexOf(each["rules"].toString("answers")))
                << each["masked"].toString();
    }

    void masks()
    {
        QFETCH(QString, text);
        QFETCH(QString, after);
        QFETCH(QString, masked);
        QFETCH(int, kind);
        QCOMPARE(findAndMaskSecrets(text, after, static_cast<Adjacent>(kind)).text, masked);
        QCOMPARE(findAndMaskSecrets(masked, after, static_cast<Adjacent>(kind)).text, masked);
    }

    void reachesItsRates_data()
    {
        QTest::addColumn<QString>("file");
        QTest::newRow("training") << TEST_DATA "/secrets/training.jsonl";
        QTest::newRow("held-out") << TEST_DATA "/secrets/held-out.jsonl";
    }

    // Only rates are shown: a held-out case that has been seen no longer measures anything.
    void reachesItsRates()
    {
        QFETCH(QString, file);
        Rate masked;
        Rate untouched;
        for (const QByteArray &line : must(readFile(file)).replace("§§", "").trimmed().split('\n')) {
            const QJsonObject each = QJsonDocument::fromJson(line).object();
            const QString text = findAndMaskSecrets(each["text"].toString(), each["after"].toString()).text;
            const QStringList secrets = each["secrets"].toVariant().toStringList();
            if (secrets.isEmpty())
                untouched.add(text == each["text"].toString());
            else
                masked.add(std::ranges::none_of(secrets, [&](const QString &secret) { return text.contains(secret); }));
        }
        qInfo("%.3f of secrets masked, %.3f of near misses untouched", masked.value(), untouched.value());
        QVERIFY(masked.value() >= 0.92);
        QVERIFY(untouched.value() >= 0.92);
    }

    void everyPatternCompiles()
    {
        const masking::Rules rules("secret-rules.json");
        for (const auto *list : {&rules.shapes, &rules.labels, &rules.looks, &rules.syntaxes, &rules.byNeighbour.at(0),
                                 &rules.byNeighbour.at(1), &rules.byNeighbour.at(2), &rules.tables}) {
            for (const masking::Rule &rule : *list)
                QVERIFY2(rule.isValid(), qPrintable(rule.name));
        }
    }

    void foundSecretsAreMaskedWhereTheyRecur()
    {
        const Masked found = findAndMaskSecrets("My password is Xk29pqLm, the PIN is 1234 and DB_PASSWORD=admin");
        QCOMPARE(found.secrets, QStringList({"Xk29pqLm", "1234", "admin"}));
        QCOMPARE(maskRecurrences("Xk29pqLm, not aXk29pqLm: 用Xk29pqLm登录 as admin on 1234", found.secrets),
                 "[secret], not aXk29pqLm: 用[secret]登录 as admin on 1234");
        for (const QString plain : {"", "password", "sunshine", "[secret]", "sha256"})
            QVERIFY2(!isDistinctiveSecret(plain), qPrintable(plain));
    }

    void releasedRulesStayAsTheyWere()
    {
        QCOMPARE(maskAsReleased("MAX_TOKEN=4096 ADMIN_PW=Xk29pqLm"), "MAX_TOKEN=[secret] ADMIN_PW=Xk29pqLm");
    }

    void secretAfterALongRunIsMasked()
    {
        for (const QString unit : {"QUJD", "a", "password=", "password ", "\\", "-eyJ"}) {
            const QString masked = maskSecrets(unit.repeated(200'000 / unit.size()) + "\n\nDB_PASSWORD=Xk29pqLm end");
            QVERIFY2(masked.endsWith("DB_PASSWORD=[secret] end"), qPrintable(unit));
        }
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
