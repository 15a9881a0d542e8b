#include "layers/sessions/session_record.h"

#include "automation/learning/extraction_queue.h"
#include "automation/learning/notes.h"
#include "base/clock.h"
#include "layers/fabric/records/entry_table.h"
#include "layers/sessions/records/borrowed_words.h"
#include "memory/export_format.h"
#include "memory/projects.h"
#include "store/scopes.h"
#include "text/secrets.h"

#include <QJsonArray>

namespace mos {

namespace {

// Within a record, messages are referred to by their place in its list.
using Places = std::map<qint64, int>;

// A session that an earlier one has read is read again.
constexpr int learnerVersion = 2;

QJsonArray placesOf(const std::vector<qint64> &ids, const Places &places)
{
    QJsonArray list;
    for (const qint64 id : ids) {
        if (const auto found = places.find(id); found != places.end())
            list.append(found->second);
    }
    return list;
}

void addMarks(Database &db, const Message &message, QJsonObject &record)
{
    if (const auto id = db.integer("SELECT project_id FROM session_projects WHERE session_id = ? AND message_id = ?",
                                   message.sessionId, message.id))
        record["project"] = givenNameOfProject(db, *id);
    QJsonArray parts;
    for (const auto &[range, voice] : borrowedIn(db, message.id))
        parts.append(QJsonObject{{"begin", range.begin}, {"end", range.end}, {"voice", voiceNames[voice]}});
    if (!parts.isEmpty())
        record["borrowed"] = parts;
}

void storeMarks(SessionTransaction &transaction, qint64 scopeId, qint64 sessionId, qint64 messageId,
                const QJsonObject &record)
{
    Database &db = transaction.db;
    const QString project = projectNameOf(record["project"].toString());
    if (record.contains(u"project") && !transaction.tombstones.holdsPhrase(scopeId, project, 0))
        setProjectFrom(db, sessionId, messageId, ensureProject(db, scopeId, project));
    std::vector<Borrowed> parts;
    for (const auto &part : record["borrowed"].toArray())
        parts.push_back({{part[u"begin"].toInt(), part[u"end"].toInt()}, voiceNames.read(part[u"voice"].toString())});
    if (!parts.empty())
        setBorrowed(db, messageId, parts);
}

QJsonArray messageRecords(Database &db, qint64 sessionId, Places &places)
{
    const qint64 learnedThrough = readThrough(db, sessionId);
    QJsonArray records;
    for (Rows rows = db.query("SELECT id, turn_id, hooked, retracted_at IS NOT NULL, state = 2 FROM messages LEFT JOIN "
                              "model_readings ON message_id = id WHERE session_id = ? ORDER BY position",
                              sessionId);
         rows.next();) {
        const Message message = findMessage(db, rows.integer(0)).value_or(Message());
        QJsonObject record{{"role", roleName(message.role)},
                           {"text", message.text},
                           {"timestamp", message.time},
                           {"key", QString::number(message.matchKey)}};
        for (const auto &[name, text] : {std::pair("author", message.author), {"turn_id", rows.text(1)}}) {
            if (!text.isEmpty())
                record[name] = text;
        }
        for (const auto &[name, isSet] : {std::pair("opens_turn", message.opensTurn),
                                          {"live", rows.integer(2) != 0},
                                          {"undone", rows.integer(3) != 0},
                                          {"learned", message.id <= learnedThrough},
                                          {"read_by_model", rows.integer(4) != 0}}) {
            if (isSet)
                record[name] = true;
        }
        if (message.looseKey != 0)
            record["loose_key"] = QString::number(message.looseKey);
        addMarks(db, message, record);
        places[message.id] = static_cast<int>(records.size());
        records.append(record);
    }
    return records;
}

QJsonArray noteRecords(Database &db, qint64 sessionId, const Places &places)
{
    QJsonArray records;
    for (const Note &note : notesOfSession(db, sessionId))
        records.append(QJsonObject{{"id", note.id},
                                   {"topic", note.topicId},
                                   {"kind", noteKindNames[note.kind]},
                                   {"summary", note.summary},
                                   {"body", note.body},
                                   {"quote", note.quote},
                                   {"message", places.at(note.messageId)},
                                   {"drawn_from", placesOf(note.drawnFrom, places)},
                                   {"in_creative", note.bullet != Note::Bullet::None}});
    return records;
}

QJsonArray entryRecords(Database &db, qint64 sessionId, const Places &places)
{
    QJsonArray records;
    for (const Ownership &own : extractedFrom(db, sessionId))
        records.append(QJsonObject{
            {"ref", own.ref},
            {"topic", own.topicId},
            {"digest", QString::number(own.digest)},
            {"quotes", placesOf(quotedMessageIds(db, own.ref), places)},
            {"drawn_from",
             placesOf(db.integers("SELECT message_id FROM entry_sources WHERE ref = ?", own.ref), places)}});
    return records;
}

Result<MessageDraft> draftOf(const QJsonObject &record)
{
    const QString role = record["role"].toString();
    const auto time = timeOf(record["timestamp"]);
    if (role != roleName(roleNamed(role)) || !record["text"].isString())
        return invalidInput(QObject::tr("a message has no known role, or no text"));
    if (!time)
        return invalidInput(QObject::tr("a message's timestamp is neither Unix seconds nor an ISO 8601 date"));
    Masked masked = findAndMaskSecrets(record["text"].toString());
    MessageDraft draft{
        .role = roleNamed(role), .author = record["author"].toString(), .time = *time, .secrets = masked.secrets};
    draft.setText(std::move(masked.text));
    return draft;
}

// Returns the id of each that was added, and 0 for the others. `cutIds` gets those that lost a forgotten part.
std::vector<qint64> addMessages(Database &db, SessionEditor &editor, const QJsonArray &records,
                                std::vector<MessageDraft> drafts, std::set<qint64> &cutIds, ImportProgress &progress)
{
    std::map<qint64, int> known;
    for (const qint64 key : db.integers("SELECT match_key FROM messages WHERE session_id = ?", editor.id()))
        ++known[key];
    std::map<qint64, int> seen;
    std::vector<qint64> ids;
    qint64 position = editor.endPosition();
    QString lastReply;
    for (MessageDraft &draft : drafts) {
        const QJsonObject record = records[std::ssize(ids)].toObject();
        editor.maskInSession(draft, lastReply);
        lastReply = draft.role == Role::Assistant ? draft.text : QString();
        draft.matchKey = record.contains(u"key") ? record["key"].toString().toLongLong() : draft.matchKey;
        draft.looseKey = record.contains(u"loose_key") ? record["loose_key"].toString().toLongLong() : draft.looseKey;
        const qsizetype length = draft.text.size();
        const int occurrence = ++seen[draft.matchKey];
        QString turnId = record["turn_id"].toString();
        qint64 &id = ids.emplace_back(0);
        if (editor.tombstones().forgottenOccurrence(draft.matchKey, occurrence) && occurrence > known[draft.matchKey])
            continue;
        if (occurrence <= known[draft.matchKey]) {
            ++progress.known;
        } else if (!editor.wasPausedFor(draft) && editor.admit(draft, false)) {
            if (db.integer("SELECT 1 FROM messages WHERE session_id = ? AND turn_id = ?", editor.id(), turnId))
                turnId.clear();
            position += SessionEditor::positionGap;
            id = editor.insert(draft, {position, record["opens_turn"].toBool(), record["live"].toBool(), turnId});
            ++progress.added;
            if (draft.text.size() < length)
                cutIds.insert(id);
            if (record["undone"].toBool())
                editor.retract(id);
            if (record["read_by_model"].toBool())
                db.run("INSERT INTO model_readings (message_id, state) VALUES (?, 2)", id);
        }
    }
    return ids;
}

std::vector<qint64> idsAt(const QJsonArray &places, const std::vector<qint64> &ids)
{
    std::vector<qint64> chosen;
    for (const auto &place : places) {
        if (place.toInt(-1) >= 0 && place.toInt() < std::ssize(ids))
            chosen.push_back(ids[static_cast<size_t>(place.toInt())]);
    }
    return chosen;
}

// Returns their ids by those in the record.
std::map<qint64, qint64> addNotes(Database &db, qint64 scopeId, const QJsonArray &records,
                                  const std::vector<qint64> &ids)
{
    std::map<qint64, qint64> noteIds;
    for (const auto &value : records) {
        const QJsonObject record = value.toObject();
        for (const qint64 messageId : idsAt({record["message"]}, ids)) {
            addNote(db, {.scopeId = scopeId,
                         .messageId = messageId,
                         .kind = noteKindNames.read(record["kind"].toString()),
                         .bullet = record["in_creative"].toBool() ? Note::Bullet::Shown : Note::Bullet::None,
                         .summary = maskSecrets(record["summary"].toString()),
                         .body = maskSecrets(record["body"].toString()),
                         .quote = maskSecrets(record["quote"].toString()),
                         .drawnFrom = idsAt(record["drawn_from"].toArray(), ids),
                         .topicId = noteIds[record["topic"].toInteger()]});
            noteIds[record["id"].toInteger(-1)] = db.integer("SELECT max(id) FROM notes").value_or(0);
        }
    }
    return noteIds;
}

} // namespace

QJsonObject sessionRecord(Database &db, const Session &session)
{
    const SessionHeader &header = session.header;
    Places places;
    QJsonObject record{{"record", "session"},         {"session_id", header.name},
                       {"platform", header.platform}, {"title", header.title},
                       {"person", header.person},     {"messages", messageRecords(db, session.id, places)}};
    record["notes"] = noteRecords(db, session.id, places);
    record["entries"] = entryRecords(db, session.id, places);
    record["agent"] = db.texts("SELECT agent FROM lessons WHERE session_id = ?", session.id).value(0);
    record["project"] = givenNameOfProject(db, projectIdAt(db, session.id, 0));
    record["client"] = header.client;
    record["learner"] = learnerVersion;
    return exported::inScope(record, header.scope);
}

Result<> importSession(SessionTransaction &transaction, const QJsonObject &record,
                       const std::function<QString(const Scope &)> &folderFor, ImportProgress &progress)
{
    const SessionHeader header{exported::scopeOf(record),
                               record["session_id"].toString(),
                               record["platform"].toString(),
                               record["title"].toString(),
                               record["person"].toString(),
                               {},
                               projectNameOf(record["project"].toString()),
                               {},
                               record["client"].toString()};
    if (header.name.isEmpty() || header.scope.profile.isEmpty())
        return invalidInput(QObject::tr("its session_id or profile is empty"));
    const QJsonArray messages = record["messages"].toArray();
    std::vector<MessageDraft> drafts;
    for (const auto &message : messages) {
        auto draft = draftOf(message.toObject());
        if (!draft)
            return draft.error();
        drafts.push_back(std::move(*draft));
    }

    Database &db = transaction.db;
    SessionEditor editor(transaction, header);
    const bool isNew = editor.id() == 0;
    std::set<qint64> cutIds;
    const std::vector<qint64> ids = addMessages(db, editor, messages, std::move(drafts), cutIds, progress);
    for (size_t next = 0; next < ids.size(); ++next) {
        if (ids[next] != 0 && !cutIds.contains(ids[next]))
            storeMarks(transaction, ensureScopeId(db, header.scope), editor.id(), ids[next],
                       messages[qsizetype(next)].toObject());
    }
    editor.finish();
    ++progress.sessions;
    // What was made of it holds only if all of it came. Otherwise it is learned from afresh.
    const auto lostSome = [&](qint64 id) { return id == 0 || cutIds.contains(id); };
    const bool isWhole = isNew && !ids.empty() && std::ranges::none_of(ids, lostSome);
    std::map<qint64, qint64> noteIds;
    if (isWhole) {
        const auto unlearned = std::ranges::find_if(
            messages, [](const auto &message) { return !message.toObject().value(u"learned").toBool(); });
        if (const auto learned = static_cast<size_t>(unlearned - messages.begin()); learned > 0) {
            if (record["learner"].toInt() >= learnerVersion)
                markRead(db, editor.id(), ids[learned - 1], false);
            else
                markForRereading(db, editor.id(), ids[learned - 1]);
        }
        setExtractionAuthor(db, editor.id(), record["agent"].toString());
        noteIds = addNotes(db, ensureScopeId(db, header.scope), record["notes"].toArray(), ids);
    }
    for (const auto &value : isWhole ? record["entries"].toArray() : QJsonArray()) {
        const QJsonObject entry = value.toObject();
        const QString ref = entry["ref"].toString();
        if (ownershipOf(db, ref))
            continue;
        saveOwnership(db, {.ref = ref,
                           .time = transaction.now,
                           .sessionId = editor.id(),
                           .topicId = noteIds[entry["topic"].toInteger()],
                           .digest = entry["digest"].toString().toLongLong(),
                           .folder = folderFor(header.scope)});
        for (const char *list : {"drawn_from", "quotes"})
            setQuotedMessages(db, ref, idsAt(entry[list].toArray(), ids));
    }
    return {};
}

QJsonObject senderJson(const Sender &sender)
{
    return {
        {"user", sender.user}, {"name", sender.shownName()}, {"sessions", sender.sessions}, {"owner", sender.isOwner}};
}

} // namespace mos
