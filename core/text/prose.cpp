#include "text/prose.h"

#include "text/markdown_fences.h"
#include "text/patterns.h"
#include "text/splitting.h"

namespace mos {
namespace {

constexpr qsizetype maxProseSentenceLength = 600;

} // namespace

std::vector<TextRange> proseSentences(const QString &text)
{
    static const QRegularExpression notProse =
        pattern(R"(^(?: {4}|\t)(?!\s*[-*•] )|^\s*(?:#+ |[>|]|```|~~~|{log line}))");
    static const QRegularExpression bullet(R"(^\s*(?:[-*+•]|\d\d?[.)])\s+)");
    std::vector<TextRange> sentences;
    FenceTracker fence;
    for (const QStringView line : QStringView(text).tokenize(u'\n')) {
        fence.read(line);
        const QString start = line.left(maxProseSentenceLength).toString();
        if (fence.isOpen() || start.contains(notProse))
            continue;
        for (const QStringView sentence :
             splitSentences(line.sliced(bullet.match(start).capturedLength()), maxProseSentenceLength))
            sentences.push_back({sentence.begin() - text.cbegin(), sentence.end() - text.cbegin()});
    }
    return sentences;
}

} // namespace mos
