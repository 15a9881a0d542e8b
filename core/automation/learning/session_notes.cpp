#include "automation/learning/session_notes.h"

#include "automation/learning/extractive_note.h"
#include "automation/learning/notes.h"
#include "layers/fabric/records/entry.h"
#include "layers/sessions/records/session_reader.h"

namespace mos {

namespace {

SessionNote entryOf(Database &db, qint64 topicId, const std::vector<Note> &notes)
{
    SessionNote entry{topicId,
                      {{field::type, noteKindNames[notes.front().kind]},
                       {field::summary, notes.front().summary},
                       {field::sourceTool, writtenByModel}},
                      {},
                      {}};
    QStringList parts;
    for (const Note &note : notes) {
        if (notes.size() > 1)
            parts << "# " + note.summary;
        parts << (note.body.isEmpty() ? "## Context\n" + note.quote : note.body);
        entry.sources.push_back(findMessage(db, note.messageId).value_or(Message()));
    }
    std::ranges::sort(entry.sources, {}, &Message::position);
    entry.body = parts.join("\n\n");
    return entry;
}

} // namespace

std::vector<SessionNote> sessionNotes(Database &db, const DueEntries &due)
{
    constexpr size_t maxRemarks = 30;
    std::vector<SessionNote> entries;
    std::vector<Note> remarks;
    for (Note &note : currentModelNotes(db, due.sessionId)) {
        if (note.kind == NoteKind::Note)
            remarks.push_back(std::move(note));
        else
            entries.push_back(entryOf(db, note.topic(), {note}));
    }
    if (remarks.size() > maxRemarks)
        remarks.erase(remarks.begin() + 1, remarks.end() - (maxRemarks - 1));
    if (!remarks.empty())
        entries.push_back(entryOf(db, 0, remarks));
    else if (auto quotes = due.extractive ? extractiveNote(db, due.sessionId) : std::nullopt)
        entries.push_back(std::move(*quotes));
    return entries;
}

} // namespace mos
