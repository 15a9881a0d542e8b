#include "ui/common/chat_markdown.h"

#include "text/markdown_fences.h"

#include <QObject>
#include <QRegularExpression>

#include <map>

namespace mos {
namespace {

// Qt 6.4 starts every list at 1, so an item that would get another number is left as plain text.
class ListNumbers
{
public:
    QString keep(QString line)
    {
        static const QRegularExpression item(R"(\A( *)(\d{1,9})[.)] )");
        const QRegularExpressionMatch match = item.match(line);
        if (!match.hasMatch()) {
            if (!line.isEmpty() && !line.front().isSpace())
                m_nextByIndent.clear();
            return line;
        }
        int &next = m_nextByIndent[match.capturedLength(1)];
        const int number = match.captured(2).toInt();
        const bool inStep = number == 1 || (number == next && next > 0);
        next = inStep ? number + 1 : 0;
        return inStep ? line : line.insert(match.capturedEnd(2), '\\');
    }

private:
    std::map<qsizetype, int> m_nextByIndent;
};

QString prose(QString text, Writer writer)
{
    static const QRegularExpression literal(R"((\\|(?<!\w)_+|_+(?!\w)|(?<=\w)\*(?=\w)))");
    static const QRegularExpression image(R"(!\[([^\]]*)\](?=[(\[]))");
    if (writer == Writer::Person) {
        QString escaped;
        qsizetype copied = 0;
        for (const QRegularExpressionMatch &match : literal.globalMatch(text)) {
            escaped += text.sliced(copied, match.capturedStart() - copied);
            for (const QChar c : match.capturedView())
                escaped.append('\\').append(c);
            copied = match.capturedEnd();
        }
        text = escaped + text.sliced(copied);
    }
    return text.replace(image, "[\\[" + QObject::tr("image:") + " \\1\\]]");
}

// Code that was pasted without a fence. Within a list the indentation is markup.
QString withIndentKept(const QString &line, bool &isInList)
{
    static const QRegularExpression item(R"(\A\s*(?:[-*+]|\d{1,9}[.)]) )");
    const qsizetype indent =
        std::ranges::find_if_not(line, [](QChar c) { return c == ' ' || c == '\t'; }) - line.begin();
    if (indent == line.size())
        return line;
    isInList = line.contains(item) || (isInList && indent > 0);
    return isInList ? line : line.first(indent).replace('\t', "    ").replace(' ', QChar::Nbsp) + line.sliced(indent);
}

} // namespace

QString chatMarkdown(const QString &message, Writer writer)
{
    static const QRegularExpression definition(R"(\A( {0,3})(\[[^\]]+\]:))");
    QString markdown;
    FenceTracker fence;
    ListNumbers numbers;
    bool isInList = false;
    for (const QString &line : QString(message).remove('\r').split('\n')) {
        const bool wasOpen = fence.isOpen();
        fence.read(line);
        if (wasOpen || fence.isOpen()) {
            markdown += (wasOpen ? line : numbers.keep(line)) + '\n';
            continue;
        }
        QStringList pieces = withIndentKept(line, isInList).split('`'); // every second one is code
        for (qsizetype at = 0; at < pieces.size(); at += 2)
            pieces[at] = prose(pieces[at], writer);
        markdown += numbers.keep(pieces.join('`').replace(definition, "\\1\\\\2")) + (line.isEmpty() ? "\n" : "  \n");
    }
    return markdown;
}

} // namespace mos
