#pragma once

#include "layers/wiki/records/page_names.h"
#include "search/passage_table.h"

namespace mos {

// In the order of their files.
std::vector<PageHead> pageHeads(Database &db);
std::optional<PageHead> findPage(Database &db, qint64 id);
std::optional<PageHead> findPage(Database &db, const QString &file);
std::vector<PageHead> pagesWithHash(Database &db, qint64 hash);
QString pageText(Database &db, qint64 id);
// Those that give themselves one of these days, latest first.
std::vector<qint64> pageIdsOfDays(Database &db, QDate first, QDate last, int limit);
qint64 countPages(Database &db);
std::vector<qint64> pageIdsWhere(Database &db, const std::function<bool(const QString &)> &nameOrTextMatches);

// In place of the row with the page's id, if it has one. A passage that reads the same stays, with its vector.
void storePage(Database &db, PassageBatch &passages, const ParsedPage &page, AnalyzedText text);
void restampPage(Database &db, qint64 id, qint64 stamp);
void removePage(Database &db, PassageBatch &passages, qint64 id);

// Those with a link that ends in one of these names.
std::vector<PageHead> pagesLinkingTo(Database &db, const QStringList &names);
// Each pair once, by their places in `names`.
std::vector<std::pair<int, int>> linkedPairs(Database &db, const PageNames &names);

} // namespace mos
