#pragma once

#include <QTextCursor>

// What keys do in a Markdown text. Each is one step to undo.
namespace mos {

// A new line, which goes on with a list or a quote. On an empty item it ends the list instead.
void breakLine(QTextCursor &cursor);
// Moves the selected items of a list in or out. False if the cursor is in none.
bool indentItems(QTextCursor &cursor, bool inwards);
// Puts the mark around the selection or the word at the cursor, or takes it away.
void toggleMark(QTextCursor &cursor, const QString &mark);

} // namespace mos
