#include "recall/fact_cache.h"

#include "layers/facts/records/fact_reader.h"

namespace mos {

std::vector<Fact> FactCache::load(const std::vector<qint64> &ids)
{
    std::vector<qint64> lacking;
    std::ranges::copy_if(ids, std::back_inserter(lacking),
                         [this](qint64 id) { return m_facts.try_emplace(id).second; });
    for (Fact &fact : findFacts(m_db, lacking)) {
        std::optional<Fact> &place = m_facts[fact.id];
        place = std::move(fact);
    }
    std::vector<Fact> facts;
    for (const qint64 id : ids) {
        if (const auto &fact = m_facts[id])
            facts.push_back(*fact);
    }
    return facts;
}

const std::optional<Fact> &FactCache::find(qint64 id)
{
    const auto [known, isNew] = m_facts.try_emplace(id);
    if (isNew)
        known->second = findFact(m_db, id);
    return known->second;
}

std::optional<Fact> FactCache::findInScope(qint64 id)
{
    const std::optional<Fact> &fact = find(id);
    return fact && std::ranges::count(m_scopeIds, fact->scopeId) > 0 ? fact : std::nullopt;
}

qint64 FactCache::laterRivalId(const Fact &fact)
{
    if (!m_rivalIds)
        m_rivalIds = m_db.integers("SELECT DISTINCT rival_id FROM facts INDEXED BY facts_in_doubt WHERE doubt IS NOT "
                                   "NULL AND rival_id > 0 ORDER BY rival_id");
    if (fact.doubt != Doubt::Conflict && !std::ranges::binary_search(*m_rivalIds, fact.id))
        return 0;
    const auto [known, isNew] = m_laterRivals.try_emplace(fact.id);
    if (isNew)
        known->second = mos::laterRivalId(m_db, fact);
    return known->second;
}

} // namespace mos
