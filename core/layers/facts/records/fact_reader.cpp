#include "layers/facts/records/fact_reader.h"

#include "base/hash.h"
#include "memory/projects.h"
#include "store/history.h"
#include "text/comparable.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace mos {
namespace {

const std::string inList = " IN (SELECT value FROM json_each(?)) ";

const std::string selectFacts =
    "SELECT scope_id, state, content, category, tags, trust, retrievals, helpful, said_by, author, origin, time, "
    "updated_at, reworded_at, successor_id, doubt, rival_id, pinned, used_at, project_id, hidden, role, f.id, "
    "(SELECT label FROM projects WHERE id = project_id), (SELECT group_concat(name, char(30)) FROM (SELECT name FROM "
    "fact_entities JOIN entity_names n ON n.id = name_id WHERE fact_id = f.id ORDER BY name_id)) ";

Fact readFact(const Rows &row)
{
    return Fact{.id = row.integer(22),
                .scopeId = row.integer(0),
                .state = factStateNames.read(row.text(1)),
                .content = row.text(2),
                .category = row.text(3),
                .tags = row.text(4),
                .entities = row.text(24).split(QChar(30), Qt::SkipEmptyParts),
                .trust = row.real(5),
                .retrievals = row.integer(6),
                .helpful = row.integer(7),
                .saidBy = saidByNames.read(row.text(8)),
                .author = row.text(9),
                .origin = originNames.read(row.text(10)),
                .time = row.real(11),
                .updatedAt = row.real(12),
                .rewordedAt = row.real(13),
                .successorId = row.integer(14),
                .doubt = doubtNames.read(row.text(15)),
                .rivalId = row.integer(16),
                .pinned = row.integer(17) != 0,
                .usedAt = row.real(18),
                .project = row.text(23),
                .projectId = row.integer(19),
                .hidden = row.integer(20) != 0,
                .role = factRoleNames.read(row.text(21))};
}

// 0 if an agent's tool has said it too, whose place among the messages is not known.
qint64 lastSourceId(Database &db, qint64 factId)
{
    return db.integer("SELECT iif(min(message_id) = 0, 0, max(message_id)) FROM fact_sources WHERE fact_id = ?", factId)
        .value_or(0);
}

} // namespace

qint64 contentKeyOf(const QString &content)
{
    QString text = comparableText(content);
    while (text.endsWith('.') || text.endsWith('!') || text.endsWith(u'。'))
        text.chop(1);
    return stableHash(text);
}

std::optional<Fact> findFact(Database &db, qint64 id)
{
    static const std::string sql = selectFacts + "FROM facts f WHERE f.id = ?";
    return readFirst(db.query(sql, id), readFact);
}

std::optional<Fact> findFact(Database &db, const std::vector<qint64> &scopeIds, qint64 id)
{
    auto fact = findFact(db, id);
    return fact && std::ranges::count(scopeIds, fact->scopeId) > 0 ? fact : std::nullopt;
}

std::vector<Fact> findFacts(Database &db, const std::vector<qint64> &ids)
{
    static const std::string sql = selectFacts + "FROM json_each(?) wanted CROSS JOIN facts f ON f.id = wanted.value";
    return ids.empty() ? std::vector<Fact>() : readAll(db.query(sql, idList(ids)), readFact);
}

qint64 countCurrentFacts(Database &db)
{
    return db.integer("SELECT count(*) FROM facts WHERE state = 'current'").value_or(0);
}

std::vector<qint64> scopeIdsWithFacts(Database &db)
{
    return db.integers("SELECT DISTINCT scope_id FROM facts");
}

std::vector<FactSource> sourcesOf(Database &db, qint64 factId)
{
    return readAll(
        db.query("SELECT message_id, session, time, quote FROM fact_sources WHERE fact_id = ? ORDER BY time", factId),
        [](const Rows &row) { return FactSource{row.integer(0), row.text(1), row.real(2), row.text(3)}; });
}

double lastSaid(Database &db, const Fact &fact)
{
    Rows row = db.query("SELECT max(time) FROM fact_sources WHERE fact_id = ?", fact.id);
    return std::max({fact.time, fact.rewordedAt, row.next() ? row.real(0) : 0});
}

bool comesAfter(Database &db, double time, qint64 messageId, const Fact &fact)
{
    const qint64 theirs = messageId == 0 || fact.rewordedAt > 0 ? 0 : lastSourceId(db, fact.id);
    if (theirs != 0 && theirs != messageId &&
        db.integer("SELECT 1 FROM messages WHERE id = ? AND timely", std::max(messageId, theirs)))
        return messageId > theirs;
    return lastSaid(db, fact) <= time;
}

bool hasSourceIn(Database &db, qint64 factId, const QString &session)
{
    return db.integer("SELECT 1 FROM fact_sources WHERE session = ? AND fact_id = ?", session, factId).has_value();
}

std::vector<qint64> factIdsFromMessage(Database &db, qint64 messageId)
{
    return db.integers("SELECT fact_id FROM fact_sources WHERE message_id = ?", messageId);
}

std::vector<qint64> factIdsFromSession(Database &db, const std::vector<qint64> &scopeIds, const QString &session)
{
    return db.integers(
        "SELECT DISTINCT id FROM fact_sources CROSS JOIN facts ON id = fact_id WHERE session = ? AND scope_id" + inList,
        session, idList(scopeIds));
}

std::vector<qint64> predecessorIds(Database &db, qint64 factId)
{
    return db.integers("SELECT id FROM facts INDEXED BY facts_by_successor WHERE successor_id = ? AND successor_id != "
                       "0 AND state = 'superseded'",
                       factId);
}

qint64 laterRivalId(Database &db, const Fact &fact)
{
    // Left to itself, SQLite walks every current fact by the index on the state.
    for (Rows rows = db.query(
             "SELECT id, time, (SELECT min(message_id) FROM fact_sources WHERE fact_id = id) FROM facts NOT INDEXED "
             "WHERE "
             "id IN (SELECT id FROM facts INDEXED BY facts_in_doubt WHERE rival_id = ? AND doubt IS NOT NULL AND doubt "
             "= "
             "'conflict' UNION SELECT ?) AND state = 'current' AND said_by = 'user' ORDER BY scope_id, trust, id",
             fact.id, fact.doubt == Doubt::Conflict ? fact.rivalId : 0);
         rows.next();) {
        // Of two that were said in one breath, the second.
        if (comesAfter(db, rows.real(1), rows.integer(2), fact) &&
            (rows.integer(0) > fact.id || rows.real(1) != lastSaid(db, fact)))
            return rows.integer(0);
    }
    return 0;
}

std::vector<qint64> mergedIds(Database &db, qint64 factId)
{
    return db.integers("SELECT id FROM facts INDEXED BY facts_by_successor WHERE successor_id = ? AND successor_id != "
                       "0 AND state = 'merged'",
                       factId);
}

Fact keeperOf(Database &db, Fact fact)
{
    constexpr int maxChain = 20;
    for (int step = 0; step < maxChain && fact.state == FactState::Merged; ++step)
        fact = findFact(db, fact.successorId).value_or(fact);
    return fact;
}

QStringList earlierContents(Database &db, qint64 factId)
{
    return db.texts("SELECT before ->> 'content' AS content FROM change_steps JOIN changes ON id = change_id WHERE "
                    "record_kind = 'fact' AND record_id = ? AND NOT undone AND content IS NOT NULL",
                    factId);
}

QStringList earlierEntities(Database &db, qint64 factId)
{
    return db.texts("SELECT atom FROM change_steps, json_tree(json_array(before -> 'entities', after -> 'entities')) "
                    "WHERE record_kind = 'fact' AND record_id = ? AND type = 'text'",
                    factId);
}

bool wasSupersessionUndone(Database &db, qint64 factId, qint64 successorId)
{
    return db
        .integer("SELECT 1 FROM change_steps JOIN changes ON id = change_id WHERE record_kind = 'fact' AND record_id = "
                 "? AND undone AND after ->> 'successor' = ?",
                 factId, successorId)
        .has_value();
}

std::vector<Fact> factsWithContent(Database &db, qint64 scopeId, const QString &content)
{
    return findFacts(
        db,
        db.integers(
            "SELECT id FROM facts WHERE content_key = ?1 AND scope_id = ?2 UNION "
            "SELECT id FROM facts WHERE first_key = ?1 AND first_key != content_key AND scope_id = ?2 ORDER BY 1 DESC",
            contentKeyOf(content), scopeId));
}

std::vector<Fact> factsNear(Database &db, const std::vector<qint64> &scopeIds, const Claim &claim, int limit)
{
    std::set<qint64> ids;
    for (const qint64 scopeId : scopeIds) {
        const auto add = [&](const char *where, auto... values) {
            std::string sql = "SELECT id FROM facts INDEXED BY ";
            sql.append(where).append(" AND scope_id = ? AND state IN ('current', 'held') ORDER BY id DESC LIMIT ?");
            for (const qint64 id : db.integers(sql, values..., scopeId, limit))
                ids.insert(id);
        };
        add("facts_by_claim WHERE value_key = ? AND topic_key = ?", claim.valueKey(), claim.topicKey());
        if (const auto ended = claim.endedKey())
            add("facts_by_claim WHERE value_key = ?", *ended);
        if (claim.mayExclude())
            add("facts_by_topic WHERE topic_key = ?", claim.topicKey());
    }
    return findFacts(db, {ids.begin(), ids.end()});
}

std::vector<qint64> doubtfulFactIds(Database &db, const std::vector<qint64> &scopeIds, bool withSuggestions)
{
    // A conflict is over once its other side has gone.
    return db.integers("SELECT id FROM facts f INDEXED BY facts_in_doubt WHERE doubt IS NOT NULL AND (state = 'held' "
                       "OR (state = 'current' AND "
                       "EXISTS (SELECT 1 FROM facts WHERE id = f.rival_id AND state = 'current'))) AND scope_id" +
                           inList + "AND (? OR doubt != 'suggestion') ORDER BY doubt = 'suggestion', id DESC",
                       idList(scopeIds), withSuggestions);
}

std::vector<qint64> factIdsWhere(Database &db, const FactFilter &filter)
{
    static const std::array<std::string, 7> orders = {"time",  "folded",     "category", "tags",
                                                      "trust", "retrievals", "said_by"};
    const std::string direction = filter.descending ? " DESC" : "";
    const QStringList words = comparableText(filter.words).split(' ', Qt::SkipEmptyParts);
    std::string sql =
        "SELECT id FROM facts WHERE (?1 IS NULL OR scope_id IN (SELECT value FROM json_each(?1))) "
        "AND (?2 IS NULL OR state = ?2) AND (?3 IS NULL OR category = ?3) AND (?4 IS NULL OR said_by = ?4) "
        "AND trust BETWEEN ?5 AND ?6 AND (?7 IS NULL OR (instr(folded, ?7) AND "
        "NOT EXISTS (SELECT 1 FROM json_each(?8) WHERE NOT instr(folded, value))))";
    if (!filter.entityIds.empty())
        sql += " AND id IN (SELECT fact_id FROM entity_names n JOIN fact_entities ON name_id = n.id WHERE entity_id IN "
               "(SELECT value FROM json_each(?9)))";
    sql += " AND (?11 IS NULL OR project_id IN (SELECT value FROM json_each(?11))) ORDER BY " +
           orders[static_cast<size_t>(filter.order)] + direction + ", id" + direction + " LIMIT ?10";
    return db.integers(
        sql, filter.scopeIds ? std::optional(idList(*filter.scopeIds)) : std::nullopt,
        filter.state ? std::optional(factStateNames[*filter.state]) : std::nullopt, nullIfEmpty(filter.category),
        filter.saidBy ? std::optional(saidByNames[*filter.saidBy]) : std::nullopt, filter.minTrust, filter.maxTrust,
        nullIfEmpty(words.value(0)), QJsonDocument(QJsonArray::fromStringList(words.mid(1))).toJson().toStdString(),
        idList(filter.entityIds), filter.limit,
        filter.projectIds ? std::optional(idList(*filter.projectIds)) : std::nullopt);
}

std::vector<qint64> entityIdsOf(Database &db, qint64 factId)
{
    return db.integers(
        "SELECT DISTINCT entity_id FROM fact_entities JOIN entity_names ON id = name_id WHERE fact_id = ?", factId);
}

std::vector<qint64> factIdsMentioning(Database &db, const std::vector<qint64> &scopeIds,
                                      const std::function<bool(const QString &)> &matches)
{
    const std::vector<qint64> found = idsWhere(
        db.query("SELECT id, content || ' | ' || tags || ' | ' || coalesce((SELECT group_concat(name, ' | ') FROM "
                 "fact_entities JOIN entity_names n ON n.id = name_id WHERE fact_id = f.id), '') FROM facts f"),
        matches);
    return db.integers("SELECT id FROM facts WHERE id IN (SELECT value FROM json_each(?) UNION SELECT value FROM "
                       "json_each(?)) AND scope_id" +
                           inList,
                       idList(found), idList(recordsWithPast(db, RecordKind::Fact, matches)), idList(scopeIds));
}

} // namespace mos
