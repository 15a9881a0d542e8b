#pragma once

#include <QString>

namespace mos {

// What a person said in a user message, or what the model said in a reply: without injected blocks, compaction
// summaries, the agent's notes to itself, reasoning and media placeholders. Empty if nothing was said.
QString spokenByUser(const QString &text);

// The same, with a voice note that an older Hermes wrapped apart from what was typed.
struct UserWords
{
    [[nodiscard]] QString all() const
    {
        return dictated.isEmpty() || typed.isEmpty() ? QString(dictated + typed) : QString(dictated + "\n\n" + typed);
    }

    QString dictated{};
    QString typed{};
};
UserWords wordsOfUser(const QString &text);
QString spokenByAssistant(const QString &text);

// A scheduled job's or a subagent's prompt without the preamble that every one of them gets.
QString jobPrompt(const QString &text);

bool holdsCompactionSummary(const QString &text);

// The name in "Ada: hello" or "[Ada] hello", as transcripts and group chats label their speakers; or nothing.
QString speakerLabel(QStringView text);

} // namespace mos
