#include "layers/sessions/records/writing_language.h"

#include "text/tokenized_text.h"

#include <algorithm>

namespace mos {
namespace {

constexpr int maxMessagesSampled = 120;
constexpr int maxCharactersRead = 160; // of each
constexpr size_t minWords = 4;
constexpr int minForeignMessages = 5;
constexpr double minForeignShare = 0.25;

bool isProse(const TokenizedText &reading)
{
    const auto isOfProse = [](QChar c) { return c.isLetter() || c.isMark() || c.isSpace() || c == ',' || c == '\''; };
    return reading.tokens.size() >= minWords &&
           std::ranges::count_if(reading.text, isOfProse) * 8 >= reading.text.size() * 7;
}

// A string of technical terms has few common words too, but has only English letters.
bool isForeign(const TokenizedText &reading)
{
    return !reading.isEnglish() &&
           (reading.language != &Lexicon::english() ||
            std::ranges::any_of(reading.text, [](QChar c) { return c.isLetter() && c.unicode() >= 0x80; }));
}

} // namespace

bool muchIsNotEnglish(Database &db)
{
    int prose = 0;
    int foreign = 0;
    for (Rows rows =
             db.query("SELECT substr(text, 1, ?) FROM messages m CROSS JOIN sessions s ON s.id = session_id "
                      "WHERE role = 'user' AND NOT automated AND retracted_at IS NULL ORDER BY m.id DESC LIMIT ?",
                      maxCharactersRead, maxMessagesSampled);
         rows.next();) {
        if (const TokenizedText reading(rows.text(0)); isProse(reading)) {
            ++prose;
            foreign += isForeign(reading) ? 1 : 0;
        }
    }
    return foreign >= minForeignMessages && foreign >= minForeignShare * prose;
}

} // namespace mos
