#include "agents/hermes/hermes_filter.h"

#include <QRegularExpression>
#include <algorithm>
#include <span>

namespace mos {
namespace {

using Markers = std::span<const QStringView>;

constexpr int maxLeadingNotes = 100;
constexpr qsizetype maxCaptionLength = 1024; // Telegram's and WhatsApp's limit

constexpr QStringView summaryStarts[] = {u"[CONTEXT COMPACTION", u"[CONTEXT SUMMARY]"};
constexpr QStringView summaryEnd = u"--- END OF CONTEXT SUMMARY";
constexpr QStringView mergedStart = u"[PRIOR CONTEXT";
constexpr QStringView mergedEnd = u"[END OF PRIOR CONTEXT";
constexpr QStringView skillStart = u"[IMPORTANT: The user has invoked the ";
constexpr QStringView transcriptStart = u"[The user sent a voice message~ Here's what they said: \"";
constexpr QStringView cronStart = u"[IMPORTANT: You are running as a scheduled";

// Nothing in a message that starts with one of these is the user's.
constexpr QStringView wholeMessageMachinery[] = {
    cronStart,
    u"You are running as a scheduled",
    u"[IMPORTANT: Background process",
    u"[IMPORTANT: The \"",
    u"[IMPORTANT: The user launched this CLI session",
    u"[Background process ",
    u"[ASYNC DELEGATION",
    u"[Continuing toward ",
    u"[Your active task list was preserved",
    u"[Cron delivery:",
    u"[Attached file: ",
    u"You've reached the maximum number of tool-calling iterations",
    u"You just executed tool calls but returned an empty",
    u"Review the conversation above and consider saving to memory",
    u"Review the conversation above and update the skill library",
    u"Review the conversation above and update two things:",
    u"(The user sent a message with no text content)",
    u"[/init] ",
    u"[/initiate-setup]",
    u"[Goal set] ",
    u"[The work looks complete, but the task is still open]",
    u"[System: the previous turn",
    u"[IMPORTANT: Cron job ",
    u"[ASYNC COMPLETE",
    u"[ASYNC BATCH COMPLETE",
    u"A background fan-out of ",
    u"A background subagent you dispatched earlier has finished.",
    u"[STILL IN PROGRESS — ", // with a copy of the request
    u"[Planning state preserved",
    u"Continue from the compressed conversation context above.",
    u"Your previous turn indicated a tool call but none was included.",
};

constexpr QStringView recurringPrompts[] = {u"[Heartbeat — ", u"[/loop wakeup #"};

// The agent's own text, with the user's words in it.
struct Wrapper
{
    QStringView start;
    QStringView beforeWords;
    QStringView afterWords;
};
constexpr Wrapper wrappers[] = {
    {u"[OUT-OF-BAND USER MESSAGE", u"]\n", u"[/OUT-OF-BAND USER MESSAGE]"},
    {u"[/learn] ", u"THE REQUEST:\n", u"\n\nThe request is open-ended"},
    {u"[/plan — ", u"Task to plan:\n", u"\n\n"},
};

// What stands for a reply when there was none.
constexpr QStringView silences[] = {
    u"(empty)",
    u"[SILENT]",
    u"NO_REPLY",
    u"Your request was not processed. Send it again if you still want me to carry it out.",
    u"This turn did not complete. Some actions may already have run; verify their effects before resending.",
};

// Notes in brackets that are put before the user's words.
constexpr QStringView leadingNotes[] = {
    u"[IMPORTANT: MCP servers have been reloaded",
    u"[IMPORTANT: The following skill",
    u"[IMPORTANT: Watch patterns disabled",
    u"[IMPORTANT: Watch-pattern ",
    u"[SYSTEM:",
    u"[System: The ",
    u"[System: You",
    u"[System: Continue",
    u"[User attached ",
    u"[System note:",
    u"[SYSTEM NOTE:",
    u"[Runtime note:",
    u"[Note: model was just switched",
    u"[Note: Some earlier conversation turns",
    u"[Replying to",
    u"[The user sent ",
    u"[The user attached ",
    u"[User sent ",
    u"[If you need a closer look",
    u"[You can try examining it",
    u"[Voice input",
    u"[Voice channel now:",
    u"[Triggering message id:",
    u"[Session was just handed off",
    u"[Delivered from ",
};

// In a group, other people's messages are put first as context; the sender's own follow one of these lines.
constexpr QStringView ownMessageLines[] = {u"\n[New message]", u"\n[Current addressed message",
                                           u"\n[End of thread context"};

// The agent appends these, and all that follows them, to the user's words.
constexpr QStringView appendices[] = {u"\n--- Context Warnings ---\n", u"\n--- Attached Context ---\n",
                                      u"\n[Your active task list was preserved", u"\n[Attached file: "};

bool startsWithAny(QStringView text, Markers markers)
{
    return std::ranges::any_of(markers, [&](QStringView marker) { return text.startsWith(marker); });
}

QStringView before(QStringView text, QStringView marker)
{
    const qsizetype at = text.indexOf(marker);
    return at < 0 ? text : text.left(at);
}

// What follows the note that `text` starts with. Its brackets need not balance, as it may quote anything.
QStringView afterNote(QStringView text)
{
    if (text.startsWith(u"[Replying to")) {
        if (const qsizetype end = text.indexOf(u"\"]\n\n"); end >= 0)
            return text.sliced(end + 2).trimmed();
    }
    int depth = 0;
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (text[at] == '[')
            ++depth;
        else if (text[at] == ']' && (--depth == 0 || text.sliced(at + 1).startsWith(u"\n\n")))
            return text.sliced(at + 1).trimmed();
    }
    return {};
}

QStringView afterSummary(QStringView text)
{
    const qsizetype marker = text.lastIndexOf(summaryEnd);
    if (marker < 0)
        return {};
    const QStringView rest = text.sliced(marker + summaryEnd.size());
    const QStringView line = before(rest, u"\n");
    const qsizetype dashes = line.indexOf(u"---");
    return rest.sliced(dashes < 0 ? line.size() : dashes + 3).trimmed();
}

qsizetype summaryPosition(QStringView text)
{
    const bool hasEnd = text.contains(summaryEnd);
    for (const QStringView start : summaryStarts) {
        for (qsizetype at = text.indexOf(start); at >= 0; at = text.indexOf(start, at + 1)) {
            if (at == 0 || text.left(at).endsWith(u"\n\n") || (text[at - 1] == '\n' && hasEnd))
                return at;
        }
    }
    return -1;
}

QString withoutSummary(QStringView text)
{
    const bool merged = text.startsWith(mergedStart);
    if (merged)
        text = afterNote(text);
    const qsizetype start = merged && text.contains(mergedEnd) ? text.indexOf(mergedEnd) : summaryPosition(text);
    if (start < 0)
        return text.toString();
    return (text.left(start).trimmed().toString() + "\n\n" + afterSummary(text).toString()).trimmed();
}

QStringView skillInstruction(QStringView text)
{
    constexpr QStringView bundleMarker = u"\nUser instruction: ";
    constexpr QStringView singleMarker = u"alongside the skill invocation: ";
    if (before(text, u"\n").contains(u" skill bundle,")) {
        const qsizetype at = text.indexOf(bundleMarker);
        return at < 0 ? QStringView() : before(text.sliced(at + bundleMarker.size()), u"\n\n[Loaded as part of the ");
    }
    const qsizetype at = text.lastIndexOf(singleMarker);
    return at < 0 ? QStringView() : before(text.sliced(at + singleMarker.size()), u"\n\n[Runtime note:");
}

QString unwrapped(QStringView text, const Wrapper &wrapper)
{
    const qsizetype at = text.indexOf(wrapper.beforeWords);
    return at < 0 ? QString()
                  : before(text.sliced(at + wrapper.beforeWords.size()), wrapper.afterWords).trimmed().toString();
}

// In a shared chat the sender's name comes first, also on what the agent wrote for them.
QStringView afterSenderName(QStringView text)
{
    constexpr qsizetype maxNameLength = 80;
    const qsizetype end = text.startsWith('[') ? text.left(maxNameLength).indexOf(u"] [") : -1;
    return text.sliced(end < 0 ? 0 : end + 2);
}

// The hooks and Hermes's database mark an image differently, and the gateway may put the time first.
QString withoutPlaceholders(QString text)
{
    static const QRegularExpression placeholder(
        R"(\A\[\d+ images?\] ?|(?m:^\[(?:screenshot|Image attached at: [^\]\n]+)\]$\n?)|)"
        R"(\A\[[A-Z][a-z]{2} \d{4}-\d\d-\d\d \d\d:\d\d:\d\d[^\]\n]{0,12}\] ?|)"
        R"(\[Attached image — stripped after compression\])");
    return text.contains('[') ? text.remove(placeholder).trimmed() : text;
}

// A text file comes first, and only a blank line parts it from the caption. Most files end in a line end of their own,
// which tells. Otherwise the last paragraphs are kept as far as they could be a caption.
UserWords captionOf(QStringView message, bool endsInLineEnd)
{
    const qsizetype last = message.lastIndexOf(u"\n\n");
    if (last < 0 || endsInLineEnd)
        return {};
    const qsizetype earliest = std::clamp<qsizetype>(message.size() - maxCaptionLength - 2, 0, last);
    const qsizetype sure = message.lastIndexOf(u"\n\n\n");
    const qsizetype begin = sure >= 0 && sure + 1 >= earliest ? sure : message.indexOf(u"\n\n", earliest);
    return {message.first(last).mid(begin).trimmed().toString(), message.sliced(last).trimmed().toString(),
            begin != sure};
}

} // namespace

QString HermesFilter::withoutMachinery(const QString &text) const
{
    return text.contains('[') ? withoutSummary(withoutPlaceholders(text)) : text;
}

UserWords HermesFilter::wordsOfUser(const QString &text, bool endedInLineEnd) const
{
    QStringView rest = text;
    QStringList leading;
    for (int notes = 0; notes < maxLeadingNotes; ++notes) {
        if (rest.startsWith(skillStart))
            return {{}, skillInstruction(rest).trimmed().toString()};
        if (startsWithAny(rest, wholeMessageMachinery) || startsWithAny(rest, recurringPrompts) ||
            startsWithAny(afterSenderName(rest), recurringPrompts))
            return {leading.join("\n\n")};
        for (const Wrapper &wrapper : wrappers) {
            if (rest.startsWith(wrapper.start))
                return {leading.join("\n\n"), unwrapped(rest, wrapper), false, rest.toString()};
        }
        if (rest.startsWith(u"[IMPORTANT:") && !startsWithAny(rest, leadingNotes)) { // the user's own
            const QStringView note = rest.chopped(afterNote(rest).size());
            leading << note.trimmed().toString();
            rest = rest.sliced(note.size());
        } else if (!startsWithAny(rest, leadingNotes)) {
            break;
        } else if (const qsizetype end =
                       rest.startsWith(transcriptStart) ? rest.indexOf(u"\"]", transcriptStart.size()) : -1;
                   end >= 0) {
            leading << rest.first(end).sliced(transcriptStart.size()).trimmed().toString();
            rest = rest.sliced(end + 2).trimmed();
        } else {
            rest = afterNote(rest);
        }
    }
    for (const QStringView line : ownMessageLines) {
        if (const qsizetype at = rest.startsWith('[') ? rest.lastIndexOf(line) : -1; at >= 0)
            rest = afterNote(rest.sliced(at + 1));
    }
    for (const QStringView appendix : appendices)
        rest = before(rest, appendix);
    const bool hasFile = rest.startsWith(u"[Content of ") && before(rest, u"\n").endsWith(u"]:");
    UserWords words = hasFile ? captionOf(rest.trimmed(), endedInLineEnd) : UserWords{{}, rest.trimmed().toString()};
    if (!words.leading.isEmpty())
        leading << words.leading;
    words.leading = leading.join("\n\n");
    return words;
}

QString HermesFilter::jobPrompt(const QString &prompt) const
{
    if (const qsizetype at = prompt.indexOf(cronStart); at >= 0)
        return (prompt.left(at) + afterNote(QStringView(prompt).sliced(at)).toString()).trimmed();
    return prompt;
}

bool HermesFilter::isSilence(const QString &reply) const
{
    return std::ranges::count(silences, reply) > 0;
}

QString HermesFilter::skeletonOf(const QString &text) const
{
    static const QRegularExpression maskable(
        R"(-----(?:BEGIN|END)[A-Z ]{0,30}PRIVATE KEY-----|\[REDACTED PRIVATE KEY\]|«redacted[^»]{0,40}»|)"
        R"re((?<![!-~])(?!\[secret\]|\[redacted\])[("'\[]?(?:[A-Za-z']{1,19}|\d{1,6})[)"'\].,;:!?]{0,2}(?![!-~])(*SKIP)(*F)|[!-~]++)re");
    return QString(text).remove(maskable).simplified();
}

bool HermesFilter::looksRedacted(const QString &text) const
{
    static const QRegularExpression mark(
        R"(\*\*\*|[!-~]{4}\.\.\.[\w=+/-]{4}|«redacted|\[redacted\]|\[REDACTED PRIVATE KEY\])");
    return text.contains(mark);
}

bool holdsCompactionSummary(const QString &text)
{
    return text.startsWith(mergedStart) || startsWithAny(text, summaryStarts);
}

} // namespace mos
