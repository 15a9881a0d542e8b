#pragma once

#include "layers/facts/records/assertion.h"
#include "layers/facts/records/intake.h"

namespace mos {

// The stored facts on which a new one bears.
struct Rivals
{
    struct Rival
    {
        Fact fact;
        Claim::Relation relation;
        bool isUnlikely = false; // worth asking about, but no reason to doubt it meanwhile
    };

    // The draft's scope id must be set.
    static Rivals of(Database &db, const FactDraft &draft);

    [[nodiscard]] bool anyIs(Claim::Relation relation) const;

    std::vector<Rival> all;
    std::vector<Fact> same;    // that make the same claim
    std::vector<Fact> related; // in any state, by their words
};

// In a group chat "I" is several people.
bool isSameSpeaker(const Fact &first, const Fact &second, const Claim &claimOfFirst);

bool comesAfter(Database &db, const FactDraft &draft, const Fact &other);

} // namespace mos
