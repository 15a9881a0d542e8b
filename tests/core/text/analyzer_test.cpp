#include "support/suite.h"
#include "text/analyzer.h"
#include "text/content_terms.h"
#include "text/splitting.h"
#include "text/unicode.h"

namespace mos::test {

class AnalyzerTest : public QObject
{
    Q_OBJECT

private slots:
    void terms_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        QTest::newRow("stems, no stop words") << "The servers were running" << "server run";
        QTest::newRow("irregular forms") << "children bought" << "child buy";
        QTest::newRow("a negation is not a verb") << "I won't go" << "go";
        QTest::newRow("accents") << "São Łódź Straße" << "sao lodz strass";
        QTest::newRow("decomposed accents") << "Sa\u0303o" << "sao";
        QTest::newRow("full width") << "ＡＢＣ１" << "abc1";
        QTest::newRow("Cyrillic") << "СЕРВЕРАМИ ёлка" << "сервер елк";
        QTest::newRow("languages") << "C++ C# C" << "c++ c# c";
        QTest::newRow("identifier") << "edge-proxy" << "edg proxi edge-proxy";
        QTest::newRow("address") << "10.0.0.7:8443." << "10 0 0 7 10.0.0.7 8443";
        QTest::newRow("humps") << "parseHTTPHeader" << "parsehttphead pars http header";
        QTest::newRow("Chinese beside Latin") << "在成都db" << "在 在成 成 成都 都 db";
        QTest::newRow("half-width kana") << "ｶﾞｽ" << "ガス";
        QTest::newRow("encoded data") << QString(500, 'Q') << "";
        QTest::newRow("half a pair") << QString(QChar(0xd83d)) + " kiwi 🥝" << "kiwi";
    }

    void terms()
    {
        QFETCH(QString, text);
        QStringList terms;
        for (const Token &token : analyze(text)) {
            if (!token.term.empty())
                terms << QString::fromStdString(token.term);
        }
        QTEST(terms.join(' '), "expected");
    }

    void onlyTheTOfAContractionNegates()
    {
        for (const char16_t *text : {u"I work at T-Mobile", u"I work at AT&T", u"I own an orange T-shirt"})
            QVERIFY(!ContentTerms(text).negated);
        for (const char16_t *text : {u"I don't work at AT&T", u"I CAN’T swim", u"I do not work at T-Mobile"})
            QVERIFY(ContentTerms(text).negated);
    }

    void sentencesSurviveAbbreviations()
    {
        const QString text = "Ask Dr. Okafor, e.g. about v2.4.1. Is it \"done?\" Yes\n你好。再见";
        QStringList sentences;
        for (const QStringView sentence : splitSentences(text, 300))
            sentences << sentence.toString();
        QCOMPARE(sentences,
                 QStringList({"Ask Dr. Okafor, e.g. about v2.4.1.", "Is it \"done?\"", "Yes", "你好。", "再见"}));
    }

    void passagesAreSmallAndLoseNothing()
    {
        const QString text = QString("One more sentence here. ").repeated(200) + QString("🥝").repeated(1501) + " end";
        QString joined;
        for (const QString &passage : splitPassages(text)) {
            QVERIFY(passage.size() <= 800);
            QVERIFY(passage.isValidUtf16());
            joined += passage;
        }
        QCOMPARE(joined.remove(' '), QString(text).remove(' '));
        QCOMPARE(codePointCount(u"a🥝"), 2);
    }
};

TEST_SUITE(AnalyzerTest)

} // namespace mos::test

#include "analyzer_test.moc"
