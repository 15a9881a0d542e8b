#include "automation/upkeep/neighbours.h"

#include "layers/facts/records/fact_reader.h"
#include "memory/projects.h"
#include "search/passage_table.h"
#include "search/vector_table.h"

#include <set>

namespace mos {

namespace {

constexpr std::ptrdiff_t maxOnEachSide = 16; // of a fact, among those that share a term

std::string jointTerm(std::vector<std::string> terms)
{
    std::ranges::sort(terms);
    std::string joint;
    for (const std::string &term : terms)
        joint.append(" ").append(term);
    return joint;
}

} // namespace

FactNeighbours::FactNeighbours(Database &db, qint64 scopeId)
    : m_db(db), m_spaceId(currentSpace(db).value_or(VectorSpace()).id)
{
    const std::vector<qint64> ids =
        db.integers("SELECT id FROM facts WHERE state = 'current' AND scope_id = ? ORDER BY id", scopeId);
    m_members.reserve(ids.size());
    for (const qint64 id : ids) { // one by one, so that they are not all held twice
        Fact fact = findFact(db, id).value_or(Fact());
        DuplicateSignature wording(fact.content);
        for (const std::string &term : wording.terms())
            m_places[term].push_back(m_members.size());
        m_places[jointTerm(wording.terms())].push_back(m_members.size());
        m_members.push_back({std::move(fact), std::move(wording)});
    }
}

std::vector<size_t> FactNeighbours::near(size_t place, size_t rarest) const
{
    const std::vector<std::string> &terms = m_members[place].wording.terms();
    std::vector<const std::vector<size_t> *> lists;
    for (const std::string &term : terms) {
        if (const std::vector<size_t> &list = m_places.at(term); list.size() > 1)
            lists.push_back(&list);
    }
    std::ranges::stable_sort(lists, {}, [](const auto *list) { return list->size(); });
    lists.resize(std::min(lists.size(), rarest));
    lists.push_back(&m_places.at(jointTerm(terms)));

    std::set<size_t> places;
    for (const std::vector<size_t> *list : lists) {
        const auto own = std::ranges::lower_bound(*list, place);
        places.insert(own - std::min(own - list->begin(), maxOnEachSide),
                      own + std::min(list->end() - own, maxOnEachSide + 1));
    }
    // Two projects may differ, or agree by chance.
    std::erase_if(places, [&](size_t other) {
        return other == place || !isSameProject(m_members[other].fact.project, m_members[place].fact.project);
    });
    return {places.begin(), places.end()};
}

std::optional<Quantised> FactNeighbours::vectorOf(size_t place) const
{
    const std::vector<Passage> passages =
        m_spaceId == 0 ? std::vector<Passage>() : passagesOf(m_db, factSource, m_members[place].fact.id);
    const auto stored = passages.size() == 1 ? findVector(m_db, m_spaceId, passages.front().id) : std::nullopt;
    return stored ? std::optional(stored->vector) : std::nullopt;
}

double FactNeighbours::cosine(size_t first, size_t second) const
{
    if (const auto a = vectorOf(first), b = vectorOf(second); a && b)
        return a->cosine(b->restored());
    return m_members[first].wording.cosine(m_members[second].wording);
}

} // namespace mos
