#include "support/suite.h"
#include "text/amounts.h"

namespace mos::test {

class AmountsTest : public QObject
{
    Q_OBJECT

private slots:
    void figuresDifferOnlyWithinAUnit_data()
    {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        QTest::addColumn<bool>("differ");
        const auto row = [](const char *first, const char *second, bool differ) {
            QTest::addRow("%s, %s", first, second) << first << second << differ;
        };
        row("subs are £45", "everyone pays 52 eur", true);
        row("due on 12 January", "pushed to March 2", true);
        row("llega el 12 de diciembre", "ahora llega el 15 de diciembre", true);
        row("it runs at 06:15", "not until 7pm", true);
        row("25% up front", "make it 50 %", true);
        row("give up after 8 tries", "14 tries", true);
        row("subs are £45", "due on 12 January", false);
        row("due on 12 January", "January 12, as I said", false);
        row("£45", "£45, or £20 for students", false);
        row("8 tries", "14 days", false);
    }
    void figuresDifferOnlyWithinAUnit()
    {
        QFETCH(const QString, first);
        QFETCH(const QString, second);
        QTEST(differ(amountsIn(TokenizedText(first)), amountsIn(TokenizedText(second))), "differ");
    }
};

TEST_SUITE(AmountsTest)

} // namespace mos::test

#include "amounts_test.moc"
