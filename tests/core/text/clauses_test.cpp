#include "support/suite.h"
#include "text/clauses.h"
#include "text/prose.h"

namespace mos::test {

class ClausesTest : public QObject
{
    Q_OBJECT

private slots:
    void theTaggerReadsAWordByWhatSurroundsIt()
    {
        const auto lasting = [](const QString &text) {
            const qsizetype begin = text.indexOf("walnuts");
            return Tagging(TokenizedText(text)).of({begin, begin + 1}).statement.front();
        };
        QVERIFY(lasting("I am allergic to walnuts") > 1);
        QVERIFY(lasting("walnuts give me hives") > 0);
        QVERIFY(lasting("how long should I roast walnuts") < lasting("walnuts give me hives"));
        QVERIFY(std::isfinite(Tagging(TokenizedText(QString())).of().joins));
    }

    void aStatementIsCutFromTheRequestBesideIt()
    {
        const QString text = "we deploy from the release branch only, can you draft the changelog";
        const auto thoughts = Clauses(text, proseSentences(text)).thoughts();
        QCOMPARE(thoughts.size(), 2);
        QCOMPARE(text.first(thoughts[0].range.end).remove(','), "we deploy from the release branch only");
        QVERIFY(thoughts[0].kind.lasting > 0 && thoughts[1].kind.lasting < 0);
    }
};

TEST_SUITE(ClausesTest)

} // namespace mos::test

#include "clauses_test.moc"
