#include "layers/fabric/records/entry_queries.h"

#include "layers/fabric/records/entry_table.h"
#include "text/unicode.h"

namespace mos {
namespace {

constexpr qsizetype maxLines = 3;
constexpr qsizetype maxLineLength = 240;
constexpr size_t maxChain = 50;
const std::string inScopes = "+scope_id IN (SELECT value FROM json_each(?)) ";

const std::string isWaiting = "EXISTS (SELECT 1 FROM hand_offs WHERE entry_id = e.id AND NOT addressed)";

bool isOlder(const FabricEntry &a, const FabricEntry &b)
{
    return std::pair(a.time, a.id) < std::pair(b.time, b.id);
}

// The entry in this row of selectEntries, if it holds the text.
std::optional<FabricEntry> ifItHolds(const Rows &row, const QString &text)
{
    // Most rows are ruled out before their JSON is parsed.
    const bool readsAsStored =
        !text.contains('"') && !text.contains('\\') && !text.contains(':') && !text.contains(',');
    if (readsAsStored && !row.text(5).contains(text, Qt::CaseInsensitive) &&
        !row.text(7).contains(text, Qt::CaseInsensitive))
        return std::nullopt;
    FabricEntry entry = readEntry(row);
    return entry.wholeText().contains(text, Qt::CaseInsensitive) ? std::optional(std::move(entry)) : std::nullopt;
}

QStringList linesHolding(const QString &whole, const QString &text)
{
    QStringList lines;
    for (const QString &line : whole.split('\n')) {
        const qsizetype at = line.indexOf(text, 0, Qt::CaseInsensitive);
        const qsizetype start = line.size() > maxLineLength ? std::max<qsizetype>(at - (maxLineLength / 3), 0) : 0;
        if (at >= 0 && lines.size() < maxLines)
            lines << safeLeft(safeRight(line, line.size() - start), maxLineLength).trimmed().toString();
    }
    return lines;
}

} // namespace

std::vector<FabricEntry> recentEntries(Database &db, const std::vector<qint64> &scopeIds, int limit,
                                       const std::function<bool(const QString &)> &accepts)
{
    // Agent by agent, or one that writes much would have to be read past.
    std::vector<std::pair<double, qint64>> newest;
    for (const qint64 scopeId : scopeIds) {
        const QStringList agents = db.texts(
            "WITH RECURSIVE each(name) AS (SELECT min(agent) FROM entries WHERE scope_id = ?1 AND cold = 0 UNION ALL "
            "SELECT (SELECT min(agent) FROM entries WHERE scope_id = ?1 AND cold = 0 AND agent > name) FROM each WHERE "
            "name NOT NULL) "
            "SELECT name FROM each WHERE name NOT NULL",
            scopeId);
        for (const QString &agent : agents) {
            for (Rows rows = db.query("SELECT time, id FROM entries WHERE scope_id = ? AND cold = 0 AND agent = ? AND "
                                      "problem IS NULL ORDER BY time DESC, id DESC LIMIT ?",
                                      scopeId, agent, accepts(agent) ? limit : 0);
                 rows.next();)
                newest.emplace_back(rows.real(0), rows.integer(1));
        }
    }
    std::ranges::sort(newest, std::greater());
    newest.resize(std::min(newest.size(), static_cast<size_t>(limit)));
    std::vector<FabricEntry> entries(newest.size());
    std::ranges::transform(newest, entries.begin(),
                           [&](const auto &each) { return findEntryHead(db, each.second).value_or(FabricEntry()); });
    return entries;
}

std::vector<EntryMatch> entriesHolding(Database &db, const std::vector<qint64> &scopeIds, const QString &text,
                                       int limit)
{
    std::vector<EntryMatch> matches;
    const std::string sql = selectEntries + "WHERE " + inScopes + "ORDER BY time DESC, id DESC";
    for (Rows rows = db.query(sql, idList(scopeIds)); std::ssize(matches) < limit && rows.next();) {
        if (const auto entry = ifItHolds(rows, text))
            matches.push_back({*entry, linesHolding(entry->wholeText(), text)});
    }
    return matches;
}

void forEachEntry(Database &db, const std::vector<qint64> &scopeIds, const std::function<void(FabricEntry)> &visit)
{
    const std::string sql = selectEntries + "WHERE " + inScopes + "ORDER BY time, id";
    for (Rows rows = db.query(sql, idList(scopeIds)); rows.next();)
        visit(readEntry(rows));
}

std::vector<FabricEntry> entriesWithProblem(Database &db, const std::vector<qint64> &scopeIds)
{
    return readAll(
        db.query(selectEntryHeads + "INDEXED BY entries_with_problem WHERE problem IS NOT NULL AND " + inScopes,
                 idList(scopeIds)),
        readEntry);
}

std::vector<FabricEntry> answersTo(Database &db, const std::vector<qint64> &scopeIds, const QString &ref)
{
    return readAll(
        db.query(selectEntryHeads + "WHERE (review_of = ?1 OR revises = ?1) AND " + inScopes, ref, idList(scopeIds)),
        readEntry);
}

std::vector<FabricEntry> chainOf(Database &db, const std::vector<qint64> &scopeIds, const FabricEntry &entry)
{
    std::vector<FabricEntry> chain = {entry};
    for (size_t next = 0; next < chain.size(); ++next) {
        std::vector<FabricEntry> joined = answersTo(db, scopeIds, chain[next].ref());
        for (const QString &link : {field::reviewOf, field::revises})
            std::ranges::move(entriesNamed(db, scopeIds, chain[next].value(link)), std::back_inserter(joined));
        for (FabricEntry &other : joined) {
            if (chain.size() < maxChain && std::ranges::count(chain, other.id, &FabricEntry::id) == 0)
                chain.push_back(std::move(other));
        }
    }
    std::ranges::sort(chain, isOlder);
    return chain;
}

std::vector<FabricEntry> entriesAfter(Database &db, const EntryFilter &filter, EntryKey after, int limit)
{
    std::vector<FabricEntry> entries;
    const std::string sql = selectEntries +
                            "WHERE (time, id) < (?, ?) AND ? IN ('', type) AND ? IN ('', agent) "
                            "AND ? IN ('', project) AND ? IN ('', status) AND (NOT ? OR " +
                            isWaiting + ") ORDER BY time DESC, id DESC";
    for (Rows rows = db.query(sql, after.time, after.id, filter.type, filter.agent, filter.project, filter.status,
                              filter.onlyWaiting);
         std::ssize(entries) < limit && rows.next();) {
        if (auto entry = filter.text.isEmpty() ? readEntry(rows) : ifItHolds(rows, filter.text))
            entries.emplace_back(std::move(*entry)).body.clear();
    }
    return entries;
}

EntryFacets entryFacets(Database &db)
{
    const auto valuesOf = [&](const std::string &column) {
        return db.texts("SELECT DISTINCT " + column +
                        " AS value FROM entries WHERE value != '' ORDER BY value COLLATE NOCASE LIMIT 300");
    };
    return {valuesOf("type"),
            valuesOf("agent"),
            valuesOf("project"),
            valuesOf("status"),
            db.integer("SELECT count(DISTINCT entry_id) FROM hand_offs WHERE NOT addressed").value_or(0),
            countEntries(db)};
}

} // namespace mos
