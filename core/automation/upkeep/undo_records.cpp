#include "automation/upkeep/undo_records.h"

#include "automation/learning/extraction_queue.h"
#include "layers/facts/fact_record.h"
#include "layers/facts/records/fact_reader.h"
#include "layers/sessions/records/borrowed_words.h"
#include "layers/sessions/records/session_reader.h"
#include "memory/export_format.h"
#include "memory/projects.h"

#include <QJsonArray>

namespace mos {
namespace {

QJsonObject noteRecord(const Note &note)
{
    return {{"kind", noteKindNames[note.kind]},
            {"summary", note.summary},
            {"body", note.body},
            {"quote", note.quote},
            {"by_model", !note.drawnFrom.empty()},
            {"in_creative", note.bullet != Note::Bullet::None},
            {"fact", note.factId}};
}

QJsonObject messageRecord(Database &db, const Message &message, const QJsonArray &notes)
{
    QJsonArray borrowed;
    for (const auto &[range, voice] : borrowedIn(db, message.id))
        borrowed.append(QJsonArray{range.begin, range.end, voiceNames[voice]});
    return {{"role", roleName(message.role)},
            {"text", message.text},
            {"author", message.author},
            {"timestamp", message.time},
            {"key", QString::number(message.matchKey)},
            {"loose_key", QString::number(message.looseKey)},
            {"position", message.position},
            {"opens_turn", message.opensTurn},
            {"live", db.integer("SELECT hooked FROM messages WHERE id = ?", message.id) == 1},
            {"turn_id", db.texts("SELECT turn_id FROM messages WHERE id = ?", message.id).value(0)},
            {"undone", isRetracted(db, message.id)},
            {"borrowed", borrowed},
            {"notes", notes}};
}

QJsonArray sessionRecords(Database &db, const ForgetPlan &plan)
{
    std::map<qint64, QJsonArray> notes; // by message, of all that are touched
    for (const qint64 id : plan.messageIds)
        notes.try_emplace(id);
    for (const auto &[id, cut] : plan.cuts)
        notes.try_emplace(id);
    for (const Note &note : plan.learned.notes)
        notes[note.messageId].append(noteRecord(note));
    for (const auto &[note, after] : plan.learned.trimmedNotes)
        notes[note.messageId].append(noteRecord(note));
    std::map<qint64, QJsonArray> messages; // by session
    for (const auto &[id, part] : plan.parts)
        messages.try_emplace(id);
    for (const auto &[id, list] : notes) {
        if (const auto message = findMessage(db, id))
            messages[message->sessionId].append(messageRecord(db, *message, list));
    }
    QJsonArray records;
    for (const auto &[id, list] : messages) {
        const SessionHeader header = findSession(db, id).value_or(Session()).header;
        records.append(exported::inScope({{"session_id", header.name},
                                          {"platform", header.platform},
                                          {"title", header.title},
                                          {"person", header.person},
                                          {"project", givenNameOfProject(db, projectIdAt(db, id, 0))},
                                          {"messages", list}},
                                         header.scope));
    }
    return records;
}

// Returns its id, or 0 if it has been forgotten since.
qint64 putBackMessage(Database &db, SessionEditor &editor, const QJsonObject &record)
{
    MessageDraft draft{.role = roleNamed(record["role"].toString()),
                       .author = record["author"].toString(),
                       .time = record["timestamp"].toDouble()};
    draft.setText(record["text"].toString());
    draft.matchKey = record["key"].toString().toLongLong();
    draft.looseKey = record["loose_key"].toString().toLongLong();
    qint64 id =
        db.integer(
              "SELECT id FROM messages WHERE session_id = ? AND match_key = ? AND time = ? ORDER BY abs(position - ?)",
              editor.id(), draft.matchKey, draft.time, record["position"].toInteger())
            .value_or(0);
    if (!editor.admit(draft, true))
        return id;
    const bool isWhole = draft.text == record["text"].toString();
    if (const auto stored = findMessage(db, id); stored && stored->text != draft.text) {
        editor.revise(*stored, draft.text);
    } else if (!stored) {
        const qint64 position = record["position"].toInteger();
        db.run("UPDATE messages SET position = position + ?1 WHERE session_id = ?2 AND position >= ?3 AND EXISTS "
               "(SELECT 1 FROM "
               "messages WHERE session_id = ?2 AND position = ?3)",
               SessionEditor::positionGap, editor.id(), position);
        id = editor.insert(
            draft, {position, record["opens_turn"].toBool(), record["live"].toBool(), record["turn_id"].toString()});
        // What was left of its turn had been made a turn of its own.
        db.run("UPDATE messages SET opens_turn = 0 WHERE role != 'user' AND id = (SELECT id FROM messages WHERE "
               "session_id = ? AND "
               "position > ? ORDER BY position LIMIT 1)",
               editor.id(), position);
    }
    if (record["undone"].toBool())
        editor.retract(id);
    std::vector<Borrowed> parts;
    for (const auto &part : isWhole ? record["borrowed"].toArray() : QJsonArray())
        parts.push_back({{part[0].toInteger(), part[1].toInteger()}, voiceNames.read(part[2].toString())});
    if (!parts.empty())
        setBorrowed(db, id, parts);
    return isWhole ? id : 0;
}

void putBackNote(Database &db, qint64 messageId, const QJsonObject &record, FactRecordImport &facts)
{
    const Message message = findMessage(db, messageId).value_or(Message());
    if (db.run("UPDATE notes SET body = ?, quote = ? WHERE message_id = ? AND summary = ?", record["body"].toString(),
               record["quote"].toString(), messageId, record["summary"].toString()) > 0)
        return;
    addNote(db, {.scopeId = findSession(db, message.sessionId).value_or(Session()).scopeId,
                 .messageId = messageId,
                 .factId = facts.idOf(record["fact"].toInteger()),
                 .kind = noteKindNames.read(record["kind"].toString()),
                 .bullet = record["in_creative"].toBool() ? Note::Bullet::Due : Note::Bullet::None,
                 .summary = record["summary"].toString(),
                 .body = record["body"].toString(),
                 .quote = record["quote"].toString(),
                 .drawnFrom = record["by_model"].toBool() ? std::vector{messageId} : std::vector<qint64>()});
}

Result<> putBackFacts(SessionTransaction &transaction, const QJsonArray &records, FactRecordImport &facts)
{
    Database &db = transaction.db;
    FactEditor editor(db, transaction.passages, transaction.now);
    ImportProgress progress;
    for (const auto &each : records) {
        const QJsonObject record = each.toObject();
        if (auto added = facts.add(editor, transaction.tombstones, record, progress); !added)
            return added;
        // What it had corrected was put to the owner when it went.
        const qint64 id = facts.idOf(record["id"].toInteger());
        const qint64 scopeId = findFact(db, id).value_or(Fact()).scopeId;
        for (const auto &content : record["replaced"].toArray()) {
            for (const Fact &older : factsWithContent(db, scopeId, content.toString())) {
                if (older.state == FactState::Held && older.doubt == Doubt::Unsure)
                    editor.supersede(older, id);
            }
        }
    }
    for (const auto &record : records) {
        for (const qint64 id : {record[u"successor"].toInteger(), record[u"rival"].toInteger()}) {
            if (findFact(db, id))
                facts.know(id);
        }
    }
    facts.link(db);
    return {};
}

} // namespace

QJsonObject undoRecordsOf(Database &db, const ForgetPlan &plan)
{
    QJsonArray facts;
    for (const Fact &fact : findFacts(db, {plan.factIds.begin(), plan.factIds.end()})) {
        QJsonObject record = factRecord(db, fact);
        QJsonArray replaced;
        for (const Fact &older : findFacts(db, predecessorIds(db, fact.id)))
            replaced.append(older.content);
        record["replaced"] = replaced;
        facts.append(record);
    }
    QJsonArray projects;
    const Projects known(db, plan.scopeIds);
    for (const auto &[id, given, label] : known.names()) {
        if (plan.contains(given) || plan.contains(label))
            projects.append(QJsonArray{id, given, label});
    }
    return {{"sessions", sessionRecords(db, plan)}, {"facts", facts}, {"projects", projects}};
}

Result<> putBack(SessionTransaction &transaction, const QJsonObject &records)
{
    Database &db = transaction.db;
    for (const auto &project : records["projects"].toArray())
        db.run(
            "UPDATE OR IGNORE projects SET name = ?2, label = ?3 WHERE id = ?1 AND 'project ' || ?1 IN (name, label)",
            project[0].toInteger(), project[1].toString(), project[2].toString());
    std::vector<std::pair<qint64, QJsonObject>> notes;
    for (const auto &each : records["sessions"].toArray()) {
        const QJsonObject session = each.toObject();
        SessionEditor editor(transaction, {exported::scopeOf(session),
                                           session["session_id"].toString(),
                                           session["platform"].toString(),
                                           session["title"].toString(),
                                           session["person"].toString(),
                                           {},
                                           session["project"].toString()});
        for (const auto &message : session["messages"].toArray()) {
            const qint64 id = putBackMessage(db, editor, message.toObject());
            for (const auto &note : id == 0 ? QJsonArray() : message[u"notes"].toArray())
                notes.emplace_back(id, note.toObject());
        }
        editor.finish();
        markEntriesDue(db, editor.id());
    }
    FactRecordImport facts;
    if (auto done = putBackFacts(transaction, records["facts"].toArray(), facts); !done)
        return done;
    for (const auto &[messageId, note] : notes)
        putBackNote(db, messageId, note, facts);
    return {};
}

} // namespace mos
