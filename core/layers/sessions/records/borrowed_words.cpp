#include "layers/sessions/records/borrowed_words.h"

#include "layers/sessions/records/session_reader.h"
#include "text/prose.h"

namespace mos {

std::vector<Borrowed> borrowedIn(Database &db, qint64 messageId)
{
    return readAll(
        db.query("SELECT first, last, voice FROM borrowed_words WHERE message_id = ? ORDER BY first", messageId),
        [](const Rows &row) { return Borrowed{{row.integer(0), row.integer(1)}, voiceNames.read(row.text(2))}; });
}

void setBorrowed(Database &db, qint64 messageId, const std::vector<Borrowed> &parts)
{
    db.run("DELETE FROM borrowed_words WHERE message_id = ?", messageId);
    for (const auto &[range, voice] : parts)
        db.run("INSERT OR REPLACE INTO borrowed_words VALUES (?, ?, ?, ?)", messageId, qint64(range.begin),
               qint64(range.end), voiceNames[voice]);
}

std::optional<Voice> voiceAt(const std::vector<Borrowed> &parts, TextRange range)
{
    const auto found = std::ranges::find_if(parts, [&](const Borrowed &part) { return part.range.overlaps(range); });
    return found == parts.end() ? std::nullopt : std::optional(found->voice);
}

std::optional<Voice> voiceOf(Database &db, qint64 messageId, QStringView words)
{
    const std::vector<Borrowed> parts = borrowedIn(db, messageId);
    const auto message = parts.empty() ? std::nullopt : findMessage(db, messageId);
    const qsizetype begin = message ? message->text.indexOf(words) : -1;
    return begin < 0 ? std::nullopt : voiceAt(parts, {begin, begin + words.size()});
}

std::vector<TextRange> ownSentences(Database &db, const Message &message)
{
    constexpr qsizetype maxCharactersRead = 4000;
    std::vector<TextRange> sentences = proseSentences(message.text.left(maxCharactersRead));
    const std::vector<Borrowed> parts =
        message.role == Role::User ? borrowedIn(db, message.id) : std::vector<Borrowed>();
    std::erase_if(sentences, [&](TextRange sentence) { return voiceAt(parts, sentence).has_value(); });
    return sentences;
}

} // namespace mos
