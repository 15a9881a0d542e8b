#include "ui/window/manual_dialog.h"

#include "base/files.h"
#include "ui/common/theme.h"
#include "ui/reader/page_reader.h"

#include <QBoxLayout>
#include <QDir>
#include <QListWidget>
#include <QScrollBar>

namespace mos {
namespace {

const QString manualFolder = QStringLiteral(":/manual/");

QString chapterText(const QString &file)
{
    return QString::fromUtf8(readFile(manualFolder + file).valueOr({}));
}

} // namespace

ManualDialog::ManualDialog(Backend &backend, QWidget *parent)
    : QDialog(parent), m_backend(backend), m_chapters(new QListWidget), m_reader(new PageReader(backend))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Manual"));
    std::vector<PageHead> chapters;
    for (const QString &file : QDir(manualFolder).entryList({"*.md"}))
        chapters.push_back({.file = file, .title = chapterText(file).section('\n', 0, 0).mid(2)});
    std::ranges::sort(chapters, {},
                      [](const PageHead &each) { return std::pair(each.file != u"window.md", each.title); });
    for (const PageHead &chapter : chapters)
        m_chapters->addItem(chapter.title);
    m_names = std::make_shared<const PageNames>(std::move(chapters));
    m_chapters->setAccessibleName(tr("Chapters"));
    m_chapters->setSpacing(2);
    m_chapters->setFixedWidth(fontMetrics().averageCharWidth() * 36);
    m_chapters->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(QMargins() + theme::gap);
    row->addWidget(m_chapters);
    row->addWidget(m_reader, 1);
    resize(parent->size() * 0.9);

    connect(m_chapters, &QListWidget::currentRowChanged, this,
            [this](int row) { showChapter(m_names->pages().at(static_cast<size_t>(row)).file, {}); });
    connect(m_reader, &PageReader::linkChosen, this, [this](const QString &target, const QString &heading) {
        if (const PageHead *chapter = m_names->resolve({}, target)) {
            m_chapters->setCurrentRow(static_cast<int>(chapter - m_names->pages().data()));
            showChapter(chapter->file, heading);
        }
    });
    m_chapters->setCurrentRow(0);
}

void ManualDialog::showChapter(const QString &file, const QString &heading)
{
    const PageSource source{m_names, chapterText,
                            [](const QString &, const QString &name) { return QString(manualFolder + name); }, true};
    m_backend.run(
        this, [source, file](Services &) { return RenderedPage::of(source, file, chapterText(file)); },
        m_latest.wrap([this, heading](const RenderedPage &page) {
            m_reader->verticalScrollBar()->setValue(0);
            m_reader->setParts(page.parts);
            m_reader->goTo(RenderedPage::anchorOf(heading));
        }));
}

} // namespace mos
