#include "automation/learning/notes.h"

#include "text/content_terms.h"

#include <map>

namespace mos {
namespace {

constexpr double sameNoteShare = 0.6;
const Names<Note::Bullet> bulletNames = {"none", "due", "shown"};
const std::string selectNotes =
    "SELECT id, scope_id, message_id, fact_id, kind, bullet, summary, body, quote, drawn_from, topic_id FROM notes ";

Note readNote(const Rows &row)
{

    return {row.integer(0),
            row.integer(1),
            row.integer(2),
            row.integer(3),
            noteKindNames.read(row.text(4)),
            bulletNames.read(row.text(5)),
            row.text(6),
            row.text(7),
            row.text(8),
            idsInList(row.bytes(9)),
            row.integer(10)};
}

} // namespace

void addNote(Database &db, const Note &note)
{
    const ContentTerms contentTerms(note.summary);
    for (const Note &other : readAll(db.query(selectNotes + "WHERE message_id = ?", note.messageId), readNote)) {
        if (other.kind == note.kind &&
            (other.summary == note.summary || contentTerms.shareIn(ContentTerms(other.summary)) >= sameNoteShare)) {
            db.run("UPDATE notes SET body = ?, drawn_from = ?, topic_id = ? WHERE id = ? AND body = ''", note.body,
                   idList(note.drawnFrom), note.topicId, other.id);
            return;
        }
    }
    db.run("INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", note.scopeId, note.messageId,
           idList(note.drawnFrom), note.factId, noteKindNames[note.kind], bulletNames[note.bullet], note.summary,
           note.body, note.quote, note.topicId);
}

std::vector<Note> currentModelNotes(Database &db, qint64 sessionId)
{
    std::map<qint64, Note> latest;
    for (Note &note :
         readAll(db.query(selectNotes +
                              "WHERE drawn_from != '[]' AND kind != 'question' AND message_id IN "
                              "(SELECT id FROM messages WHERE session_id = ? AND retracted_at IS NULL) ORDER BY id",
                          sessionId),
                 readNote)) {
        Note &slot = latest[note.topic()];
        slot = std::move(note);
    }
    std::vector<Note> notes;
    notes.reserve(latest.size());
    for (auto &[topic, note] : latest)
        notes.push_back(std::move(note));
    return notes;
}

bool isReplaced(Database &db, const Note &note)
{
    return db.integer("SELECT 1 FROM notes WHERE topic_id = ? AND topic_id != 0 AND id > ?", note.topic(), note.id)
        .has_value();
}

std::vector<Note> notesOfSession(Database &db, qint64 sessionId)
{
    return readAll(
        db.query(selectNotes + "WHERE message_id IN (SELECT id FROM messages WHERE session_id = ?) ORDER BY id",
                 sessionId),
        readNote);
}

std::vector<Note> bulletedNotes(Database &db)
{
    return readAll(db.query(selectNotes + "INDEXED BY notes_by_bullet WHERE bullet != 'none' ORDER BY id"), readNote);
}

void setBullet(Database &db, qint64 noteId, Note::Bullet bullet)
{
    db.run("UPDATE notes SET bullet = ? WHERE id = ?", bulletNames[bullet], noteId);
}

QStringList summariesTiedTo(Database &db, qint64 messageId, qint64 factId)
{
    return db.texts("SELECT summary FROM notes WHERE message_id = ? AND fact_id = ?", messageId, factId);
}

void tieNoteToFact(Database &db, qint64 messageId, const QString &summary, qint64 factId)
{
    db.run("UPDATE notes SET fact_id = ? WHERE message_id = ? AND summary = ? AND fact_id = 0", factId, messageId,
           summary);
}

std::vector<Note> notesWhere(Database &db, const std::function<bool(const Note &)> &matches)
{
    std::vector<Note> notes;
    for (Rows rows = db.query(selectNotes); rows.next();) {
        if (Note note = readNote(rows); matches(note))
            notes.push_back(std::move(note));
    }
    return notes;
}

void eraseNote(Database &db, qint64 noteId)
{
    db.run("DELETE FROM notes WHERE id = ?", noteId);
}

} // namespace mos
