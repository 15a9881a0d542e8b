#pragma once

#include <QString>

#include <vector>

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
    QString wrapped{};      // all that version 0.1 stored, where that was more than the last part
};
UserWords wordsOfUser(const QString &text);
QString spokenByAssistant(const QString &text);

// A scheduled job's or a subagent's prompt without the preamble that every one of them gets.
QString jobPrompt(const QString &text);

// What stays the same when an agent masks a token, an address with a password or a phone number in the text.
QString skeletonOf(QString text);
// Whether it has the marks that an agent's masking leaves.
bool looksRedacted(const QString &text);

// The markers that one agent puts into messages. The functions above apply those of every registered agent, since a
// history does not always say where it is from.
class CaptureFilter
{
public:
    CaptureFilter() = default;
    virtual ~CaptureFilter() = default;
    Q_DISABLE_COPY_MOVE(CaptureFilter)

    // What any message may have, such as a summary. The next three get what this leaves.
    [[nodiscard]] virtual QString withoutMachinery(const QString &text) const = 0;
    [[nodiscard]] virtual UserWords wordsOfUser(const QString &text, bool endedInLineEnd) const = 0;
    [[nodiscard]] virtual QString jobPrompt(const QString &prompt) const = 0;
    [[nodiscard]] virtual bool isSilence(const QString &reply) const = 0;
    [[nodiscard]] virtual QString skeletonOf(const QString &text) const = 0;
    [[nodiscard]] virtual bool looksRedacted(const QString &text) const = 0;
};

std::vector<const CaptureFilter *> &captureFilters();

// The name in "Ada: hello" or "[Ada] hello", as transcripts and group chats label their speakers; or nothing.
QString speakerLabel(QStringView text);

} // namespace mos
