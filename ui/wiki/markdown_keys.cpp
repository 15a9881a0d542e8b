#include "ui/wiki/markdown_keys.h"

#include <QRegularExpression>
#include <QTextBlock>
#include <QTextDocument>

namespace mos {
namespace {

// Captures the quote, the indentation, the bullet or the number with its stop, and the box.
QRegularExpressionMatch lineStart(const QTextBlock &block)
{
    static const QRegularExpression start(R"(\A((?: {0,3}> ?)*)([ \t]*)(?:(?:([-*+])|(\d{1,9})([.)])) +(\[.\] +)?)?)");
    return start.match(block.text());
}

bool isItem(const QRegularExpressionMatch &start)
{
    return start.hasCaptured(3) || start.hasCaptured(4);
}

// The highlighter keeps a state above 1 for the lines of a fence.
bool isInFence(const QTextBlock &block)
{
    return block.userState() > 1;
}

} // namespace

void breakLine(QTextCursor &cursor)
{
    const QRegularExpressionMatch start = lineStart(cursor.block());
    const bool goesOn = !isInFence(cursor.block()) && (isItem(start) || start.capturedLength(1) > 0);
    if (cursor.hasSelection() || cursor.positionInBlock() < start.capturedLength())
        return cursor.insertText("\n");
    if (goesOn && start.capturedLength() == cursor.block().text().size()) {
        if (start.capturedLength(2) > 0 && indentItems(cursor, false))
            return;
        cursor.setPosition(cursor.block().position() + static_cast<int>(isItem(start) ? start.capturedLength(1) : 0),
                           QTextCursor::KeepAnchor);
        return cursor.removeSelectedText();
    }
    QString next = '\n' + start.captured(1) + start.captured(2);
    if (goesOn && isItem(start)) {
        next += start.hasCaptured(3) ? start.captured(3)
                                     : QString::number(start.captured(4).toInt() + 1) + start.captured(5);
        next += start.hasCaptured(6) ? " [ ] " : " ";
    }
    cursor.insertText(next);
}

bool indentItems(QTextCursor &cursor, bool inwards)
{
    const QTextDocument *document = cursor.document();
    const QTextBlock first = document->findBlock(cursor.selectionStart());
    const QTextBlock end = document->findBlock(std::max(cursor.selectionEnd() - 1, cursor.selectionStart())).next();
    if (!isItem(lineStart(first)) || isInFence(first))
        return false;
    QTextCursor edit(first);
    edit.beginEditBlock();
    for (QTextBlock block = first; block != end; block = block.next()) {
        const QRegularExpressionMatch start = lineStart(block);
        edit.setPosition(block.position() + static_cast<int>(start.capturedEnd(1)));
        const int width =
            start.captured(2).startsWith('\t') ? 1 : std::min(static_cast<int>(start.capturedLength(2)), 4);
        edit.setPosition(edit.position() + (inwards ? 0 : width), QTextCursor::KeepAnchor);
        edit.insertText(inwards ? "\t" : "");
    }
    edit.endEditBlock();
    return true;
}

void toggleMark(QTextCursor &cursor, const QString &mark)
{
    const QTextDocument *document = cursor.document();
    const auto isWord = [&](int at) { return document->characterAt(at).isLetterOrNumber(); };
    const auto isMark = [&](int at) { return document->characterAt(at) == mark.front(); };
    int begin = cursor.selectionStart();
    int end = cursor.selectionEnd();
    const auto size = static_cast<int>(mark.size());
    // Typed to the end of what was begun with this key.
    if (begin == end && isWord(begin - 1) && isMark(end) && isMark(end + size - 1))
        return cursor.setPosition(end + size);
    for (; !cursor.hasSelection() && isWord(begin - 1); --begin) {
    }
    for (; !cursor.hasSelection() && isWord(end); ++end) {
    }
    const auto isEdge = [&](int at) { return document->characterAt(at).isSpace(); };
    for (; begin < end && isEdge(begin); ++begin) {
    }
    for (; begin < end && isEdge(end - 1); --end) {
    }
    for (; end - begin > 2 && isMark(begin) && isMark(end - 1); ++begin)
        --end;
    int around = 0;
    while (around < 3 && isMark(begin - 1 - around) && isMark(end + around))
        ++around;
    const bool isOn = size == 1 ? around % 2 == 1 : around >= size;
    cursor.beginEditBlock();
    for (const int at : {end, isOn ? begin - size : begin}) {
        cursor.setPosition(at);
        cursor.setPosition(at + (isOn ? size : 0), QTextCursor::KeepAnchor);
        cursor.insertText(isOn ? QString() : mark);
    }
    cursor.endEditBlock();
    const int shift = isOn ? -size : size;
    cursor.setPosition(begin + shift);
    cursor.setPosition(end + shift, QTextCursor::KeepAnchor);
}

} // namespace mos
