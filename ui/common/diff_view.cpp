#include "ui/common/diff_view.h"

#include "ui/common/theme.h"

#include <QEvent>
#include <QTextBlock>

namespace mos {

DiffView::DiffView()
{
    setAccessibleName(tr("The change"));
    setReadOnly(true);
    setAcceptDrops(false);
    setFont(theme::monospace(font()));
}

void DiffView::setDiff(const QString &diff)
{
    constexpr qsizetype maxLines = 400;
    const QStringList lines = diff.split('\n');
    const auto more = static_cast<int>(lines.size() - maxLines);
    const QString shown =
        more > 0 ? lines.first(maxLines).join('\n') + "\n@@ " + tr("%Ln more line(s)", nullptr, more) : diff;
    if (shown == toPlainText())
        return;
    setPlainText(shown);
    colour();
}

void DiffView::changeEvent(QEvent *event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        colour();
}

void DiffView::colour()
{
    QList<QTextEdit::ExtraSelection> marks;
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QTextEdit::ExtraSelection mark{QTextCursor(block), {}};
        // In one step, since moving by characters shapes the line again for each.
        mark.cursor.setPosition(std::min(block.position() + block.length(), document()->characterCount() - 1),
                                QTextCursor::KeepAnchor);
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
        if (block.text().startsWith('@'))
            mark.format.setForeground(theme::muted(palette()));
        else if (block.text().startsWith('+') || block.text().startsWith('-'))
            mark.format.setBackground(
                theme::wash(palette(), block.text().startsWith('+') ? theme::Tone::Good : theme::Tone::Bad));
        marks << mark;
    }
    setExtraSelections(marks);
}

} // namespace mos
