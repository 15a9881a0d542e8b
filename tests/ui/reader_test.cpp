#include "base/files.h"
#include "support/test_window.h"
#include "ui/reader/page_reader.h"
#include "ui/reader/part_view.h"

#include <QDir>
#include <QRandomGenerator>
#include <QScrollBar>
#include <QTabBar>
#include <QTextBlock>
#include <QTextTable>

namespace mos::test {

namespace {

class ReaderTest : public QObject
{
    Q_OBJECT

    static inline const QString vault = TEST_DATA "/vault";

    static RenderedPage rendered(const QString &text, const QString &root = vault)
    {
        const auto names =
            std::make_shared<const PageNames>(std::vector<PageHead>{{.id = 1, .file = "Every form.md"},
                                                                    {.id = 2, .file = "Pears.md"},
                                                                    {.id = 3, .file = "Trips/Lisbon trip.md"}});
        return RenderedPage::of(PageSource::ofVault(root, names), "Every form.md", text);
    }

    static QTextCursor wordsIn(const QTextDocument &page, const QString &words)
    {
        QTextCursor found = page.find(words, 0, QTextDocument::FindCaseSensitively);
        if (found.isNull())
            qFatal("The page lacks \"%s\": %s", qPrintable(words), qPrintable(page.toPlainText()));
        return found;
    }

    static void clickOn(PartView *view, const QString &words)
    {
        QTextCursor cursor = wordsIn(*view->document(), words);
        cursor.setPosition(cursor.selectionStart());
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->cursorRect(cursor).center() + QPoint(4, 0));
    }

    static PartView *partWith(TestWindow &window, const QString &words)
    {
        PartView *found = nullptr;
        const auto isThere = [&] {
            for (PartView *view : window->findChildren<PartView *>())
                found = !view->visibleRegion().isEmpty() && view->toPlainText().contains(words) ? view : found;
            return found != nullptr;
        };
        if (!QTest::qWaitFor(isThere, 10'000))
            qFatal("No part in sight has \"%s\"", qPrintable(words));
        return found;
    }

private slots:
    void f78EveryFormIsShownAsObsidianShowsIt()
    {
        TestCore core;
        Backend backend(*core);
        const RenderedPage page = rendered(must(readFile(vault + "/Every form.md")));
        PartView view(backend, page.parts.at(0), nullptr);
        view.fit(600);
        const QTextDocument &text = *view.document();
        const auto formatOf = [&](const QString &words) { return wordsIn(text, words).charFormat(); };
        const QString plain = text.toPlainText().remove(QChar(0x2060));

        QVERIFY(formatOf("italic").fontItalic() && !formatOf("italic").fontUnderline());
        QVERIFY(formatOf("highlighted").background() != formatOf("Some").background());
        for (const char *shown :
             {"[[code]]", "#plans/spring", "footnote[1] and another.[2]", "1.\tLoam, with\na little clay.",
              "2.\tWritten in place.", "3.\tThird", "☐\tOrder", "☑\tMulch", "Tip\n", "Prune in winter",
              "They ripen off the tree.", "sweet\nlate", "<b>stays text</b> & so on", "<script>alert(1)</script>",
              "[image: Far away]", "[missing.png is not in the vault]"})
            VERIFY_HAS(plain, shown);
        for (const char *hidden : {"hidden comment", "Keep them cold", "[!", "tree. ^ripe", "⸦", "⸨", "=="})
            VERIFY_LACKS(plain, hidden);
        QVERIFY(plain.indexOf("status") < plain.indexOf("related"));
        QCOMPARE(formatOf("how to prune").anchorHref(), "wiki:%2FPears.md#Pruning");
        QCOMPARE(formatOf("by path").anchorHref(), "wiki:%2FTrips%2FLisbon%20trip.md#");
        QVERIFY(formatOf("Quinces").foreground() != formatOf("by path").foreground());
        QVERIFY(formatOf("Sharpen").fontStrikeOut());
        QVERIFY(wordsIn(text, "Cover the").currentTable());
        QVERIFY(wordsIn(text, "def prune").currentTable() != wordsIn(text, "a second block").currentTable());
        QCOMPARE(wordsIn(text, "Height").currentTable(), wordsIn(text, "Medlar").currentTable());
        QCOMPARE(page.outline.size(), 4U);

        const std::vector<Picture> &pictures = page.parts[0].pictures;
        QCOMPARE(pictures.size(), 3U);
        QCOMPARE(pictures[1].size, QSize(40, 20));
        QTRY_COMPARE(text.resource(QTextDocument::ImageResource, QUrl("picture:2")).value<QPixmap>().size(),
                     QSize(90, 60));
    }

    void nothingOutsideTheVaultIsRead()
    {
        TestCore core;
        const QString root = core.path("vault");
        QVERIFY(QDir().mkpath(root + "/.hidden"));
        for (const QString &path : {core.path("out.png"), root + "/.hidden/in.png"})
            QVERIFY(QFile::copy(vault + "/assets/leaf.png", path));
        QVERIFY(QFile::link(core.path("out.png"), root + "/link.png") && QFile::link(core.path({}), root + "/up"));
        const QByteArray drawing = "<svg xmlns='http://www.w3.org/2000/svg' xmlns:x='http://www.w3.org/1999/xlink' "
                                   "width='9' height='9'><image width='9' height='9' x:href='" +
                                   core.path("out.png").toUtf8() + "'/></svg>";
        for (const char *name : {"/plot.svg", "/plot.png"})
            must(writeFileAtomically(root + name, drawing));
        const RenderedPage page = rendered(
            QString(
                "![](../out.png) ![](%1) ![](file://%1) ![[out.png]] ![[link.png]] ![](up/out.png) ![[.hidden/in.png]] "
                "![[in.png]] "
                "![[plot.svg]] ![[plot.png]] <img src=\"%1\"> [run](file:///bin/sh) [\"><img src=x>](\"><img/src=x>)")
                .arg(core.path("out.png")),
            root);
        QVERIFY(page.parts[0].pictures.empty());
        VERIFY_LACKS(page.parts[0].html, "<img");
        VERIFY_LACKS(page.parts[0].html, "href=\"file");
    }

    void looseMarkdownKeepsItsWordsAndItsShape()
    {
        const auto html = [](const QString &text) {
            QString all;
            for (const RenderedPage::Part &part : rendered(text).parts)
                all += part.html;
            return all;
        };
        VERIFY_HAS(html("Use 100%% here.\n\nAnd more."), "And more.");
        VERIFY_LACKS(html("Shown.\n\n%%\nA draft"), "draft");
        VERIFY_LACKS(html("| a | b |\n|--|-|\n| 1 | 2 |"), "|");
        const QString cited = html("Body[^a]\n\n[^a]: cited ^[inner] tail\n\nEnd");
        QVERIFY(cited.indexOf("End") < cited.indexOf("tail"));
        QCOMPARE(html("[10:32]: the gauge was read\n\n" + QString("Line\n\n").repeated(300)).count("gauge"), 1);
        const QString row = "| r | ![[leaf.png]] | ![[leaf.png]] | ![[leaf.png]] |\n";
        QCOMPARE(html("| a | b | c | d |\n|---|---|---|---|\n" + row.repeated(4)).count("<table"), 1);
    }

    void anyMixOfMarksStaysText()
    {
        const QStringList pieces = {
            "[[", "]]",   "![[Pears", "Pears#", "|",  "==",   "%%",  "[^a]",  "[^a]: ", "^[",  "]",
            "\n", "\n\n", "> ",       "[!x]",   "- ", "[ ] ", "```", "`",     "⸦",      "0⸧",  "<img>",
            "\"", "&",    "# ",       "**",     "](", ")",    "![",  "| - |", "---\n",  " ^a", "x"};
        QRandomGenerator random(22);
        for (int round = 0; round < 400; ++round) {
            QString text;
            for (int count = 0; count < 30; ++count)
                text += pieces[random.bounded(pieces.size())];
            QVERIFY2(!rendered(text).parts.at(0).html.contains("<img"), qPrintable(text));
        }
    }

    void f78ALongPageIsReadAloneByItsOutline()
    {
        TestCore core;
        QByteArray page = "- [ ] Read on\n\n";
        for (int part = 0; part < 400; ++part)
            page += "## Part " + QByteArray::number(part) + "\n\n" + QByteArray("Some words. ").repeated(40) + "\n\n";
        const QString path = core->home().wikiPath() + "/index.md";
        must(writeFileAtomically(path, page + "See [it][top].\n\n[top]: #part-7\n"));
        core.settle();
        TestWindow window(core, "Ctrl+5");
        window.named<QTabBar>("View of the page")->setCurrentIndex(0);
        clickOn(partWith(window, "Read on"), "☐");
        QTRY_VERIFY(must(readFile(path)).startsWith("- [x] Read on"));
        QVERIFY(!window.find<QWidget>("The page's text"));
        clickRow(window.named<QListView>("Outline"), 300);
        partWith(window, "Part 300");
        QVERIFY(window->findChildren<PartView *>().size() < 10);
        QTest::keyClick(window.named<PageReader>("The page"), Qt::Key_End);
        clickOn(partWith(window, "See it."), "it.");
        partWith(window, "Part 7");
    }

    void helpOpensTheManual()
    {
        TestCore core;
        TestWindow window(core, "F1");
        clickOn(partWith(window, "The window"), "Start at Login");
        partWith(window, "Keeping it running");
        window.named<QWidget>("Chapters")->setFocus();
        QTest::keyClick(window.named<QWidget>("Chapters"), Qt::Key_Escape);
        QTRY_VERIFY(!window.find<QWidget>("Chapters"));
    }
};

} // namespace

TEST_SUITE(ReaderTest)

} // namespace mos::test

#include "reader_test.moc"
