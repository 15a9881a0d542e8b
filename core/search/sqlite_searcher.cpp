#include "search/sqlite_searcher.h"

#include "search/passage_table.h"
#include "search/ranking.h"

#include <map>
#include <set>

namespace mos {
namespace {

constexpr size_t minShortlist = 150;
constexpr int maxTypedMatches = 2000; // on each partition, newest first

struct Scored
{
    qint64 id;
    double score;
};

// Both are sorted by id, and so is the sum.
std::vector<Scored> addScores(const std::vector<Scored> &scored, const std::vector<qint64> &ids, double gain)
{
    std::vector<Scored> sum;
    sum.reserve(scored.size() + ids.size());
    auto old = scored.begin();
    for (const qint64 id : ids) {
        while (old != scored.end() && old->id < id)
            sum.push_back(*old++);
        sum.push_back({id, gain + (old != scored.end() && old->id == id ? (old++)->score : 0)});
    }
    sum.insert(sum.end(), old, scored.end());
    return sum;
}

// This level answers when damage has kept the others from loading, so it passes over what cannot be read.
std::optional<Passage> readable(Database &db, qint64 id)
{
    return guardSql([&] { return findPassage(db, id); }).valueOr(std::nullopt);
}

std::vector<qint64> neighboursOf(Database &db, const Passage &passage)
{
    return db.integers("SELECT * FROM (SELECT id FROM passages WHERE source = ?1 AND thread_id = ?2 AND shelf = ?3 "
                       "AND id < ?4 ORDER BY id DESC LIMIT 2) UNION ALL "
                       "SELECT * FROM (SELECT id FROM passages WHERE source = ?1 AND thread_id = ?2 AND shelf = ?3 "
                       "AND id > ?4 ORDER BY id LIMIT 2)",
                       static_cast<int>(passage.source), passage.conversationId, passage.partition, passage.id);
}

} // namespace

qint64 SqliteSearcher::frequency(const std::string &term)
{
    return static_cast<qint64>(passagesWith(term).size());
}

LexicalResult SqliteSearcher::search(const LexicalQuery &query)
{
    TermStatistics statistics{countPassages(m_db, m_partitions), {}};
    std::map<qint64, Passage> passages;
    std::set<qint64> neighbours;
    for (const qint64 id : shortlist(query, statistics)) {
        if (auto passage = readable(m_db, id)) {
            for (const qint64 neighbour : neighboursOf(m_db, *passage))
                neighbours.insert(neighbour);
            passages.emplace(id, std::move(*passage));
        }
    }
    for (const qint64 id : neighbours) {
        if (auto passage = passages.contains(id) ? std::nullopt : readable(m_db, id))
            passages.emplace(id, std::move(*passage));
    }

    PartitionIndex index;
    for (const auto &[id, passage] : passages)
        index.add(passage, PassageTerms(passage));
    for (size_t term = 0; term < query.terms.size(); ++term) // a table that is not whole counts too few
        statistics.frequencies[term] =
            std::max<qint64>(statistics.frequencies[term], std::ssize(index.postings(query.terms[term].text))) -
            index.repeats(query.terms[term].text);
    return rankPassages({&index}, query, std::move(statistics));
}

void SqliteSearcher::matchAll(const TypedWords &typed, ConversationMatches &matches)
{
    for (const Partition partition : m_partitions) {
        for (Rows rows = m_db.query(
                 "SELECT id, source, thread_id FROM passages WHERE id IN (SELECT value FROM json_each(?))",
                 idList(orNone(guardSql([&] { return m_terms.findAll(partition, typed, maxTypedMatches); }))));
             rows.next();) {
            ConversationMatch &match = matches[conversationKey(static_cast<Source>(rows.integer(1)), rows.integer(2))];
            if (match.count++ == 0)
                match.firstPassageId = rows.integer(0);
        }
    }
}

std::vector<qint64> SqliteSearcher::orNone(const Result<std::vector<qint64>> &ids)
{
    if (!ids)
        m_reportDamage();
    return ids.valueOr({});
}

std::vector<qint64> SqliteSearcher::passagesWith(const std::string &term)
{
    std::vector<qint64> all;
    for (const Partition partition : m_partitions) {
        const std::vector<qint64> ids = orNone(guardSql([&] { return m_terms.find(partition, term); }));
        const auto added = all.insert(all.end(), ids.begin(), ids.end());
        std::inplace_merge(all.begin(), added, all.end());
    }
    return all;
}

std::vector<qint64> SqliteSearcher::shortlist(const LexicalQuery &query, TermStatistics &statistics)
{
    std::vector<qint64> references;
    for (const Source source : declaredSources()) {
        if (policyOf(source).isReference)
            references.push_back(static_cast<qint64>(source));
    }
    std::set<qint64> pages;
    for (Rows rows = m_db.query(
             "SELECT id FROM passages INDEXED BY passages_by_thread "
             "WHERE source IN (SELECT value FROM json_each(?)) AND shelf IN (SELECT value FROM json_each(?))",
             idList(references), idList(m_partitions));
         rows.next();)
        pages.insert(rows.integer(0));
    statistics.pagePassages = std::ssize(pages);

    std::vector<Scored> scored;
    for (const LexicalQuery::Term &term : query.terms) {
        std::vector<qint64> ids = passagesWith(term.text);
        for (const std::string &alternative : term.alternatives)
            std::ranges::set_union(std::exchange(ids, {}), passagesWith(alternative), std::back_inserter(ids));
        statistics.pageFrequencies.push_back(std::ranges::count_if(ids, [&](qint64 id) { return pages.contains(id); }));
        const qint64 count = statistics.frequencies.emplace_back(static_cast<qint64>(ids.size()));
        scored = addScores(scored, ids, term.weight * inverseFrequency(count, statistics.passages));
    }
    if (const PassageFilter &filter = query.filter; filter.narrows()) {
        std::erase_if(scored, [&](const Scored &each) {
            Rows row = m_db.query("SELECT source, thread_id, time FROM passages WHERE id = ?", each.id);
            return !row.next() ||
                   !filter.accepts(conversationKey(static_cast<Source>(row.integer(0)), row.integer(1)), row.real(2));
        });
    }
    const size_t kept = std::min(scored.size(), std::max(minShortlist, query.limit * 2));
    std::partial_sort(
        scored.begin(), scored.begin() + static_cast<std::ptrdiff_t>(kept), scored.end(),
        [](const Scored &a, const Scored &b) { return std::pair(a.score, a.id) > std::pair(b.score, b.id); });
    std::vector<qint64> ids(kept);
    for (size_t i = 0; i < kept; ++i)
        ids[i] = scored[i].id;
    for (const LexicalQuery::Boost &boost : query.boosts)
        ids.push_back(boost.passageId);
    return ids;
}

} // namespace mos
