#include "ui/wiki/page_editor.h"

#include "base/files.h"
#include "layers/wiki/records/attachments.h"
#include "text/frontmatter.h"
#include "ui/common/controls.h"
#include "ui/wiki/conflict_view.h"

#include <QBoxLayout>
#include <QBuffer>
#include <QFileInfo>
#include <QScrollBar>
#include <QShortcut>

namespace mos {

PageEditor::PageEditor(Backend &backend)
    : m_backend(backend), m_edit(new SourceEdit), m_find(new FindBar(m_edit)), m_banner(new Banner),
      m_problem(new Label(Label::Style::Muted)), m_reader(new PageReader(backend)), m_conflict(new ConflictView(m_edit))
{
    m_problem->setTone(theme::Tone::Warning);
    m_problem->hide();
    auto *panes = new QHBoxLayout;
    for (QWidget *pane : std::initializer_list<QWidget *>{m_edit, m_reader, m_conflict}) {
        pane->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
        panes->addWidget(pane, 1);
    }
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_banner);
    column->addWidget(m_problem->wrapped());
    column->addWidget(m_find);
    column->addLayout(panes, 1);

    connect(m_edit, &QPlainTextEdit::textChanged, this, [this] {
        m_saveSoon.request();
        m_previewSoon.request();
    });
    connect(m_edit->verticalScrollBar(), &QScrollBar::valueChanged, this, [this](int value) {
        QScrollBar *follower = m_reader->verticalScrollBar();
        if (m_edit->isVisible() && m_wantedHeading.isEmpty())
            follower->setValue(static_cast<int>(qint64(follower->maximum()) * value /
                                                std::max(m_edit->verticalScrollBar()->maximum(), 1)));
    });
    connect(m_edit, &SourceEdit::linkChosen, this, &PageEditor::linkChosen);
    connect(m_edit, &SourceEdit::headingsWanted, this, &PageEditor::loadHeadings);
    connect(m_edit, &SourceEdit::pictureGiven, this, &PageEditor::attach);
    connect(m_reader, &PageReader::linkChosen, this, &PageEditor::linkChosen);
    connect(m_reader, &PageReader::messageChosen, this, &PageEditor::messageChosen);
    connect(m_reader, &PageReader::taskChosen, this, &PageEditor::toggleTask);
    connect(m_conflict, &ConflictView::chosen, this, [this](bool keepsMine) {
        save();
        emit versionChosen(QString(m_original), QString(m_file), keepsMine); // opening a page changes both
    });
    connect(new QShortcut(QKeySequence::Save, this), &QShortcut::activated, this, &PageEditor::save);
    showPanes();
}

PageEditor::~PageEditor()
{
    save();
}

void PageEditor::open(const QString &file, const QString &heading)
{
    save();
    if (file != m_file || !m_original.isEmpty()) {
        m_stored.reset();
        m_edit->setReadOnly(true); // until its text is here
        m_original.clear();
        m_banner->hide();
        showPanes();
    }
    m_file = file;
    m_backend.runInOrder(
        this, [file](Services &services) { return file.isEmpty() ? OpenPage() : services.wikiEditor().open(file); },
        m_latestText.wrap([this, heading](const Result<OpenPage> &page) { showText(page, heading); }));
}

void PageEditor::showText(const Result<OpenPage> &page, const QString &heading)
{
    if (!m_stored) {
        m_edit->setPlainText(page ? page->text : QString());
        m_edit->document()->setModified(false);
        m_edit->setReadOnly(!page);
        m_stored = page && !m_file.isEmpty() ? std::make_shared<OpenPage>(*page) : nullptr;
        m_reader->setParts({});
    }
    if (!page)
        m_banner->showError(page.error().message);
    if (const QString shown = heading.isEmpty() ? QString() : m_edit->text(); !shown.isEmpty()) {
        const Outline outline(shown, Frontmatter(shown).bodyBegin);
        const Outline::Heading *found = outline.findHeading(heading);
        m_edit->goTo(found ? found->begin : std::max<qsizetype>(shown.indexOf(heading, 0, Qt::CaseInsensitive), 0));
    }
    if (std::exchange(m_startsWriting, false))
        startWriting();
    m_wantedHeading = heading;
    showPanes();
    updatePreview();
}

void PageEditor::startWriting()
{
    m_startsWriting = !m_stored;
    m_edit->setFocus();
    m_edit->moveCursor(QTextCursor::End);
}

void PageEditor::setVault(const QString &root, std::shared_ptr<const PageNames> names)
{
    m_root = root;
    m_edit->setNames(m_names = std::move(names));
    m_previewSoon.request(); // a link may have come to life, or an embedded page changed
}

void PageEditor::goToHeading(int number)
{
    if (number < 0 || number >= std::ssize(m_outline))
        return;
    const RenderedPage::Heading &heading = m_outline[static_cast<size_t>(number)];
    if (const QString text = m_edit->text(); m_edit->isVisible()) {
        const Outline outline(text, Frontmatter(text).bodyBegin);
        if (number < std::ssize(outline.headings))
            m_edit->goTo(outline.headings[static_cast<size_t>(number)].begin);
    }
    m_reader->goTo(heading.anchor);
}

void PageEditor::toggleTask(qsizetype place)
{
    const auto at = static_cast<int>(place);
    const QTextDocument *text = m_edit->document();
    if (m_edit->isReadOnly() || text->characterAt(at - 1) != '[' || text->characterAt(at + 1) != ']')
        return;
    QTextCursor cursor(m_edit->document());
    cursor.setPosition(at);
    cursor.setPosition(at + 1, QTextCursor::KeepAnchor);
    cursor.insertText(text->characterAt(at) == ' ' ? "x" : " ");
    updatePreview();
}

void PageEditor::attach(const QString &path, const QImage &image)
{
    const QString name =
        path.isEmpty() ? tr("Pasted image %1").arg(QDateTime::currentDateTime().toString("yyyyMMddHHmmss")) + ".png"
                       : QFileInfo(path).fileName();
    m_backend.runInOrder(
        this,
        [=, file = m_file](Services &services) -> Result<QString> {
            QBuffer png;
            if (QFileInfo(path).size() > Attachments::maxSize)
                return Attachments::tooLarge(name);
            const auto bytes = !path.isEmpty()           ? readFile(path)
                               : image.save(&png, "png") ? Result(png.data())
                                                         : invalidInput(tr("That image is empty."));
            return bytes ? services.wikiEditor().attach(file, name, *bytes) : bytes.error();
        },
        [this, cursor = m_edit->textCursor(), file = m_file](const Result<QString> &target) {
            if (!target)
                emit failed(target.error().message);
            else if (file == m_file)
                QTextCursor(cursor).insertText("![[" + *target + "]]");
        });
}

void PageEditor::loadHeadings(const QString &target)
{
    const PageHead *page = m_names->resolve(m_file, target);
    m_backend.run(
        this,
        [file = page ? page->file : QString(),
         own = target.isEmpty() ? m_edit->text() : QString()](Services &services) {
            const QString text = own.isEmpty() ? services.wikiEditor().open(file).valueOr({}).text : own;
            QStringList headings;
            for (Outline::Heading heading : Outline(text, Frontmatter(text).bodyBegin).headings)
                headings << heading.text.replace(QRegularExpression(R"([][|#^])"), " ").simplified();
            return headings;
        },
        [this, target](const QStringList &headings) { m_edit->offerHeadings(target, headings); });
}

void PageEditor::save()
{
    if (!m_stored || !isEdited())
        return;
    m_edit->document()->setModified(false);
    ++m_saves;
    m_backend.runInOrder(
        this,
        [stored = m_stored, text = m_edit->text()](Services &services) {
            const auto isCopy = services.wikiEditor().save(*stored, text);
            return std::pair(isCopy, stored->file);
        },
        [this, stored = m_stored, asked = m_file](const std::pair<Result<bool>, QString> &saved) {
            const auto &[isCopy, file] = saved;
            if (stored != m_stored) { // another page is open by now
                if (isCopy.valueOr(true))
                    emit failed(isCopy ? tr("%1 had changed on disk, so your version is in %2.").arg(asked, file)
                                       : isCopy.error().message);
            } else if (!isCopy) {
                m_edit->document()->setModified(true);
                m_banner->showMessage(theme::Tone::Bad, isCopy.error().message, tr("Try Again"), [this] { save(); });
            } else if (file != m_file) {
                const QString was = std::exchange(m_file, file);
                if (*isCopy) {
                    m_original = was;
                    showOtherVersion();
                }
                emit fileChanged();
            } else if (m_original.isEmpty()) {
                m_banner->hide();
            }
        });
}

void PageEditor::refresh()
{
    if (!m_stored)
        return m_file.isEmpty() ? void() : open(m_file);
    if (!m_original.isEmpty())
        showOtherVersion();
    m_backend.runInOrder(
        this,
        [stored = m_stored](Services &services) {
            return std::pair(*stored, services.wikiEditor().open(stored->file));
        },
        [this, stored = m_stored, saves = m_saves](const std::pair<OpenPage, Result<OpenPage>> &both) {
            const auto &[was, now] = both;
            if (stored != m_stored || !now)
                return;
            if (now->root != was.root) { // another vault's page of the same name
                save();
                m_stored.reset();
                return showText(now, {});
            }
            if (now->text == was.text || saves != m_saves || isEdited())
                return; // with an edit under way, saving finds the conflict
            m_edit->changeTo(now->text);
            m_edit->document()->setModified(false);
            m_stored = std::make_shared<OpenPage>(*now);
        });
}

void PageEditor::showOtherVersion()
{
    m_banner->showMessage(theme::Tone::Warning,
                          tr("%1 changed on disk while you were writing. Your version, on the left, is saved as %2. "
                             "Choose one, and the other goes to the archive; or leave both.")
                              .arg(m_original, m_file));
    showPanes();
    m_backend.runInOrder(
        this, [file = m_original](Services &services) { return services.wikiEditor().open(file); },
        [this](const Result<OpenPage> &page) { m_conflict->setTheirs(page ? page->text : page.error().message); });
}

void PageEditor::setView(View view)
{
    m_view = view;
    showPanes();
    updatePreview();
}

void PageEditor::showPanes()
{
    const bool inConflict = !m_original.isEmpty();
    m_edit->setVisible(inConflict || m_view != View::Read);
    m_reader->setVisible(!inConflict && m_view != View::Write);
    m_conflict->setVisible(inConflict);
}

void PageEditor::updatePreview()
{
    if (m_conflict->isVisible())
        m_conflict->markDifferences();
    m_backend.run(
        this,
        [text = m_edit->text(), file = m_file, root = m_root, names = m_names](Services &) {
            return RenderedPage::of(PageSource::ofVault(root, names), file, text);
        },
        m_latestPreview.wrap([this](const RenderedPage &page) {
            m_reader->setParts(page.parts);
            if (const QString heading = std::exchange(m_wantedHeading, {}); !heading.isEmpty())
                m_reader->goTo(RenderedPage::anchorOf(heading.section('#', -1)));
            m_problem->setText(page.problem);
            m_problem->setVisible(!page.problem.isEmpty());
            m_outline = page.outline;
            QStringList headings;
            for (const RenderedPage::Heading &heading : page.outline)
                headings << QString(2 * (heading.level - 1), QChar::Nbsp) + heading.text.left(200);
            emit outlineChanged(headings);
        }));
}

} // namespace mos
