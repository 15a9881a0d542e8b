#include "ui/wiki/conflict_view.h"

#include "text/patch.h"
#include "ui/common/controls.h"
#include "ui/common/theme.h"

#include <QBoxLayout>
#include <QTextBlock>

namespace mos {
namespace {

constexpr qsizetype maxMarkedHunks = 300;

// The lines that the patch would take out of the editor's text.
void markRemoved(QPlainTextEdit &edit, const Patch &patch, theme::Tone tone)
{
    QList<QTextEdit::ExtraSelection> marks;
    for (const Patch::Hunk &hunk : patch.hunks) {
        if (hunk.removed.isEmpty() || marks.size() == maxMarkedHunks)
            continue;
        const QTextBlock last =
            edit.document()->findBlockByNumber(static_cast<int>(hunk.line + hunk.removed.size()) - 1);
        QTextEdit::ExtraSelection mark{QTextCursor(edit.document()->findBlockByNumber(static_cast<int>(hunk.line))),
                                       {}};
        mark.cursor.setPosition(std::min(last.position() + last.length(), edit.document()->characterCount() - 1),
                                QTextCursor::KeepAnchor);
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
        mark.format.setBackground(theme::wash(edit.palette(), tone));
        marks << mark;
    }
    edit.setExtraSelections(marks);
}

} // namespace

ConflictView::ConflictView(QPlainTextEdit *mine) : m_mine(mine), m_theirs(new QPlainTextEdit)
{
    m_theirs->setAccessibleName(tr("The version on disk"));
    m_theirs->setReadOnly(true);
    m_theirs->setFont(mine->font());
    m_theirs->document()->setDocumentMargin(mine->document()->documentMargin());
    auto *choices = new QHBoxLayout;
    choices->addStretch();
    for (const bool keepsMine : {true, false}) {
        auto *button = new QPushButton(keepsMine ? tr("Use Mine") : tr("Use This One"));
        choices->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, keepsMine] { emit chosen(keepsMine); });
    }
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_theirs, 1);
    column->addLayout(choices);
}

void ConflictView::setTheirs(const QString &text)
{
    const bool isNew = text != typedText(*m_theirs);
    if (isNew)
        m_theirs->setPlainText(text);
    markDifferences();
    if (const auto marks = m_theirs->extraSelections(); isNew && !marks.isEmpty()) {
        m_theirs->setTextCursor(QTextCursor(m_theirs->document()->findBlock(marks.front().cursor.selectionStart())));
        m_theirs->centerCursor();
    }
}

void ConflictView::markDifferences()
{
    const auto linesOf = [](const QPlainTextEdit *edit) {
        return edit->document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
    };
    const Patch patch = Patch::between(linesOf(m_mine), linesOf(m_theirs));
    markRemoved(*m_mine, patch, theme::Tone::Good);
    markRemoved(*m_theirs, patch.reversed(), theme::Tone::Warning);
}

void ConflictView::hideEvent(QHideEvent * /*event*/)
{
    if (isHidden()) // and not only its page
        m_mine->setExtraSelections({});
}

} // namespace mos
