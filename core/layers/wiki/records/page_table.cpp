#include "layers/wiki/records/page_table.h"

#include "store/scopes.h"

#include <set>

namespace mos {

namespace {

const std::string selectHeads = "SELECT id, file, stamp, hash, time, title, aliases, tags FROM pages ";

PageHead readHead(const Rows &row)
{
    return {row.integer(0),
            row.text(1),
            row.integer(2),
            row.integer(3),
            row.real(4),
            row.text(5),
            row.text(6).split('\n', Qt::SkipEmptyParts),
            row.text(7).split('\n', Qt::SkipEmptyParts)};
}

} // namespace

std::vector<PageHead> pageHeads(Database &db)
{
    return readAll(db.query(selectHeads + "INDEXED BY page_heads ORDER BY file"), readHead);
}

std::optional<PageHead> findPage(Database &db, qint64 id)
{
    return readFirst(db.query(selectHeads + "WHERE id = ?", id), readHead);
}

std::optional<PageHead> findPage(Database &db, const QString &file)
{
    return readFirst(db.query(selectHeads + "WHERE file = ?", file), readHead);
}

std::vector<PageHead> pagesWithHash(Database &db, qint64 hash)
{
    return readAll(db.query(selectHeads + "WHERE hash = ? LIMIT 20", hash), readHead);
}

QString pageText(Database &db, qint64 id)
{
    return db.texts("SELECT text FROM pages WHERE id = ?", id).value(0);
}

std::vector<qint64> pageIdsOfDays(Database &db, QDate first, QDate last, int limit)
{
    return db.integers("SELECT id FROM pages WHERE day BETWEEN ? AND ? ORDER BY day DESC LIMIT ?",
                       first.toString(Qt::ISODate), last.toString(Qt::ISODate), limit);
}

qint64 countPages(Database &db)
{
    return db.integer("SELECT count(*) FROM pages").value_or(0);
}

std::vector<qint64> pageIdsWhere(Database &db, const std::function<bool(const QString &)> &nameOrTextMatches)
{
    return idsWhere(db.query("SELECT id, file || char(10) || text FROM pages"), nameOrTextMatches);
}

void storePage(Database &db, PassageBatch &passages, const ParsedPage &page, AnalyzedText text)
{
    const PageHead &head = page.head;
    const QString day = page.day.toString(Qt::ISODate);
    if (db.texts("SELECT day FROM pages WHERE id = ?", head.id).value(0, day) != day) // all its passages are redated
        passages.withdraw(db, wikiSource, head.id);
    const qint64 id = db.insert("INSERT OR REPLACE INTO pages VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                                head.id, head.file, head.stamp, head.hash, head.time, head.title,
                                head.aliases.join('\n'), head.tags.join('\n'), page.text, nullIfEmpty(day));
    db.run("DELETE FROM page_links WHERE page_id = ?", id);
    for (const Outline::Link &link : page.outline.links) {
        if (!link.target.isEmpty())
            db.run("INSERT OR IGNORE INTO page_links VALUES (?, ?, ?)", id, link.target,
                   PageNames::nameIn(link.target));
    }
    passages.revise(
        db,
        {.source = wikiSource,
         .recordId = id,
         .conversationId = id,
         .partition = partitionOf(ensureScopeId(db, sharedScope), page.visibility()),
         .time = day.isEmpty() ? head.time : static_cast<double>(QDateTime(page.day, QTime(12, 0)).toSecsSinceEpoch())},
        std::move(text));
}

void restampPage(Database &db, qint64 id, qint64 stamp)
{
    db.run("UPDATE pages SET stamp = ? WHERE id = ?", stamp, id);
}

void removePage(Database &db, PassageBatch &passages, qint64 id)
{
    passages.withdraw(db, wikiSource, id);
    db.run("DELETE FROM page_links WHERE page_id = ?", id);
    db.run("DELETE FROM pages WHERE id = ?", id);
}

std::vector<PageHead> pagesLinkingTo(Database &db, const QStringList &names)
{
    std::vector<qint64> ids;
    for (const QString &name : names)
        std::ranges::copy(db.integers("SELECT page_id FROM page_links WHERE name = ?", name), std::back_inserter(ids));
    return readAll(db.query(selectHeads + "WHERE id IN (SELECT value FROM json_each(?)) ORDER BY title", idList(ids)),
                   readHead);
}

std::vector<std::pair<int, int>> linkedPairs(Database &db, const PageNames &names)
{
    const std::vector<PageHead> &pages = names.pages();
    QHash<qint64, int> places;
    for (const PageHead &page : pages)
        places.insert(page.id, static_cast<int>(&page - pages.data()));
    std::set<std::pair<int, int>> pairs;
    for (Rows rows = db.query("SELECT page_id, target FROM page_links"); rows.next();) {
        const int from = places.value(rows.integer(0), -1);
        const PageHead *to = from < 0 ? nullptr : names.resolve(pages[static_cast<size_t>(from)].file, rows.text(1));
        if (const int place = to ? places[to->id] : from; place != from)
            pairs.emplace(std::min(from, place), std::max(from, place));
    }
    return {pairs.begin(), pairs.end()};
}

} // namespace mos
