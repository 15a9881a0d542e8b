#include "agents/hermes/copies.h"
#include "support/suite.h"

namespace mos::test {

class CopiesTest : public QObject
{
    Q_OBJECT

    // A letter is a message, `#` a summary, and the rows before `|` are archived.
    static std::vector<RowOutline> rowsOf(const QString &picture)
    {
        std::vector<RowOutline> rows;
        for (qsizetype at = 0; at < picture.size(); ++at) {
            const QChar c = picture[at];
            if (c != '|')
                rows.push_back({at, c == '#' ? 0 : c.toLower().unicode(), c == '#', at < picture.indexOf('|')});
        }
        return rows;
    }

private slots:
    // Capitals are the copies.
    void finds_data()
    {
        QTest::addColumn<QString>("parent");
        QTest::addColumn<QString>("rows");
        QTest::newRow("no compaction") << "" << "ydyd";
        QTest::newRow("one") << "" << "abydefyd|AB#YDgyd";
        QTest::newRow("no head") << "" << "abcd|#CDab";
        QTest::newRow("two") << "" << "abcdefAB#EFydgh|AB#GHyd";
        QTest::newRow("three, the head given up") << "" << "abcdefAB#EFgh#GHij|#IJa";
        QTest::newRow("a turn under way") << "" << "abcdef|AB#EFg";
        QTest::newRow("no summary") << "" << "abcdef|ABEFa";
        QTest::newRow("branch") << "abydef" << "ABYDyd";
        QTest::newRow("branch of a compacted parent") << "abcdef|ab#efg" << "AB#EFGh";
        QTest::newRow("continuation") << "abcdef" << "AB#EFcd";
        QTest::newRow("a fresh start after a parent") << "abcd" << "cdab";
    }

    void finds()
    {
        QFETCH(QString, parent);
        QFETCH(QString, rows);
        QString found = rows.toLower();
        for (const qint64 id : findCopies(rowsOf(rows), rowsOf(parent)))
            found[id] = found[id].toUpper();
        QCOMPARE(found, rows);
    }
};

TEST_SUITE(CopiesTest)

} // namespace mos::test

#include "copies_test.moc"
