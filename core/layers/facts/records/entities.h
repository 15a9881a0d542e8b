#pragma once

#include "store/database.h"

namespace mos {

// The people and things that facts are about. Facts point at names, so merging and splitting touches no fact.

struct EntityName
{
    qint64 id = 0;
    qint64 scopeId = 0;
    qint64 entityId = 0;
    QString name;
};

struct Entity
{
    qint64 id = 0;
    qint64 scopeId = 0;
    std::vector<EntityName> names;       // the one that it is shown by comes first
    qint64 facts = 0;                    // current ones
    std::vector<EntityName> namesakes{}; // that may be the same one, for the owner to merge
};

// A new name joins the entity that it is a form of, if there is just one.
EntityName ensureName(Database &db, qint64 scopeId, const QString &name);
// Makes `alias` a name of the same entity, unless it is some other entity's already.
void addAlias(Database &db, qint64 scopeId, const QString &name, const QString &alias);
// The names in a fact's content, known ones also in lower case. Aliases that it states are taken note of.
QStringList entitiesIn(Database &db, qint64 scopeId, const QString &content);

// What a name may stand for in these scopes.
std::vector<qint64> entityIdsNamed(Database &db, const std::vector<qint64> &scopeIds, const QString &name);
std::optional<EntityName> findName(Database &db, qint64 id);
std::vector<EntityName> namesOfEntity(Database &db, qint64 entityId);
void moveName(Database &db, qint64 nameId, qint64 entityId);
// Those with a name that holds `typed`, or in `alsoIds`; the ones with the most facts first.
std::vector<Entity> listEntities(Database &db, const std::vector<qint64> &scopeIds, const QString &typed, int limit,
                                 const std::vector<qint64> &alsoIds);

std::vector<qint64> nameIdsWhere(Database &db, const std::vector<qint64> &scopeIds,
                                 const std::function<bool(const QString &)> &matches);
void eraseName(Database &db, qint64 nameId);
// After forgetting: the name goes if no fact has it, and so do the other names of an entity that is left with no fact.
void eraseNameIfUnused(Database &db, qint64 scopeId, const QString &text);

} // namespace mos
