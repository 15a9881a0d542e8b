#include "api/services/health_service.h"
#include "base/text_file.h"
#include "layers/wiki/curation_service.h"
#include "layers/wiki/records/link_mending.h"
#include "layers/wiki/wiki_editor.h"
#include "layers/wiki/wiki_service.h"
#include "support/test_core.h"

namespace mos::test {

namespace {

PageNames namesOf(const QStringList &files)
{
    std::vector<PageHead> pages;
    for (const QString &file : files)
        pages.push_back(
            ParsedPage({.file = file}, file == u"net/Proxy.md" ? "---\naliases: Edge, The Gate\n---\n" : "").head);
    return PageNames(pages);
}

const QStringList vault = {"index.md",           "net/Proxy.md", "net/README.md",  "app/README.md",
                           "app/deep/README.md", "Кошка.md",     "_archive/Old.md"};

class LinksTest : public QObject
{
    Q_OBJECT

private slots:
    void f22CodeHoldsNoLinkHeadingOrTag()
    {
        const QString text =
            "Zoë 🐈 `[[Example]]` #real #12\n\n```sh\n# comment\nif [[ -f x ]] #no\n```\n\n    [[indented]]\n\n"
            "## Set *up*\n\nSee [[Real Page#Setup|setup]], \\[[escaped]] and [web](https://example.org/a.md).\n";
        for (const char *lineEnd : {"\n", "\r\n"}) {
            const QString saved = QString(text).replace('\n', lineEnd);
            const Outline outline(saved);
            QCOMPARE(outline.links.size(), 1U);
            const Outline::Link &link = outline.links.front();
            QCOMPARE((QStringList{link.target, link.heading, link.label}),
                     (QStringList{"Real Page", "Setup", "setup"}));
            QCOMPARE(saved.sliced(link.targetBegin, link.targetEnd - link.targetBegin), "Real Page");
            QCOMPARE(outline.tags, QStringList{"real"});
            QCOMPARE(outline.headings.size(), 1U);
            QVERIFY(saved.sliced(outline.findHeading("set-up")->begin).startsWith("## Set"));
        }
    }

    void linksResolveAsInObsidian()
    {
        const PageNames names = namesOf(vault);
        const QList<QStringList> cases = {{"index.md", "proxy", "net/Proxy.md"},
                                          {"index.md", "NET/proxy.md", "net/Proxy.md"},
                                          {"index.md", "the gate", "net/Proxy.md"},
                                          {"index.md", "КОШКА", "Кошка.md"},
                                          {"net/Proxy.md", "README", "net/README.md"},
                                          {"index.md", "README", "app/README.md"},
                                          {"index.md", "deep/readme", "app/deep/README.md"},
                                          {"app/README.md", "../net/Proxy.md", "net/Proxy.md"},
                                          {"net/Proxy.md", "", "net/Proxy.md"},
                                          {"index.md", "app/Proxy", ""},
                                          {"index.md", "Old", ""},
                                          {"index.md", "_archive/Old", "_archive/Old.md"}};
        for (const QStringList &each : cases) {
            const PageHead *page = names.resolve(each[0], each[1]);
            QCOMPARE(each[1] + ": " + (page ? page->file : QString()), each[1] + ": " + each[2]);
        }
    }

    void aMoveMendsLinksAndNothingElse()
    {
        const auto mended = [](const QString &text, const QString &file, const QString &to) {
            return withLinksMended(text, file, namesOf(vault),
                                   namesOf(QStringList(vault).replaceInStrings("net/Proxy.md", to)), "net/Proxy.md",
                                   to);
        };
        QCOMPARE(mended("---\nsee: \"[[Proxy]]\"\n---\n![[proxy#TLS|it]] [[net/Proxy]] `[[Proxy]]` "
                        "[p](net/Proxy.md#tls) [[Кошка]]\r\n\r\n[Proxy]: net/Proxy.md\n",
                        "index.md", "web/Edge (new).md"),
                 "---\nsee: \"[[Edge (new)]]\"\n---\n![[Edge (new)#TLS|it]] [[web/Edge (new)]] `[[Proxy]]` "
                 "[p](web/Edge%20%28new%29.md#tls) [[Кошка]]\r\n\r\n[Proxy]: web/Edge%20%28new%29.md\n");
        QCOMPARE(mended("[[README]] ![](map.png) [up](../index.md) [[#TLS]]", "net/Proxy.md", "Proxy.md"),
                 "[[net/README]] ![](net/map.png) [up](index.md) [[#TLS]]");
        QCOMPARE(mended("[[README]]", "index.md", "README.md"), "[[app/README]]");
        QCOMPARE(mended("[[Proxy]]", "index.md", "web/Proxy.md"), "[[Proxy]]");
    }

    void aLineWhoseLinkWasMendedIsStillTheAgents()
    {
        TestCore core;
        const QString proxy = must(core->wikiEditor().create("Proxy", {}));
        must(core->curation().write({}, "s", {.page = "Routers", .text = "Port 80 goes to [[Proxy]]."}));
        must(core->wikiEditor().move(must(core->wikiEditor().planRename(proxy, "Edge"))));
        const PageChange change = must(core->curation().write(
            {}, "s",
            {.page = "Routers", .text = "Port 443 goes to [[Edge]].", .replaces = "Port 80 goes to [[Edge]]."}));
        QCOMPARE(change.state, ChangeState::Applied);
        QVERIFY(must(core->wikiEditor().open(change.file)).text.contains("\nPort 443 goes to [[Edge]].\n"));
    }

    void f21AnEditKeepsMixedLineEnds()
    {
        const TextFile stored("one\r\ntwo\nthree\r\nfour\n");
        QCOMPARE(stored.withItsLineEnds("one\ntwo\nnew\nthree\nfour\n"), "one\r\ntwo\nnew\r\nthree\r\nfour\n");
        QCOMPARE(stored.withItsLineEnds(stored.textWithLf()), stored.text());
    }

    void f24SimilarTitlesMakeSeparatePages()
    {
        TestCore core;
        QStringList files;
        for (const char *title : {"C++", "C#", "Кошка", "Мышка", "c++", "../a/b?", "..."})
            files << must(core->wikiEditor().create(title, "concept"));
        QCOMPARE(files.replaceInStrings("concepts/", ""),
                 (QStringList{"C++.md", "C sharp.md", "Кошка.md", "Мышка.md", "c++ 2.md", "a b.md", "Untitled.md"}));
        QCOMPARE(must(core->wiki().read({}, "C#")).head.file, "concepts/C sharp.md");
        for (const char *name : {"concepts/кошка", "../outside", ".hidden/a", "a#b"}) {
            const auto move = core->wikiEditor().planRename("concepts/Мышка.md", name);
            QVERIFY2(!move || !core->wikiEditor().move(*move), name);
        }
        QCOMPARE(must(core->status()).wikiPages, 7);
    }
};

} // namespace

TEST_SUITE(LinksTest)

} // namespace mos::test

#include "links_test.moc"
