#include "ui/wiki/source_edit.h"

#include "text/patch.h"
#include "ui/common/theme.h"
#include "ui/wiki/markdown_highlighter.h"
#include "ui/wiki/markdown_keys.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QFileInfo>
#include <QImageReader>
#include <QMimeData>
#include <QScrollBar>
#include <QStringListModel>
#include <QTextBlock>

#include <ranges>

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

QStringList picturesIn(const QMimeData &data)
{
    QStringList paths;
    for (const QUrl &url : data.urls()) {
        const QByteArray suffix = QFileInfo(url.toLocalFile()).suffix().toLower().toLatin1();
        if (suffix == "webp" || QImageReader::supportedImageFormats().contains(suffix))
            paths << url.toLocalFile();
    }
    return paths;
}

bool hasFiles(const QMimeData &data)
{
    return std::ranges::any_of(data.urls(), &QUrl::isLocalFile);
}

} // namespace

SourceEdit::SourceEdit() : m_choices(new QStringListModel(this)), m_completer(new QCompleter(m_choices, this))
{
    setAccessibleName(tr("The page's text"));
    setFont(theme::monospace(font()));
    setTabStopDistance(fontMetrics().horizontalAdvance("    "));
    document()->setDocumentMargin(theme::gap + 4);
    highlightMarkdown(this);
    m_completer->setWidget(this);
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    connect(m_completer, qOverload<const QString &>(&QCompleter::activated), this, &SourceEdit::complete);
}

void SourceEdit::changeTo(const QString &text)
{
    const Patch patch = Patch::between(this->text(), text);
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    for (const Patch::Hunk &hunk : patch.hunks | std::views::reverse) {
        const auto startOf = [this](qsizetype line) {
            const QTextBlock block = document()->findBlockByNumber(static_cast<int>(line));
            return block.isValid() ? block.position() : document()->characterCount();
        };
        const int end = startOf(hunk.line + hunk.removed.size());
        const bool isLast = end == document()->characterCount(); // then the line end before it changes instead
        const int shift = isLast && hunk.line > 0 ? 1 : 0;
        cursor.setPosition(startOf(hunk.line) - shift);
        cursor.setPosition(end - (isLast ? 1 : 0), QTextCursor::KeepAnchor);
        const QString lines = hunk.added.join('\n');
        cursor.insertText(hunk.added.isEmpty() ? QString() : !isLast ? lines + '\n' : shift > 0 ? '\n' + lines : lines);
    }
    cursor.endEditBlock();
}

void SourceEdit::goTo(qsizetype place)
{
    QTextCursor cursor(document());
    cursor.setPosition(std::min(static_cast<int>(place), document()->characterCount() - 1));
    setTextCursor(cursor);
    centerCursor();
}

// Ctrl+I is also the window's, for importing.
bool SourceEdit::event(QEvent *event)
{
    const auto *key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent *>(event) : nullptr;
    if (!key || (!key->matches(QKeySequence::Bold) && !key->matches(QKeySequence::Italic)))
        return QPlainTextEdit::event(event);
    event->accept();
    return true;
}

bool SourceEdit::editWith(const QKeyEvent &key)
{
    QTextCursor cursor = textCursor();
    const bool isTab = key.key() == Qt::Key_Tab || key.key() == Qt::Key_Backtab;
    if (key.matches(QKeySequence::Bold) || key.matches(QKeySequence::Italic))
        toggleMark(cursor, key.matches(QKeySequence::Bold) ? "**" : "*");
    else if (key.key() == Qt::Key_Return ||
             key.key() == Qt::Key_Enter) // Qt's Shift+Enter is a separator that no file has
        key.modifiers().testFlag(Qt::ShiftModifier) ? cursor.insertText("\n") : breakLine(cursor);
    else if (!isTab || !indentItems(cursor, key.key() == Qt::Key_Tab))
        return false;
    setTextCursor(cursor);
    ensureCursorVisible();
    return true;
}

bool SourceEdit::canInsertFromMimeData(const QMimeData *source) const
{
    // Any other file that is dropped is for the window.
    return source->hasImage() || (hasFiles(*source) ? !picturesIn(*source).isEmpty() : source->hasText());
}

void SourceEdit::insertFromMimeData(const QMimeData *source)
{
    const QStringList paths = picturesIn(*source);
    for (const QString &path : paths)
        emit pictureGiven(path, {});
    // Cells of a spreadsheet come as a picture too, and a browser's picture with its address.
    const bool isPicture = source->hasImage() && (!source->hasText() || source->text().startsWith(u"http"));
    if (paths.isEmpty())
        isPicture ? emit pictureGiven({}, source->imageData().value<QImage>())
                  : QPlainTextEdit::insertFromMimeData(source);
}

void SourceEdit::dropEvent(QDropEvent *event)
{
    QPlainTextEdit::dropEvent(event);
    if (hasFiles(*event->mimeData()))
        event->setDropAction(Qt::CopyAction); // a move would have the file manager delete the file
}

void SourceEdit::keyPressEvent(QKeyEvent *event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const bool isOffering = m_completer->popup()->isVisible();
    if (isOffering && (isEnter || event->key() == Qt::Key_Tab || event->key() == Qt::Key_Escape))
        return event->ignore(); // for the completer
    if (isEnter && event->modifiers().testFlag(Qt::ControlModifier))
        return follow(textCursor());
    if (isReadOnly() || !editWith(*event))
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
    if (event->type() == QEvent::PaletteChange)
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
    static const QRegularExpression begun(
        R"((?:\[\[(?:(?<page>[^][|#]*)#)?(?<link>[^][|#]*)|(?<!\S)#(?<tag>[\p{L}\p{N}_/-]+))$)");
    const QRegularExpressionMatch match =
        begun.match(textCursor().block().text().left(textCursor().positionInBlock()).right(200));
    m_completesLink = match.hasCaptured(u"link");
    const QString typed = match.captured(m_completesLink ? "link" : "tag");
    m_typedLength = static_cast<int>(typed.size());
    const auto target = match.hasCaptured(u"page") ? std::optional(match.captured("page")) : std::nullopt;
    if (std::exchange(m_headingsTarget, target) != target) {
        m_headings.clear();
        if (target)
            emit headingsWanted(*target);
    }
    m_choices->setStringList(!match.hasMatch() ? QStringList()
                             : target          ? best(m_headings.filter(typed, Qt::CaseInsensitive), typed)
                                               : (m_completesLink ? linkChoices : tagChoices)(*m_names, typed));
    if (m_choices->rowCount() == 0)
        return m_completer->popup()->hide();
    m_completer->complete(
        QRect(cursorRect().topLeft(), QSize(fontMetrics().averageCharWidth() * 44, cursorRect().height())));
    m_completer->popup()->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

void SourceEdit::offerHeadings(const QString &target, const QStringList &headings)
{
    if (target != m_headingsTarget)
        return;
    m_headings = headings;
    offerCompletions();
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
