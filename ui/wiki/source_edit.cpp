#include "ui/wiki/source_edit.h"

#include "ui/common/theme.h"
#include "ui/wiki/markdown_highlighter.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QScrollBar>
#include <QStringListModel>
#include <QTextBlock>

namespace mos {

namespace {

constexpr qsizetype maxChoices = 40;

// Those that start with what was typed come first.
QStringList best(QStringList choices, const QString &typed)
{
    choices.removeDuplicates();
    std::ranges::stable_partition(choices,
                                  [&](const QString &choice) { return choice.startsWith(typed, Qt::CaseInsensitive); });
    return choices.mid(0, maxChoices);
}

QStringList linkChoices(const PageNames &names, const QString &typed)
{
    QStringList choices;
    for (const PageHead &page : names.pages()) {
        if (choices.size() > 10 * maxChoices)
            break;
        if (page.file.startsWith(archiveFolder))
            continue;
        if (page.file.contains(typed, Qt::CaseInsensitive) || page.title.contains(typed, Qt::CaseInsensitive))
            choices << names.targetFor(page);
        for (const QString &alias : page.aliases.filter(typed, Qt::CaseInsensitive))
            choices << names.targetFor(page) + '|' + alias;
    }
    return best(choices, typed);
}

QStringList tagChoices(const PageNames &names, const QString &typed)
{
    QStringList choices;
    for (const PageHead &page : names.pages())
        choices << page.tags.filter(typed, Qt::CaseInsensitive);
    choices.removeAll(typed); // autosave has made it a tag already
    return best(choices, typed);
}

} // namespace

SourceEdit::SourceEdit() : m_choices(new QStringListModel(this)), m_completer(new QCompleter(m_choices, this))
{
    setAccessibleName(tr("The page's text"));
    setFont(theme::monospace(font()));
    setAcceptDrops(false);
    setTabStopDistance(fontMetrics().horizontalAdvance("    "));
    document()->setDocumentMargin(theme::gap + 4);
    m_completer->setWidget(this);
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    connect(m_completer, qOverload<const QString &>(&QCompleter::activated), this, &SourceEdit::complete);
}

void SourceEdit::changeTo(const QString &text)
{
    const QString now = this->text();
    qsizetype head = std::ranges::mismatch(now, text).in1 - now.begin();
    head -= head > 0 && now[head - 1].isHighSurrogate() ? 1 : 0;
    qsizetype tail =
        std::mismatch(now.rbegin(), now.rbegin() + (std::min(now.size(), text.size()) - head), text.rbegin()).first -
        now.rbegin();
    tail -= tail > 0 && now[now.size() - tail].isLowSurrogate() ? 1 : 0;
    QTextCursor cursor(document());
    cursor.setPosition(static_cast<int>(head));
    cursor.setPosition(static_cast<int>(now.size() - tail), QTextCursor::KeepAnchor);
    cursor.insertText(text.sliced(head, text.size() - head - tail));
}

void SourceEdit::goTo(qsizetype place)
{
    QTextCursor cursor(document());
    cursor.setPosition(std::min(static_cast<int>(place), document()->characterCount() - 1));
    setTextCursor(cursor);
    centerCursor();
}

void SourceEdit::keyPressEvent(QKeyEvent *event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const bool isOffering = m_completer->popup()->isVisible();
    if (isOffering && (isEnter || event->key() == Qt::Key_Tab || event->key() == Qt::Key_Escape))
        return event->ignore(); // for the completer
    if (isEnter && event->modifiers().testFlag(Qt::ControlModifier))
        return follow(textCursor());
    if (isEnter) // with Shift it would be a line separator, which no file has
        insertPlainText("\n");
    else
        QPlainTextEdit::keyPressEvent(event);
    if (isOffering || (!event->text().isEmpty() && event->text().front().isPrint()))
        offerCompletions();
}

void SourceEdit::mouseReleaseEvent(QMouseEvent *event)
{
    QPlainTextEdit::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && event->modifiers().testFlag(Qt::ControlModifier))
        follow(cursorForPosition(event->pos()));
}

void SourceEdit::changeEvent(QEvent *event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && isVisible())
        highlightMarkdown(this);
}

// Not sooner, since loading the rules would hold up the window's start.
void SourceEdit::showEvent(QShowEvent *event)
{
    QPlainTextEdit::showEvent(event);
    highlightMarkdown(this);
}

void SourceEdit::follow(const QTextCursor &cursor)
{
    const QString line = cursor.block().text();
    const qsizetype place =
        cursor.positionInBlock() - (line.size() - QString(line).remove(QRegularExpression(R"(^\s+)")).size());
    for (const Outline::Link &link : Outline(line.trimmed()).links) {
        if (place >= link.begin && place <= link.end)
            return emit linkChosen(link.target, link.heading);
    }
}

void SourceEdit::offerCompletions()
{
    static const QRegularExpression begun(R"((?:\[\[([^][|#]*)|(?<!\S)#([\p{L}\p{N}_/-]+))$)");
    const QRegularExpressionMatch match =
        begun.match(textCursor().block().text().left(textCursor().positionInBlock()).right(200));
    m_completesLink = match.capturedStart(1) >= 0;
    const QString typed = match.captured(m_completesLink ? 1 : 2);
    m_typedLength = static_cast<int>(typed.size());
    m_choices->setStringList(!match.hasMatch() ? QStringList()
                                               : (m_completesLink ? linkChoices : tagChoices)(*m_names, typed));
    if (m_choices->rowCount() == 0)
        return m_completer->popup()->hide();
    m_completer->complete(
        QRect(cursorRect().topLeft(), QSize(fontMetrics().averageCharWidth() * 44, cursorRect().height())));
    m_completer->popup()->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

void SourceEdit::complete(const QString &choice)
{
    QTextCursor cursor = textCursor();
    const bool isClosed = cursor.block().text().mid(cursor.positionInBlock()).startsWith(u"]]");
    cursor.setPosition(cursor.position() - m_typedLength, QTextCursor::KeepAnchor);
    cursor.insertText(choice + (m_completesLink && !isClosed ? "]]" : ""));
    setTextCursor(cursor);
}

} // namespace mos
