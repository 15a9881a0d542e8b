#include "ui/fabric/entry_dialog.h"

#include "layers/fabric/fabric_browser.h"
#include "ui/common/controls.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QPushButton>

namespace mos {

EntryDialog::EntryDialog(Backend &backend, EntryFile file, const QString &text, QWidget *parent)
    : QDialog(parent), m_backend(backend), m_file(std::move(file)), m_base(text), m_edit(new QPlainTextEdit(text)),
      m_banner(new Banner)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(m_file.name);
    m_edit->setAccessibleName(tr("The entry's file"));
    m_edit->setFont(theme::monospace(font()));
    m_edit->document()->setDocumentMargin(theme::gap + 4);
    m_edit->document()->setModified(false);
    m_edit->setTabChangesFocus(true);
    m_edit->moveCursor(QTextCursor::End);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Save)->setShortcut(QKeySequence::Save);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(QMargins() + theme::pageMargin);
    layout->addWidget(m_edit, 1);
    layout->addWidget(m_banner);
    layout->addWidget(buttons);
    resize(fontMetrics().averageCharWidth() * 120, fontMetrics().height() * 34);
    m_edit->setFocus();
    connect(buttons, &QDialogButtonBox::accepted, this, [this] { save(false); });
    connect(buttons, &QDialogButtonBox::rejected, this, [this] { QDialog::reject(); });
}

// Escape is too easily pressed to lose an edit by.
void EntryDialog::reject()
{
    if (m_edit->document()->isModified())
        m_banner->showMessage(theme::Tone::Warning, tr("Your changes are not saved."), tr("Discard Them"),
                              [this] { QDialog::reject(); });
    else
        QDialog::reject();
}

void EntryDialog::save(bool overOthers)
{
    if (!m_edit->document()->isModified())
        return accept();
    setEnabled(false);
    m_backend.runInOrder(
        this,
        [file = m_file, text = typedText(*m_edit), base = m_base, overOthers](Services &services) {
            const Result<QString> from = overOthers ? services.fabricBrowser().text(file) : base;
            const auto saved = from ? services.fabricBrowser().save(file, text, *from) : from.error();
            return saved ? from : saved.error();
        },
        [this](const Result<QString> &replaced) {
            setEnabled(true);
            m_edit->setFocus();
            if (!replaced && replaced.error().code == ErrorCode::Refused)
                return m_banner->showMessage(theme::Tone::Warning,
                                             replaced.error().message + ' ' +
                                                 tr("If you replace it, Undo brings that version back."),
                                             tr("Replace It"), [this] { save(true); });
            if (!replaced)
                return m_banner->showError(replaced.error().message);
            const auto apply = [file = m_file, text = typedText(*m_edit), base = *replaced,
                                isMade = std::make_shared<bool>(true)](Services &services) {
                return std::exchange(*isMade, false) ? Result<>() : services.fabricBrowser().save(file, text, base);
            };
            emit change({tr("Saved the entry"), apply,
                         [file = m_file, text = typedText(*m_edit), base = *replaced](Services &services) {
                             return services.fabricBrowser().restore(file, base, text);
                         }});
            accept();
        });
}

} // namespace mos
