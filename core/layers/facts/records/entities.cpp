#include "layers/facts/records/entities.h"

#include "layers/facts/records/entity_names.h"
#include "store/history.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace mos {
namespace {

const std::string selectNames = "SELECT id, scope_id, entity_id, name FROM entity_names ";

EntityName readName(const Rows &row)
{
    return {row.integer(0), row.integer(1), row.integer(2), row.text(3)};
}

std::optional<EntityName> nameWithKey(Database &db, qint64 scopeId, const QString &key)
{
    return readFirst(db.query(selectNames + "WHERE key = ? AND scope_id = ?", key, scopeId), readName);
}

// The entities of which `name` is the long or the short form: by its initials, or by a first name.
std::vector<qint64> formsOf(Database &db, qint64 scopeId, const QString &name, bool byFirstName)
{
    const QString key = entityKey(name);
    const QString shortKey = shortKeyOf(name);
    std::vector<qint64> ids = db.integers("SELECT DISTINCT entity_id FROM entity_names WHERE short_key = ? AND "
                                          "scope_id = ? AND (instr(key, short_key) = 1) = ?",
                                          key, scopeId, byFirstName);
    // "ORS" can be short for only one of Order Routing Service and Open Radio Society.
    if (ids.empty() && !shortKey.isEmpty() && key.startsWith(shortKey) == byFirstName) {
        ids = db.integers("SELECT entity_id FROM entity_names WHERE key = ?1 AND scope_id = ?2 AND (?3 OR NOT EXISTS "
                          "(SELECT 1 FROM entity_names WHERE short_key = ?1 AND scope_id = ?2))",
                          shortKey, scopeId, byFirstName);
    }
    return ids;
}

// Many people share a first name, so that alone makes no relative.
std::vector<qint64> relativesOf(Database &db, qint64 scopeId, const QString &name)
{
    const std::string synonyms =
        QJsonDocument(QJsonArray::fromStringList(synonymKeys(entityKey(name)))).toJson().toStdString();
    const std::vector<qint64> ids = db.integers(
        "SELECT entity_id FROM entity_names WHERE key IN (SELECT value FROM json_each(?)) AND scope_id = ? LIMIT 1",
        synonyms, scopeId);
    return ids.empty() ? formsOf(db, scopeId, name, false) : ids;
}

std::vector<EntityName> namesakesOf(Database &db, const EntityName &name)
{
    std::vector<EntityName> namesakes;
    for (const qint64 id : formsOf(db, name.scopeId, name.name, true)) {
        if (const auto other = id == name.entityId ? std::nullopt : findName(db, id))
            namesakes.push_back(*other);
    }
    return namesakes;
}

EntityName insertName(Database &db, qint64 scopeId, const QString &name, qint64 entityId)
{
    const qint64 id =
        db.insert("INSERT INTO entity_names (scope_id, entity_id, key, short_key, name) VALUES (?, ?, ?, ?, ?)",
                  scopeId, entityId, entityKey(name), nullIfEmpty(shortKeyOf(name)), name);
    if (entityId == 0)
        moveName(db, id, id);
    return {id, scopeId, entityId == 0 ? id : entityId, name};
}

} // namespace

EntityName ensureName(Database &db, qint64 scopeId, const QString &name)
{
    if (const auto known = nameWithKey(db, scopeId, entityKey(name)))
        return *known;
    const std::vector<qint64> relatives = relativesOf(db, scopeId, name);
    return insertName(db, scopeId, name, relatives.size() == 1 ? relatives.front() : 0);
}

void addAlias(Database &db, qint64 scopeId, const QString &name, const QString &alias)
{
    const auto known = nameWithKey(db, scopeId, entityKey(alias));
    if (known && !nameWithKey(db, scopeId, entityKey(name)))
        insertName(db, scopeId, name, known->entityId);
    const qint64 entityId = ensureName(db, scopeId, name).entityId;
    if (!entityKey(alias).isEmpty() && !nameWithKey(db, scopeId, entityKey(alias)))
        insertName(db, scopeId, alias, entityId);
}

QStringList entitiesIn(Database &db, qint64 scopeId, const QString &content)
{
    NamesFound found = findNames(content);
    for (const auto &[name, alias] : found.aliases)
        addAlias(db, scopeId, name, alias);
    for (const QString &word : found.otherWords) {
        if (const auto known = nameWithKey(db, scopeId, entityKey(word)))
            found.names << known->name;
    }
    return found.names;
}

std::vector<qint64> entityIdsNamed(Database &db, const std::vector<qint64> &scopeIds, const QString &name)
{
    std::vector<qint64> ids;
    for (const qint64 scopeId : scopeIds) {
        if (const auto known = nameWithKey(db, scopeId, entityKey(name)))
            ids.push_back(known->entityId);
        else
            std::ranges::copy(relativesOf(db, scopeId, name), std::back_inserter(ids));
    }
    return ids;
}

std::optional<EntityName> findName(Database &db, qint64 id)
{
    return readFirst(db.query(selectNames + "WHERE id = ?", id), readName);
}

std::vector<EntityName> namesOfEntity(Database &db, qint64 entityId)
{
    return readAll(db.query(selectNames + "WHERE entity_id = ? ORDER BY id != entity_id, id", entityId), readName);
}

void moveName(Database &db, qint64 nameId, qint64 entityId)
{
    db.run("UPDATE entity_names SET entity_id = ? WHERE id = ?", entityId, nameId);
}

std::vector<Entity> listEntities(Database &db, const std::vector<qint64> &scopeIds, const QString &typed, int limit,
                                 const std::vector<qint64> &alsoIds)
{
    return readAll(
        db.query(
            "SELECT entity_id, n.scope_id, count(DISTINCT f.id) AS facts FROM entity_names n "
            "LEFT JOIN fact_entities ON name_id = n.id LEFT JOIN facts f ON f.id = fact_id AND f.state = 'current' "
            "WHERE n.scope_id IN (SELECT value FROM json_each(?)) GROUP BY entity_id "
            "HAVING facts > 0 AND (max(instr(key, ?)) OR entity_id IN (SELECT value FROM json_each(?))) ORDER BY facts "
            "DESC, entity_id LIMIT ?",
            idList(scopeIds), entityKey(typed).toStdString(), idList(alsoIds), limit),
        [&](const Rows &row) {
            Entity entity{row.integer(0), row.integer(1), namesOfEntity(db, row.integer(0)), row.integer(2)};
            entity.namesakes = namesakesOf(db, entity.names.front());
            return entity;
        });
}

std::vector<qint64> nameIdsWhere(Database &db, const std::vector<qint64> &scopeIds,
                                 const std::function<bool(const QString &)> &matches)
{
    return idsWhere(db.query("SELECT id, name FROM entity_names WHERE scope_id IN (SELECT value FROM json_each(?))",
                             idList(scopeIds)),
                    matches);
}

void eraseName(Database &db, qint64 nameId)
{
    db.run("DELETE FROM fact_entities WHERE name_id = ?", nameId);
    db.run("DELETE FROM entity_names WHERE id = ?", nameId);
    db.run("UPDATE entity_names SET entity_id = (SELECT min(id) FROM entity_names WHERE entity_id = ?1) WHERE "
           "entity_id = ?1",
           nameId);
    eraseHistoryOf(db, RecordKind::EntityName, nameId);
}

void eraseNameIfUnused(Database &db, qint64 scopeId, const QString &text)
{
    const auto name = nameWithKey(db, scopeId, entityKey(text));
    if (!name || db.integer("SELECT 1 FROM fact_entities WHERE name_id = ?", name->id))
        return;
    const bool entityIsUsed =
        db.integer("SELECT 1 FROM entity_names JOIN fact_entities ON name_id = id WHERE entity_id = ?", name->entityId)
            .has_value();
    for (const EntityName &unused : entityIsUsed ? std::vector{*name} : namesOfEntity(db, name->entityId))
        eraseName(db, unused.id);
}

} // namespace mos
