#include "layers/wiki/wiki_service.h"

#include "layers/wiki/records/page_table.h"
#include "layers/wiki/records/vault_scanner.h"
#include "recall/search.h"
#include "store/scopes.h"
#include "store/store.h"
#include "text/secrets.h"
#include "text/unicode.h"

namespace mos {

namespace {

constexpr size_t maxBacklinks = 100;
constexpr int maxRelated = 6;
constexpr qsizetype maxLineLength = 300;

std::vector<Backlink> backlinksTo(Database &db, const PageHead &page, const PageNames &names)
{
    std::vector<Backlink> backlinks;
    for (const PageHead &other : pagesLinkingTo(db, PageNames::namesOf(page))) {
        if (other.id == page.id || backlinks.size() == maxBacklinks || other.file.startsWith(archiveFolder))
            continue;
        const ParsedPage parsed(other, pageText(db, other.id));
        const auto link = std::ranges::find_if(parsed.outline.links, [&](const Outline::Link &each) {
            const PageHead *target = names.resolve(other.file, each.target);
            return target && target->id == page.id;
        });
        if (link == parsed.outline.links.end())
            continue;
        qsizetype start = parsed.text.lastIndexOf('\n', link->begin) + 1;
        if (start < link->begin - (maxLineLength / 4))
            start = std::clamp(parsed.text.indexOf(' ', link->begin - (maxLineLength / 4)), start, link->begin);
        backlinks.push_back({other, parsed.text.mid(start, maxLineLength).section('\n', 0, 0).trimmed()});
    }
    return backlinks;
}

} // namespace

Result<ReadPage> WikiService::read(const Scope &scope, const QString &name)
{
    m_parts.wiki.waitUntilCurrent();
    return m_parts.store.read([&](Database &db) -> Result<ReadPage> {
        const QString link = QString(name).remove("[[").remove("]]").section('|', 0, 0);
        const PageNames names(isOwnerOrAlias(db, scope) ? pageHeads(db) : std::vector<PageHead>());
        const PageHead *whole = names.resolve({}, link); // a title such as "C#"
        const PageHead *page = whole ? whole : names.resolve({}, link.section('#', 0, 0));
        if (!page)
            return notFound(
                QObject::tr("There is no page \"%1\". memory_search finds pages by their words.").arg(name.left(200)));
        const ParsedPage parsed(*page, pageText(db, page->id));
        const QString section = whole ? QString() : link.section('#', 1);
        const Outline::Heading *heading = section.isEmpty() ? nullptr : parsed.outline.findHeading(section);
        if (!heading && !section.isEmpty() && !section.startsWith('^'))
            return notFound(QObject::tr("%1 has no heading \"%2\".").arg(maskSecrets(page->file), section.left(200)));
        return ReadPage{
            *page,
            heading
                ? parsed.text.sliced(heading->begin, parsed.outline.endOfSection(*heading) - heading->begin).trimmed()
                : parsed.text,
            backlinksTo(db, *page, names)};
    });
}

Result<VaultState> WikiService::state()
{
    const auto heads = m_parts.store.read(pageHeads);
    if (!heads)
        return heads.error();
    return VaultState{m_parts.wiki.vault().root(), std::make_shared<const PageNames>(*heads), m_parts.wiki.skipped(),
                      m_parts.wiki.error()};
}

Result<std::map<QString, PageHead>> WikiService::pagesNamed(const QStringList &names)
{
    return m_parts.store.read([&](Database &db) {
        const PageNames known(names.isEmpty() ? std::vector<PageHead>() : pageHeads(db));
        std::map<QString, PageHead> pages;
        for (const QString &name : names) {
            if (const PageHead *page = known.resolve({}, name))
                pages[name] = *page;
        }
        return pages;
    });
}

Result<PageLinks> WikiService::linksOf(const QString &file, const PageNames &names)
{
    return m_parts.store.read([&](Database &db) {
        const PageHead page = findPage(db, file).value_or(PageHead{.file = file});
        const ParsedPage parsed(page, pageText(db, page.id));
        PageLinks links{backlinksTo(db, page, names), {}, {}};
        for (const Outline::Link &link : parsed.outline.links) {
            if (!link.target.isEmpty() && !names.resolve(file, link.target) && !PageNames::isAttachment(link.target))
                links.broken << link.target;
        }
        links.broken.removeDuplicates();
        const SearchRequest like{.scope = {},
                                 .text = page.title + '\n' +
                                         safeLeft(parsed.text.sliced(parsed.bodyBegin), maxLineLength).toString(),
                                 .source = wikiSource,
                                 .limit = maxRelated + 1,
                                 .asTyped = true};
        for (const SearchResult &result : searchPassages(db, m_parts.indexes, like, m_parts.clock())) {
            if (result.page && result.page->id != page.id &&
                visibilityOf(result.passage.partition) == Visibility::Recallable && links.related.size() < maxRelated)
                links.related.push_back(*result.page);
        }
        return links;
    });
}

Result<std::vector<std::pair<int, int>>> WikiService::linkedPairs(const PageNames &names)
{
    return m_parts.store.read([&](Database &db) { return mos::linkedPairs(db, names); });
}

} // namespace mos
