#include "ui/common/markdown_view.h"

#include "ui/common/painting.h"

#include <QAbstractTextDocumentLayout>
#include <QApplication>
#include <QDesktopServices>
#include <QTextBlock>
#include <QTextTable>
#include <QToolTip>

namespace mos {
namespace {

constexpr int blockGap = 7;
constexpr int codePadding = 6;

// Before any layout, since Qt reads an image's file by itself when the document does not supply it.
void replaceImages(QTextDocument &document)
{
    const QString text = document.toRawText();
    for (qsizetype at = text.lastIndexOf(QChar::ObjectReplacementCharacter); at >= 0;
         at = at == 0 ? -1 : text.lastIndexOf(QChar::ObjectReplacementCharacter, at - 1)) {
        QTextCursor cursor(&document);
        cursor.setPosition(static_cast<int>(at));
        cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        if (const QTextCharFormat format = cursor.charFormat(); format.isImageFormat())
            cursor.insertText(MarkdownView::tr("[image: %1]").arg(format.toImageFormat().name().left(80)),
                              QTextCharFormat());
    }
}

bool isCode(const QTextBlock &block)
{
    return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

std::vector<CodeBlock> codeBlocksOf(const QTextDocument &document)
{
    std::vector<CodeBlock> blocks;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (!isCode(block))
            continue;
        const QString language = block.blockFormat().stringProperty(QTextFormat::BlockCodeLanguage);
        if (!isCode(block.previous()) || blocks.back().language != language)
            blocks.push_back({language, {}});
        blocks.back().lines << block.text();
    }
    return blocks;
}

QColor codeBackground()
{
    QColor tint = QApplication::palette().text().color();
    tint.setAlphaF(0.06F); // it may lie on a bubble
    return tint;
}

bool isWebLink(const QUrl &url)
{
    return url.scheme() == u"https" || url.scheme() == u"http";
}

} // namespace

MarkdownView::MarkdownView(const QString &markdown, QWidget *parent) : QTextBrowser(parent)
{
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setOpenLinks(false);
    setAcceptDrops(false);
    setContextMenuPolicy(Qt::NoContextMenu); // the message's own menu has Copy
    setFocusPolicy(Qt::ClickFocus);
    viewport()->setAutoFillBackground(false);

    auto *text = new QTextDocument(this);
    text->setUndoRedoEnabled(false);
    text->setDefaultFont(font());
    text->setDocumentMargin(0);
    text->setIndentWidth(fontMetrics().height() * 1.5);
    // With the dialect's flag for it, which has no name in Qt, _italic_ would be underlined.
    constexpr int underlines = 0x4000;
    text->setMarkdown(markdown,
                      QTextDocument::MarkdownFeatures::fromInt(QTextDocument::MarkdownDialectGitHub & ~underlines) |
                          QTextDocument::MarkdownNoHTML);
    replaceImages(*text);
    setDocument(text);
    styleBlocks();

    if (const std::vector<CodeBlock> blocks = codeBlocksOf(*text); !blocks.empty()) {
        m_needsFullWidth = true;
        colourCode(blocks, this, [this](const CodeColours &colours) {
            m_codeColours = colours;
            applyColours();
        });
    }
    connect(this, &QTextBrowser::anchorClicked, this, [](const QUrl &url) {
        if (isWebLink(url))
            QDesktopServices::openUrl(url);
    });
    connect(this, &QTextBrowser::highlighted, this,
            [this](const QUrl &url) { // a link's text need not say where it goes
                QToolTip::showText(QCursor::pos(),
                                   url.isEmpty() ? QString() : "<qt>" + url.toDisplayString().toHtmlEscaped(), this);
            });
}

QVariant MarkdownView::loadResource(int /*type*/, const QUrl & /*name*/)
{
    return QImage(1, 1, QImage::Format_Mono);
}

void MarkdownView::styleBlocks()
{
    const QPalette scheme = QApplication::palette();
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        cursor.setPosition(block.position());
        const bool continues =
            (isCode(block) && isCode(block.previous())) || (block.textList() && block.previous().textList());
        if (!cursor.currentTable()) {
            const bool bordersCode = isCode(block) != isCode(block.previous());
            const int gap = bordersCode ? blockGap + codePadding
                                        : (format.topMargin() > 0 || format.headingLevel() > 0 ? blockGap : 0);
            format.setTopMargin(block == document()->begin() || continues ? 0 : gap);
            format.setBottomMargin(0);
        }
        if (isCode(block)) {
            format.setNonBreakableLines(false);
            format.setLeftMargin(codePadding + 3);
            format.setRightMargin(codePadding);
            QTextCharFormat code;
            code.setFont(theme::monospace(font()));
            cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            cursor.setCharFormat(code);
        }
        if (format.headingLevel() > 0) { // Qt's would dwarf the page's own
            QTextCharFormat heading;
            heading.setProperty(QTextFormat::FontSizeAdjustment, format.headingLevel() == 1 ? 1 : 0);
            cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            cursor.mergeCharFormat(heading);
        }
        cursor.setBlockFormat(format);
        styleInlineCode(block);
    }
    QTextFrameFormat page = document()->rootFrame()->frameFormat();
    page.setTopMargin(isCode(document()->begin()) ? codePadding : 0);
    page.setBottomMargin(isCode(document()->lastBlock()) ? codePadding : 0);
    document()->rootFrame()->setFrameFormat(page);
    for (QTextFrame *frame : document()->rootFrame()->childFrames()) {
        if (auto *table = qobject_cast<QTextTable *>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(false);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setBorder(0.5);
            format.setCellSpacing(0);
            format.setBorderBrush(theme::hairline(scheme));
            format.setBottomMargin(2);
            format.setCellPadding(4);
            format.setTopMargin(blockGap);
            table->setFormat(format);
        }
    }
    cursor.endEditBlock();
    applyColours();
}

void MarkdownView::styleInlineCode(const QTextBlock &block)
{
    QTextCharFormat code;
    code.setFontFamilies(theme::monospace(font()).families());
    code.setBackground(codeBackground());
    for (const QTextLayout::FormatRange &range : block.textFormats()) {
        if (isCode(block) || !range.format.fontFixedPitch())
            continue;
        QTextCursor cursor(block);
        cursor.setPosition(block.position() + range.start);
        cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(code);
    }
}

// A block's own background has no padding and no corners.
void MarkdownView::paintEvent(QPaintEvent *event)
{
    {
        QPainter painter(viewport());
        QRectF area;
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            if (!isCode(block))
                continue;
            area |= document()->documentLayout()->blockBoundingRect(block);
            if (!isCode(block.next())) {
                paint::card(painter, QRectF(0, area.top() - codePadding, width(), area.height() + (2 * codePadding)),
                            codeBackground(), Qt::transparent);
                area = {};
            }
        }
    }
    QTextBrowser::paintEvent(event);
}

// As layout formats, which change no size.
void MarkdownView::applyColours()
{
    const QPalette scheme = QApplication::palette();
    size_t codeLine = 0;
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QList<QTextLayout::FormatRange> ranges;
        const auto add = [&](int start, int length, const QColor &colour) {
            ranges.append({start, length, {}});
            ranges.back().format.setForeground(colour);
        };
        if (isCode(block) && codeLine < m_codeColours.size()) {
            for (const ColouredRun &run : m_codeColours[codeLine++])
                add(run.start, run.length,
                    theme::isDark(scheme) ? theme::mix(run.dark, scheme.text().color(), 0.3F) : run.light);
        }
        for (const QTextLayout::FormatRange &range : block.textFormats()) {
            if (range.format.isAnchor())
                add(range.start, range.length, theme::ink(scheme, theme::Tone::Accent));
        }
        block.layout()->setFormats(ranges);
    }
    document()->markContentsDirty(0, document()->characterCount());
}

QSize MarkdownView::fit(int width, bool shrink)
{
    setLineWrapMode(FixedPixelWidth);
    setLineWrapColumnOrWidth(width);
    document()->setTextWidth(width);
    const int used = shrink && !m_needsFullWidth ? std::min(width, qCeil(document()->idealWidth()) + 1) : width;
    if (used != width) { // right-to-left text hangs on the far edge
        setLineWrapColumnOrWidth(used);
        document()->setTextWidth(used);
    }
    return {used, qCeil(document()->size().height())};
}

void MarkdownView::mark(const TypedWords &typed, int current)
{
    m_typed = typed;
    m_currentMark = current;
    QList<ExtraSelection> marks;
    for (const TypedWords::Span &span : typed.spansIn(document()->toRawText())) {
        ExtraSelection &each = marks.emplace_back(ExtraSelection{QTextCursor(document()), {}});
        each.cursor.setPosition(span.begin);
        each.cursor.setPosition(span.end, QTextCursor::KeepAnchor);
        each.format.setBackground(theme::searchMark(QApplication::palette(), marks.size() - 1 == current));
        each.format.setForeground(QApplication::palette().text());
    }
    setExtraSelections(marks);
}

int MarkdownView::topOfCurrentMark() const
{
    const QList<ExtraSelection> marks = extraSelections();
    return marks.isEmpty() ? 0
                           : cursorRect(marks[std::clamp<qsizetype>(m_currentMark, 0, marks.size() - 1)].cursor).top();
}

void MarkdownView::changeEvent(QEvent *event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        styleBlocks();
        mark(m_typed, m_currentMark);
    }
}

// Everything but copying is for the conversation around it, which scrolls.
void MarkdownView::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::Copy) || event->matches(QKeySequence::SelectAll))
        QTextBrowser::keyPressEvent(event);
    else
        event->ignore();
}

} // namespace mos
