#include "text/markdown_fences.h"

#include "text/unicode.h"

#include <QRegularExpression>

namespace mos {
namespace {

constexpr qsizetype maxOpeningLength = 80;
constexpr int maxLinesInPart = 100; // laying text out costs by the line as much as by the character

} // namespace

bool isTableRule(QStringView line)
{
    return line.contains('|') && line.contains('-') &&
           std::ranges::all_of(line, [](QChar c) { return QStringView(u"|-: \r").contains(c); });
}

void FenceTracker::read(QStringView line)
{
    const QStringView text = line.trimmed();
    if (!text.startsWith(u"```") && !text.startsWith(u"~~~"))
        return;
    qsizetype length = 0;
    while (length < text.size() && text[length] == text[0])
        ++length;
    if (isOpen() && length == text.size() && text.startsWith(m_closing)) {
        m_closing.clear();
    } else if (!isOpen() && !text.sliced(length).contains('`')) {
        m_opening = text.left(std::max(length, maxOpeningLength)).toString();
        m_closing = text.left(length).toString();
    }
}

QString fenced(const QString &text, const QString &language)
{
    QString fence = "```";
    while (text.contains(fence))
        fence += '`';
    return fence + language + '\n' + text + '\n' + fence;
}

QString escapedForMarkdown(const QString &text)
{
    static const QRegularExpression active(R"(([\\`*\[\]<>#&]|\b_|_\b))");
    return text.simplified().replace(active, R"(\\1)");
}

QString withFenceClosed(const QString &markdown)
{
    FenceTracker fence;
    for (const QStringView line : QStringView(markdown).split('\n'))
        fence.read(line);
    return fence.isOpen() ? markdown + '\n' + fence.closingLine() : markdown;
}

QStringList splitMarkdown(const QString &markdown, qsizetype limit)
{
    if (markdown.size() <= limit && markdown.count('\n') < maxLinesInPart)
        return {markdown};
    QStringList parts;
    QString part;
    int lines = 0;
    FenceTracker fence;
    QStringView previous;
    QString tableHead;
    const auto cut = [&] {
        parts << (fence.isOpen() ? part + fence.closingLine() : part);
        part = fence.isOpen() ? fence.openingLine().left(maxOpeningLength) + '\n' : tableHead;
        lines = 0;
    };
    for (QStringView line : QStringView(markdown).split('\n')) {
        if (!line.contains('|'))
            tableHead.clear();
        const bool atBreak = line.trimmed().isEmpty() && !fence.isOpen() && part.size() > limit / 2;
        if (lines > 0 && (atBreak || part.size() + line.size() > limit || lines >= maxLinesInPart))
            cut();
        while (line.size() > limit) {
            const qsizetype space = line.left(limit).lastIndexOf(' ');
            const QStringView piece = safeLeft(line, space > limit / 2 ? space + 1 : limit);
            part.append(piece).append('\n');
            line = line.sliced(piece.size());
            cut();
        }
        fence.read(line);
        if (!fence.isOpen() && isTableRule(line) && previous.size() + line.size() < limit / 2)
            tableHead = previous.toString() + '\n' + line.toString() + '\n';
        previous = line;
        part.append(line).append('\n');
        ++lines;
    }
    return parts << part;
}

} // namespace mos
