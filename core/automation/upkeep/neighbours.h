#pragma once

#include "automation/upkeep/duplicate_signature.h"
#include "layers/facts/records/fact.h"
#include "search/quantised.h"
#include "store/database.h"

#include <unordered_map>

namespace mos {

// One scope's current facts, indexed by their words, so that each is compared with a few others and not with all.
class FactNeighbours
{
public:
    struct Member
    {
        Fact fact;
        DuplicateSignature wording;
    };

    FactNeighbours(Database &db, qint64 scopeId);

    // Oldest first.
    [[nodiscard]] const std::vector<Member> &members() const { return m_members; }
    // The places of some that have the same terms, or one of its `rarest` terms that any other has.
    [[nodiscard]] std::vector<size_t> near(size_t place, size_t rarest) const;
    // The cosine of their vectors if both have one, and otherwise of their terms.
    [[nodiscard]] double cosine(size_t first, size_t second) const;

private:
    [[nodiscard]] std::optional<Quantised> vectorOf(size_t place) const;

    Database &m_db;
    qint64 m_spaceId;
    std::vector<Member> m_members;
    std::unordered_map<std::string, std::vector<size_t>> m_places; // by term, and by all of a fact's terms together
};

} // namespace mos
