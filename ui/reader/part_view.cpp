#include "ui/reader/part_view.h"

#include "ui/reader/html_writer.h"

#include <QAbstractTextDocumentLayout>
#include <QApplication>
#include <QPixmapCache>
#include <QTextBlock>

namespace mos {

PartView::PartView(Backend &backend, RenderedPage::Part part, QWidget *parent)
    : QTextBrowser(parent), m_backend(backend), m_part(std::move(part))
{
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setOpenLinks(false);
    setAcceptDrops(false);
    setFocusPolicy(Qt::ClickFocus);
    setLineWrapMode(FixedPixelWidth);
    viewport()->setAutoFillBackground(false);

    auto *text = new QTextDocument(this);
    text->setUndoRedoEnabled(false);
    text->setDefaultFont(theme::scaled(font(), 1.08));
    text->setDocumentMargin(2);
    text->setDefaultStyleSheet(HtmlWriter::styleSheet(QApplication::palette(), font()));
    text->setHtml(m_part.html);
    text->setLayoutEnabled(false); // until it has its width
    setDocument(text);
    setTabStopDistance(HtmlWriter::indentWidth);
    if (!m_part.code.empty())
        colourCode(m_part.code, this, [this](const CodeColours &colours) { applyCodeColours(colours); });
}

// Given nothing, Qt would look for a file of that name.
QVariant PartView::loadResource(int /*type*/, const QUrl & /*name*/)
{
    QImage blank(1, 1, QImage::Format_ARGB32);
    blank.fill(Qt::transparent);
    return blank;
}

int PartView::fit(int width)
{
    if (std::exchange(m_width, width) != width) {
        document()->setLayoutEnabled(false);
        sizePictures(width);
        setLineWrapColumnOrWidth(width);
        document()->setTextWidth(width);
        document()->setLayoutEnabled(true);
    }
    const QSizeF needed = document()->size();
    const bool isWide = needed.width() > width + 1; // as a table of many columns is
    setHorizontalScrollBarPolicy(isWide ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    return qCeil(needed.height()) + (isWide ? style()->pixelMetric(QStyle::PM_ScrollBarExtent) : 0);
}

void PartView::sizePictures(int width)
{
    const QString text = m_part.pictures.empty() ? QString() : document()->toRawText();
    for (qsizetype at = 0; (at = text.indexOf(QChar::ObjectReplacementCharacter, at)) >= 0; ++at) {
        QTextCursor cursor(document());
        cursor.setPosition(static_cast<int>(at));
        cursor.setPosition(static_cast<int>(at) + 1, QTextCursor::KeepAnchor);
        QTextImageFormat format = cursor.charFormat().toImageFormat();
        if (!cursor.charFormat().isImageFormat())
            continue;
        const Picture &picture = m_part.pictures.at(format.name().section(':', 1).toULongLong());
        const int room =
            std::max(width - qRound(cursor.blockFormat().leftMargin()) - (cursor.currentTable() ? 60 : 8), 16);
        const QSize size =
            (picture.size.width() <= room ? picture.size : picture.size * (double(room) / picture.size.width()))
                .expandedTo({1, 1});
        format.setWidth(size.width());
        format.setHeight(size.height());
        cursor.setCharFormat(format);
        QTextBlockFormat line = cursor.blockFormat();
        line.setLineHeight(0, QTextBlockFormat::SingleHeight); // the spacing would grow with the picture
        cursor.setBlockFormat(line);
        showPicture(QUrl(format.name()), picture, size * devicePixelRatio());
    }
}

void PartView::showPicture(const QUrl &name, const Picture &picture, QSize size)
{
    const QString key = QString("%1 %2 %3 ").arg(picture.stamp).arg(size.width()).arg(size.height()) + picture.path;
    const auto show = [this, name](const QPixmap &pixmap) {
        document()->addResource(QTextDocument::ImageResource, name, pixmap);
        viewport()->update();
    };
    if (QPixmap known; QPixmapCache::find(key, &known))
        return show(known);
    m_backend.run(
        this, [picture, size](Services &) { return picture.load(size); },
        [this, show, key, width = m_width](const QImage &image) {
            if (image.isNull() || width != m_width)
                return;
            const QPixmap pixmap = QPixmap::fromImage(image);
            QPixmapCache::insert(key, pixmap);
            show(pixmap);
        });
}

// As layout formats, which change no size.
void PartView::applyCodeColours(const CodeColours &colours)
{
    const QPalette scheme = QApplication::palette();
    std::vector<QList<QTextLayout::FormatRange>> formats;
    auto runs = colours.begin();
    for (const CodeBlock &code : m_part.code) {
        QList<QTextLayout::FormatRange> &ranges = formats.emplace_back();
        int start = 0;
        for (const QString &line : code.lines) {
            for (const ColouredRun &run : *runs++) {
                ranges.append({start + run.start, run.length, {}});
                ranges.back().format.setForeground(
                    theme::isDark(scheme) ? theme::mix(run.dark, scheme.text().color(), 0.3F) : run.light);
            }
            start += static_cast<int>(line.size()) + 1;
        }
    }
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (block.userState() >= 0 && block.userState() < std::ssize(formats))
            block.layout()->setFormats(formats[static_cast<size_t>(block.userState())]);
    }
    document()->markContentsDirty(0, document()->characterCount());
}

int PartView::topOf(const QString &anchor) const
{
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange &range : block.textFormats()) {
            if (range.format.anchorNames().contains(anchor))
                return qRound(document()->documentLayout()->blockBoundingRect(block).top());
        }
    }
    return 0;
}

// Everything but copying is for the page around it, which scrolls.
void PartView::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::Copy) || event->matches(QKeySequence::SelectAll))
        QTextBrowser::keyPressEvent(event);
    else
        event->ignore();
}

} // namespace mos
