#include "support/suite.h"
#include "text/excerpts.h"
#include "text/language.h"
#include "text/sentence_classifier.h"
#include "text/splitting.h"

namespace mos::test {

class ExcerptsTest : public QObject
{
    Q_OBJECT

    static inline const QString filler =
        QString("The migration ran through the night and nothing of note was logged. ").repeated(7);

    static QStringList excerptsOf(const QString &text, Prose prose = Prose::Message)
    {
        QStringList texts;
        for (const TextExcerpt &excerpt : cutExcerpts(TokenizedText(text), prose))
            texts << quoteRanges(text, excerpt.ranges());
        return texts;
    }

    static QStringList statementsIn(const QString &text)
    {
        QStringList texts;
        for (const TextRange &range : findLastingStatements(TokenizedText(text)))
            texts << text.sliced(range.begin, range.size());
        return texts;
    }

private slots:
    void aShortMessageStaysWhole()
    {
        const QString text = "We moved the blog. It is on Hugo now.";
        QCOMPARE(excerptsOf(text), {text});
    }

    void aSentenceKeepsWhatItLeansOn()
    {
        const QString pair = "Last week the pharmacy switched me to the generic tablets. They give me a rash.";
        QVERIFY(excerptsOf(filler + pair).contains(pair));
    }

    void anAbbreviationEndsNoSentence()
    {
        const QString sentence = "My next appointment with Dr. Okafor is at the clinic, i.e. not at the hospital.";
        QVERIFY(excerptsOf(filler + sentence).contains(sentence));
    }

    void aListItemKeepsTheLineThatOpensTheList()
    {
        const QStringList excerpts = excerptsOf(filler + "\nThese hosts must never be restarted in office hours:\n"
                                                         "- heron, which holds the only copy of the billing database\n"
                                                         "- egret, which terminates every customer's VPN connection");
        QCOMPARE(excerpts.last(), "These hosts must never be restarted in office hours:\n"
                                  "… - egret, which terminates every customer's VPN connection");
    }

    void fencedCodeIsNotCut()
    {
        const QString code = "```sh\n# First stop it. Then wait for the queue to drain, which takes a while.\n\n"
                             "systemctl stop worker\n```";
        QCOMPARE(excerptsOf(filler + '\n' + code).filter(code).size(), 1);
    }

    void everyRowOfALongTableHasItsHeader()
    {
        const QString header = "| Part | Retail |\n|---|---|\n";
        QStringList rows;
        for (int row = 0; row < 200; ++row)
            rows << QString("| No. %1 bolt | %2 |").arg(row).arg(row * 3);
        QStringList found;
        for (const QString &passage : splitPassages(QString(header + rows.join('\n'))))
            found << excerptsOf(passage);
        for (const QString &row : rows)
            QVERIFY2(!found.filter(header).filter(row).isEmpty(), qPrintable(row));
        QCOMPARE(found.filter("No. 100 ").first(), QString(header + rows[100]));
    }

    void aPagesParagraphKeepsTheTitle()
    {
        const QString last = QString("Feed the starter twice a day. ").repeated(9).trimmed();
        QCOMPARE(excerptsOf("Sourdough\n" + filler + "\n\n" + last, Prose::Page).last(),
                 QString("Sourdough\n… " + last));
    }

    void aGapInAQuoteIsMarked()
    {
        QCOMPARE(quoteRanges(u"One. Two. Three.", {{10, 16}, {0, 4}, {0, 4}}), "One. … Three.");
        QCOMPARE(quoteRanges(u"One. Two. Three.", {{0, 4}, {5, 9}, {5, 16}}), "One. Two. Three.");
    }

    void aLastingStatementIsFoundWhereverItWasSaid()
    {
        for (const QString statement : {"I'm lactose intolerant, by the way.", "Always use uv, never pip.",
                                        "we don't own a car", "Eu sou alérgica a camarão."}) {
            QCOMPARE(statementsIn("Can you shorten this paragraph?\n" + statement + "\nWhat does line 40 do?"),
                     {statement});
        }
    }

    void codeAndQuotationsStateNothing()
    {
        QCOMPARE(statementsIn("> I am allergic to shellfish.\n```\n# I always use tabs.\n```"), QStringList());
    }

    void longCodeStaysCodeWhereverItIsCut()
    {
        const QString code = QString("total = compute(values, offset)\n").repeated(40);
        QStringList found;
        for (const QString &passage :
             splitPassages(QString("Why does this fail?\n```py\n" + code + "# I never eat shellfish.\n" + code +
                                   "```\nI'm allergic to peanuts.")))
            found << statementsIn(passage);
        QCOMPARE(found, {"I'm allergic to peanuts."});
    }

    void promptsAreToldApart()
    {
        const auto kindOf = [](const QString &text) { return SentenceKind::of(TokenizedText(text)); };
        QVERIFY(kindOf("Explain how a transistor works.").general > 0);
        QVERIFY(kindOf("What should I cook for my parents tonight?").general < 0);
        QVERIFY(kindOf("What did we decide about the invoice numbers?").recollection > 0);
        QVERIFY(kindOf("Write a script that renames these photos.").recollection < 0);
        QVERIFY(kindOf("ok, and the other one?").vague > 0);
        QVERIFY(kindOf("Where is the nearest ferry to Tallinn?").vague < 0);
    }

    void eachLanguageHasItsOwnStemmer()
    {
        const auto stemOfLastWord = [](const QString &text) {
            const TokenizedText reading(text);
            const std::string stem = nativeStem(text, reading.tokens.back(), *reading.language);
            return QString::fromStdString(stem.empty() ? reading.tokens.back().term : stem);
        };
        QCOMPARE(stemOfLastWord("Não sei onde estão os meus cartões"), stemOfLastWord("Eu perdi o meu cartão"));
        QCOMPARE(stemOfLastWord("Ich habe die beiden Häuser"), stemOfLastWord("Das ist nicht mein Haus"));
        QCOMPARE(stemOfLastWord("Ona bardzo lubi zieloną herbatę"), stemOfLastWord("Czy to jest dobra herbata"));
        QCOMPARE(stemOfLastWord("Nous avons déjà mangé"), stemOfLastWord("Je ne veux pas manger"));
    }
};

TEST_SUITE(ExcerptsTest)

} // namespace mos::test

#include "excerpts_test.moc"
