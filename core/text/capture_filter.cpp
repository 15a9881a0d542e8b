#include "text/capture_filter.h"

#include "text/block_format.h"
#include "text/lexicon.h"
#include "text/unicode.h"

#include <QRegularExpression>

#include <algorithm>
#include <span>

// The markers are those of Hermes Agent 0.19.
namespace mos {
namespace {

using Markers = std::span<const QStringView>;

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
};

// Notes in brackets that are put before the user's words.
constexpr QStringView leadingNotes[] = {
    u"[IMPORTANT:",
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
    for (const QStringView start : summaryStarts) {
        for (qsizetype at = text.indexOf(start); at >= 0; at = text.indexOf(start, at + 1)) {
            if (at == 0 || text.left(at).endsWith(u"\n\n") || (text[at - 1] == '\n' && text.contains(summaryEnd)))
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

// The hooks and Hermes's database mark an image differently, and the gateway may put the time first.
QString withoutPlaceholders(QString text)
{
    static const QRegularExpression placeholder(
        R"(\A\[\d+ images?\] ?|(?m:^\[(?:screenshot|Image attached at: [^\]\n]+)\]$\n?)|)"
        R"(\A\[[A-Z][a-z]{2} \d{4}-\d\d-\d\d \d\d:\d\d:\d\d[^\]\n]{0,12}\] ?|)"
        R"(\[Attached image — stripped after compression\])");
    return text.contains('[') ? text.remove(placeholder).trimmed() : text;
}

QString withoutSharedMachinery(QString text)
{
    text.remove(QChar::Null);
    if (!text.isValidUtf16())
        text = QString::fromUtf8(text.toUtf8());
    text = block::withoutBlocks(text).trimmed();
    return text.contains('[') ? withoutSummary(withoutPlaceholders(text)) : text;
}

} // namespace

UserWords wordsOfUser(const QString &text)
{
    const QString cleaned = withoutSharedMachinery(text);
    QStringView rest = cleaned;
    QStringList dictated;
    for (;;) {
        if (rest.startsWith(skillStart))
            return {{}, skillInstruction(rest).trimmed().toString()};
        if (startsWithAny(rest, wholeMessageMachinery))
            return {dictated.join("\n\n")};
        if (!startsWithAny(rest, leadingNotes))
            break;
        if (const qsizetype end = rest.startsWith(transcriptStart) ? rest.indexOf(u"\"]", transcriptStart.size()) : -1;
            end >= 0) {
            dictated << rest.first(end).sliced(transcriptStart.size()).trimmed().toString();
            rest = rest.sliced(end + 2).trimmed();
        } else {
            rest = afterNote(rest);
        }
    }
    for (const QStringView line : ownMessageLines) {
        if (const qsizetype at = rest.startsWith('[') ? rest.lastIndexOf(line) : -1; at >= 0)
            rest = afterNote(rest.sliced(at + 1));
    }
    // A text file comes first, with nothing to mark its end but the blank line before the caption.
    if (rest.startsWith(u"[Content of ") && before(rest, u"\n").endsWith(u"]:")) {
        const qsizetype caption = rest.lastIndexOf(u"\n\n");
        rest = caption < 0 ? QStringView() : rest.sliced(caption);
    }
    for (const QStringView appendix : appendices)
        rest = before(rest, appendix);
    return {dictated.join("\n\n"), rest.trimmed().toString()};
}

QString spokenByUser(const QString &text)
{
    return wordsOfUser(text).all();
}

QString spokenByAssistant(const QString &text)
{
    // Closed anywhere; or at the start, with the other tag missing.
    static const QRegularExpression reasoning(R"((?s)(?<!`)<(think|thinking|reasoning|REASONING_SCRATCHPAD)>.*?</\1>|)"
                                              R"(\A<(?:think|thinking|reasoning)>.*|\A[^<`]*+</think>)");
    QString said = withoutSharedMachinery(text);
    if (said.contains('<'))
        said = said.remove(reasoning).trimmed();
    return said == u"(empty)" || said == u"[SILENT]" ? QString() : said;
}

QString jobPrompt(const QString &text)
{
    QString prompt = withoutSharedMachinery(text);
    if (const qsizetype at = prompt.indexOf(cronStart); at >= 0)
        return (prompt.left(at) + afterNote(QStringView(prompt).sliced(at)).toString()).trimmed();
    return prompt;
}

bool holdsCompactionSummary(const QString &text)
{
    return text.startsWith(mergedStart) || startsWithAny(text, summaryStarts);
}

QString speakerLabel(QStringView text)
{
    static const QRegularExpression label(R"(\A(?|\[(\p{Lu}[\p{L}\p{M}' .-]{1,30})\] |(\p{Lu}\p{Ll}{1,20}): ))");
    const QStringView start = safeLeft(text, 36);
    if (!start.startsWith('[') && !start.contains(':'))
        return {};
    QString name = label.match(start.toString()).captured(1);
    return Lexicon::english().rolesOf(fold(name).toStdString()) ? QString() : name;
}

} // namespace mos
