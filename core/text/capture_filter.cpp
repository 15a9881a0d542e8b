#include "text/capture_filter.h"

#include "text/block_format.h"
#include "text/lexicon.h"
#include "text/unicode.h"

#include <QRegularExpression>

namespace mos {
namespace {

QString withoutSharedMachinery(QString text)
{
    text.remove(QChar::Null);
    if (!text.isValidUtf16())
        text = QString::fromUtf8(text.toUtf8());
    text = block::withoutBlocks(text).trimmed();
    for (const CaptureFilter *filter : captureFilters())
        text = filter->withoutMachinery(text);
    return text;
}

// `.*?` would search to the end again from each tag that is never closed.
QString withoutReasoning(QString reply)
{
    static const QRegularExpression opening("(?<!`)<(think|thinking|reasoning|REASONING_SCRATCHPAD)>");
    static const QRegularExpression unpaired(R"((?s)\A<(?:think|thinking|reasoning)>.*|\A[^<`]*+</think>)");
    QString said;
    QStringList unclosed;
    qsizetype from = 0;
    for (const QRegularExpressionMatch &tag : opening.globalMatch(reply)) {
        const QString closing = "</" + tag.captured(1) + '>';
        if (tag.capturedStart() < from || unclosed.contains(closing))
            continue;
        if (const qsizetype end = reply.indexOf(closing, tag.capturedEnd()); end < 0) {
            unclosed << closing;
        } else {
            said += QStringView(reply).sliced(from, tag.capturedStart() - from);
            from = end + closing.size();
        }
    }
    return said.append(reply.remove(0, from)).remove(unpaired).trimmed();
}

} // namespace

std::vector<const CaptureFilter *> &captureFilters()
{
    static std::vector<const CaptureFilter *> filters;
    return filters;
}

UserWords wordsOfUser(const QString &text)
{
    UserWords words{{}, withoutSharedMachinery(text)};
    for (const CaptureFilter *filter : captureFilters()) {
        const UserWords found = filter->wordsOfUser(words.last, text.endsWith('\n'));
        words = {UserWords{words.leading, found.leading}.all(), found.last, words.mayBeFile || found.mayBeFile,
                 words.wrapped.isEmpty() ? found.wrapped : words.wrapped};
    }
    return words;
}

QString spokenByUser(const QString &text)
{
    return wordsOfUser(text).all();
}

QString spokenByAssistant(const QString &text)
{
    QString said = withoutSharedMachinery(text);
    if (said.contains('<'))
        said = withoutReasoning(said);
    return std::ranges::any_of(captureFilters(), [&](const CaptureFilter *filter) { return filter->isSilence(said); })
               ? QString()
               : said;
}

QString jobPrompt(const QString &text)
{
    QString prompt = withoutSharedMachinery(text);
    for (const CaptureFilter *filter : captureFilters())
        prompt = filter->jobPrompt(prompt);
    return prompt;
}

QString skeletonOf(QString text)
{
    for (const CaptureFilter *filter : captureFilters())
        text = filter->skeletonOf(text);
    return text.simplified();
}

bool looksRedacted(const QString &text)
{
    return std::ranges::any_of(captureFilters(),
                               [&](const CaptureFilter *filter) { return filter->looksRedacted(text); });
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
