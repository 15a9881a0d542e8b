#pragma once

#include "layers/facts/records/fact_reader.h"

namespace mos {

// What an agent can ask about entities. The filter gives the scopes, the category and the limit.

struct ScoredFact
{
    Fact fact;
    double score = 0;
};

// The facts that have every one of the entities, by any of its names. A word that is no entity is looked for in the
// text.
std::vector<ScoredFact> factsAbout(Database &db, const FactFilter &filter, const QStringList &entities);
// The facts about an entity, then those about the entities that these mention.
std::vector<ScoredFact> factsAround(Database &db, const FactFilter &filter, const QString &entity);

struct Contradiction
{
    Fact first;
    Fact second;
    QStringList sharedEntities;
    double entityOverlap = 0;
    double similarity = 0;
    double score = 0;
};

// The conflicts that wait for review, then recent facts that are alike but for a value or a "not". Changes nothing.
std::vector<Contradiction> findContradictions(Database &db, const FactFilter &filter);

} // namespace mos
