#include "layers/fabric/records/hand_offs.h"

#include "layers/fabric/records/entry_table.h"

namespace mos {

namespace {

QString agentFor(const FabricEntry &entry, HandOffKind kind)
{
    const bool isOpen = entry.value(field::status) == u"open";
    if (entry.isCold() || entry.value(field::status) == u"superseded")
        return {};
    if (kind == HandOffKind::Ticket)
        return isOpen && entry.fields.contains(field::customer) ? entry.agent() : QString();
    const bool isReview = entry.value(field::type) == u"review";
    const QString reviewed = isReview ? entry.value(field::reviewOf).section(':', 0, -2) : QString();
    const QString assignee = isOpen ? entry.value(field::assignee) : QString();
    const QString agent = kind == HandOffKind::Review ? reviewed : assignee;
    return agent.compare(entry.agent(), Qt::CaseInsensitive) == 0 ? QString() : agent;
}

// An answer counts only from the same scope, so that it shows through no wall.
bool isAddressed(Database &db, const FabricEntry &entry, HandOffKind kind, const QString &agent)
{
    if (kind == HandOffKind::Review)
        return db
            .integer("SELECT 1 FROM entries WHERE revises IN (?, ?) AND +time >= ? AND +scope_id = ?",
                     entry.value(field::reviewOf), entry.ref(), entry.time, entry.scopeId)
            .has_value();
    return db
        .integer("SELECT 1 FROM entries WHERE (revises = ?1 OR (review_of = ?1 AND +agent = ?2 COLLATE NOCASE)) AND "
                 "+scope_id = ?3",
                 entry.ref(), agent, entry.scopeId)
        .has_value();
}

void replaceHandOffs(Database &db, const FabricEntry &entry)
{
    db.run("DELETE FROM hand_offs WHERE entry_id = ?", entry.id);
    for (const HandOffKind kind : handOffKinds) {
        if (const QString agent = agentFor(entry, kind); !agent.isEmpty())
            db.run("INSERT INTO hand_offs VALUES (?, ?, ?, ?, ?, ?, ?)", agent, static_cast<int>(kind),
                   isAddressed(db, entry, kind, agent), entry.time, entry.id, entry.scopeId,
                   entry.value(field::customer));
    }
}

std::string whereFor(HandOffKind kind, const HandOffQuery &query)
{
    const bool byCustomer = !query.customer.isEmpty() && kind != HandOffKind::Review;
    return "WHERE agent = ?1 AND kind = ?2 AND addressed = ?3 AND +scope_id IN (SELECT value FROM json_each(?4)) AND " +
           std::string(byCustomer ? "customer = ?5 " : "?5 IS NOT NULL ");
}

} // namespace

void updateHandOffs(Database &db, qint64 entryId, const std::optional<FabricEntry> &before)
{
    const auto now = findEntryHead(db, entryId);
    replaceHandOffs(db, now.value_or(FabricEntry{.id = entryId}));
    for (const auto &answer : {before, now}) {
        if (!answer || !(answer->fields.contains(field::revises) || answer->fields.contains(field::reviewOf)))
            continue;
        const QString revised = answer->value(field::revises);
        for (const FabricEntry &answered :
             readAll(db.query(selectEntryHeads + "WHERE (key IN (?, ?) OR review_of = ?) AND EXISTS (SELECT 1 FROM "
                                                 "hand_offs WHERE entry_id = e.id)",
                              revised.section(':', -1), answer->value(field::reviewOf).section(':', -1), revised),
                     readEntry))
            replaceHandOffs(db, answered);
    }
}

std::vector<HandOff> handOffsOf(Database &db, HandOffKind kind, const HandOffQuery &query)
{
    std::vector<HandOff> handOffs;
    for (const bool addressed : {false, true}) {
        const qint64 room = addressed && !query.addressedToo ? 0 : query.limit - std::ssize(handOffs);
        for (const qint64 id :
             db.integers("SELECT entry_id FROM hand_offs " + whereFor(kind, query) +
                             "ORDER BY time DESC, entry_id DESC LIMIT ?6",
                         query.agent, static_cast<int>(kind), addressed, idList(query.scopeIds), query.customer, room))
            handOffs.push_back({findEntryHead(db, id).value_or(FabricEntry()), addressed});
    }
    return handOffs;
}

qint64 countHandOffs(Database &db, HandOffKind kind, const HandOffQuery &query)
{
    const bool isKept = query.customer.isEmpty() || kind == HandOffKind::Review;
    const auto count = [&](bool addressed) {
        return db
            .integer((isKept ? "SELECT sum(count) FROM hand_off_counts " : "SELECT count(*) FROM hand_offs ") +
                         whereFor(kind, query),
                     query.agent, static_cast<int>(kind), addressed, idList(query.scopeIds), query.customer)
            .value_or(0);
    };
    return count(false) + (query.addressedToo ? count(true) : 0);
}

QString awaitedAgent(Database &db, qint64 entryId)
{
    return db.texts("SELECT agent FROM hand_offs WHERE entry_id = ? AND NOT addressed", entryId).value(0);
}

} // namespace mos
