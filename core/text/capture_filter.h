#pragma once

#include <QString>

namespace mos {

// What a person said in a user message, or what the model said in a reply: without injected blocks, compaction
// summaries, the agent's notes to itself, reasoning and media placeholders. Empty if nothing was said.
QString spokenByUser(const QString &text);

// The same in parts. Version 0.1 stored only the last, and its keys and tombstones know a message by that.
struct UserWords
{
    [[nodiscard]] QString all() const
    {
        return leading.isEmpty() || last.isEmpty() ? QString(leading + last) : QString(leading + "\n\n" + last);
    }

    QString leading{}; // a voice note, the user's own note in brackets, or a caption's first paragraphs
    QString last{};
    bool mayBeFile = false; // it cannot be told where an attached file ends and its caption begins
};
UserWords wordsOfUser(const QString &text);
QString spokenByAssistant(const QString &text);

// A scheduled job's or a subagent's prompt without the preamble that every one of them gets.
QString jobPrompt(const QString &text);

bool holdsCompactionSummary(const QString &text);

// The name in "Ada: hello" or "[Ada] hello", as transcripts and group chats label their speakers; or nothing.
QString speakerLabel(QStringView text);

} // namespace mos
