#include "recall/fact_cache.h"

#include "layers/facts/records/fact_keys.h"
#include "layers/facts/records/fact_reader.h"

namespace mos {
namespace {

// A read that fails leaves no entry behind.
template <typename Map, typename Read>
const typename Map::mapped_type &keptOr(Map &kept, const typename Map::key_type &key, const Read &read)
{
    const auto found = kept.find(key);
    return (found != kept.end() ? found : kept.emplace(key, read()).first)->second;
}

template <typename Map>
std::vector<qint64> lackingIn(const Map &kept, std::vector<qint64> ids)
{
    std::erase_if(ids, [&](qint64 id) { return id == 0 || kept.contains(id); });
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

} // namespace

FactCache::FactCache(Database &db, std::vector<qint64> scopeIds, Kept &kept)
    : m_db(db), m_scopeIds(std::move(scopeIds)), m_records(kept.records), m_readings(kept.readings)
{}

void FactCache::prefetch(const std::vector<qint64> &ids)
{
    for (Fact &fact : findFacts(m_db, lackingIn(m_records.facts, ids))) {
        const qint64 id = fact.id;
        m_records.facts.emplace(id, std::move(fact));
    }
}

void FactCache::prefetchMessages(const std::vector<qint64> &messageIds)
{
    const std::vector<qint64> lacking = lackingIn(m_records.messages, messageIds);
    if (lacking.empty())
        return;
    std::unordered_map<qint64, Learned> read;
    for (const qint64 id : lacking)
        read.try_emplace(id);
    for (Rows rows = m_db.query("SELECT message_id, fact_id, quote, time FROM json_each(?) wanted CROSS JOIN "
                                "fact_sources ON message_id = wanted.value",
                                idList(lacking));
         rows.next();)
        read[rows.integer(0)].quotes.push_back({rows.integer(1), rows.text(2), rows.real(3)});
    for (const qint64 id : m_db.integers("SELECT message_id FROM json_each(?) wanted CROSS JOIN borrowed_words "
                                         "ON message_id = wanted.value",
                                         idList(lacking)))
        read[id].hasBorrowedWords = true;
    m_records.messages.merge(read);
}

const std::optional<Fact> &FactCache::find(qint64 id)
{
    return keptOr(m_records.facts, id, [&] { return findFact(m_db, id); });
}

const Fact *FactCache::findInScope(qint64 id)
{
    const std::optional<Fact> &fact = find(id);
    return fact && std::ranges::count(m_scopeIds, fact->scopeId) > 0 ? &*fact : nullptr;
}

const std::vector<qint64> &FactCache::predecessorIds(qint64 id)
{
    return keptOr(m_records.predecessors, id, [&] { return mos::predecessorIds(m_db, id); });
}

qint64 FactCache::laterRivalId(const Fact &fact)
{
    const auto isNamed = [&] {
        return m_db.integer("SELECT 1 FROM facts INDEXED BY facts_in_doubt WHERE doubt IS NOT NULL AND rival_id = ?",
                            fact.id);
    };
    return keptOr(m_records.laterRivals, fact.id,
                  [&] { return fact.doubt == Doubt::Conflict || isNamed() ? mos::laterRivalId(m_db, fact) : 0; });
}

const FactCache::Learned &FactCache::learnedFrom(qint64 messageId)
{
    if (!m_records.messages.contains(messageId))
        prefetchMessages({messageId});
    return m_records.messages[messageId];
}

std::vector<qint64> FactCache::revisionsWithKeys(const std::vector<qint64> &keys, size_t limit)
{
    KeyMatches matches;
    for (const qint64 scopeId : m_scopeIds) {
        const auto hasAny = [&] {
            return m_db.integer("SELECT 1 FROM fact_keys WHERE scope_id = ? AND revision = 1", scopeId).has_value();
        };
        for (size_t next = 0; next < keys.size() && keptOr(m_records.hasRevisions, scopeId, hasAny); ++next) {
            matches.add(keptOr(m_records.revisionsByKey, (scopeId << 32) | static_cast<quint32>(keys[next]),
                               [&] { return factIdsWithKey(m_db, scopeId, keys[next], true); }));
        }
    }
    return matches.best(limit);
}

const Assertion &FactCache::assertionOf(const QString &content)
{
    return m_readings.assertions.try_emplace(content, content).first->second;
}

const ContentTerms &FactCache::termsOf(const QString &content)
{
    return m_readings.terms.try_emplace(content, content).first->second;
}

} // namespace mos
