#pragma once

#include "base/names.h"
#include "store/database.h"

namespace mos {

enum class NoteKind { Note, Decision, Resolution, Question };

inline const Names<NoteKind> noteKindNames = {"note", "decision", "resolution", "question"};

// What a session decided, solved or left open.
struct Note
{
    // Its place in CREATIVE.md.
    enum class Bullet { None, Due, Shown };

    qint64 id = 0;
    qint64 scopeId = 0;
    qint64 messageId = 0;
    qint64 factId = 0; // that says the same, if any
    NoteKind kind = NoteKind::Note;
    Bullet bullet = Bullet::None;
    QString summary{};
    QString body{}; // Markdown
    QString quote{};
    std::vector<qint64> drawnFrom{}; // all the messages that a model was shown for it
    qint64 topicId = 0;              // the first note on its subject, if this one brings that up to date

    [[nodiscard]] qint64 topic() const { return topicId != 0 ? topicId : id; }
};

// Not if the message has a note that says much the same.
void addNote(Database &db, const Note &note);
// A model's latest word on each subject of a session, in the order in which they came up. Not those of undone turns.
std::vector<Note> currentModelNotes(Database &db, qint64 sessionId);
bool isReplaced(Database &db, const Note &note);
std::vector<Note> notesOfSession(Database &db, qint64 sessionId);
// Those that are due or shown, oldest first.
std::vector<Note> bulletedNotes(Database &db);
void setBullet(Database &db, qint64 noteId, Note::Bullet bullet);
// Of the message's notes that say the same as the fact, and so stand or fall with it.
QStringList summariesTiedTo(Database &db, qint64 messageId, qint64 factId);
void tieNoteToFact(Database &db, qint64 messageId, const QString &summary, qint64 factId);
std::vector<Note> notesWhere(Database &db, const std::function<bool(const Note &)> &matches);
void eraseNote(Database &db, qint64 noteId);

} // namespace mos
