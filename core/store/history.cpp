#include "store/history.h"

#include <QJsonDocument>

namespace mos {
namespace {

const Names<RecordKind> recordKindNames = {"fact", "entity_name", "entry"};
const std::string selectChanges = "SELECT id, time, kind, actor, undone FROM changes ";

ChangeEntry readChange(const Rows &row)
{
    return {row.integer(0), row.real(1), changeKindNames.read(row.text(2)), actorNames.read(row.text(3)),
            row.integer(4) != 0};
}

QJsonObject objectAt(const Rows &row, int column)
{
    return QJsonDocument::fromJson(row.bytes(column)).object();
}

} // namespace

void Journal::record(Database &db, ChangeStep step, double now)
{
    for (const QString &field : step.before.keys()) {
        if (step.before.value(field) == step.after.value(field)) {
            step.before.remove(field);
            step.after.remove(field);
        }
    }
    if (step.before.isEmpty())
        return;
    if (m_changeId == 0)
        m_changeId = db.insert("INSERT INTO changes (time, kind, actor) VALUES (?, ?, ?)", now, changeKindNames[m_kind],
                               actorNames[m_actor]);
    db.run("INSERT INTO change_steps VALUES (?, ?, ?, ?, ?)", m_changeId, recordKindNames[step.recordKind],
           step.recordId, jsonText(step.before), jsonText(step.after));
}

std::optional<ChangeEntry> findChange(Database &db, qint64 id)
{
    return readFirst(db.query(selectChanges + "WHERE id = ?", id), readChange);
}

std::vector<ChangeEntry> changesBefore(Database &db, qint64 id, int limit)
{
    return readAll(db.query(selectChanges + "WHERE id < ? ORDER BY id DESC LIMIT ?", id, limit), readChange);
}

std::vector<ChangeStep> stepsOf(Database &db, qint64 changeId, int limit)
{
    return readAll(
        db.query(
            "SELECT record_kind, record_id, before, after FROM change_steps WHERE change_id = ? ORDER BY rowid LIMIT ?",
            changeId, limit),
        [](const Rows &row) {
            return ChangeStep{recordKindNames.read(row.text(0)), row.integer(1), objectAt(row, 2), objectAt(row, 3)};
        });
}

qint64 countRecords(Database &db, qint64 changeId)
{
    return db.integer("SELECT count(DISTINCT record_kind || record_id) FROM change_steps WHERE change_id = ?", changeId)
        .value_or(0);
}

void markUndone(Database &db, qint64 changeId, bool undone)
{
    db.run("UPDATE changes SET undone = ? WHERE id = ?", undone, changeId);
}

std::vector<qint64> recordsWithPast(Database &db, RecordKind kind, const std::function<bool(const QString &)> &matches)
{
    std::vector<qint64> ids;
    // A state's name is no part of what anybody said.
    for (Rows rows = db.query(
             "SELECT record_id, atom FROM change_steps, json_tree(json_array(json(before), json(after))) "
             "WHERE record_kind = ? AND type = 'text' AND key NOT IN ('state', 'doubt', 'said_by', 'category')",
             recordKindNames[kind]);
         rows.next();) {
        if (matches(rows.text(1)))
            ids.push_back(rows.integer(0));
    }
    return ids;
}

void eraseHistoryOf(Database &db, RecordKind kind, qint64 recordId)
{
    for (const qint64 id :
         db.integers("DELETE FROM change_steps WHERE record_kind = ? AND record_id = ? RETURNING change_id",
                     recordKindNames[kind], recordId))
        db.run("DELETE FROM changes WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM change_steps WHERE change_id = ?1)",
               id);
}

} // namespace mos
