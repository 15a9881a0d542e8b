#pragma once

#include "layers/facts/records/fact.h"
#include "store/database.h"

namespace mos {

// The facts that one search has read. Its stages come to the same few by many ways, and each statement is dear.
class FactCache
{
public:
    FactCache(Database &db, std::vector<qint64> scopeIds) : m_db(db), m_scopeIds(std::move(scopeIds)) {}

    // Reads those that it lacks, in one statement. Returns all that there are.
    std::vector<Fact> load(const std::vector<qint64> &ids);
    const std::optional<Fact> &find(qint64 id);
    std::optional<Fact> findInScope(qint64 id);
    qint64 laterRivalId(const Fact &fact);

private:
    Database &m_db;
    std::vector<qint64> m_scopeIds;
    std::unordered_map<qint64, std::optional<Fact>> m_facts{{0, std::nullopt}};
    std::unordered_map<qint64, qint64> m_laterRivals;
    std::optional<std::vector<qint64>> m_rivalIds; // that some fact in doubt names; few have any rival
};

} // namespace mos
