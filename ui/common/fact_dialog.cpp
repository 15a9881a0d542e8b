#include "ui/common/fact_dialog.h"

#include "layers/facts/records/fact.h"
#include "ui/common/label.h"
#include "ui/common/theme.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace mos {
namespace {

class FactEdit : public QPlainTextEdit
{
protected:
    void keyPressEvent(QKeyEvent *event) override
    {
        const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
        if (isEnter && event->modifiers().testFlag(Qt::ShiftModifier))
            insertPlainText("\n");
        else if (isEnter)
            event->ignore(); // for the dialog's default button
        else
            QPlainTextEdit::keyPressEvent(event);
    }
};

} // namespace

void askForFact(QWidget *parent, const QString &title, const QString &text,
                const std::function<void(const QString &)> &accepted)
{
    auto *dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto *edit = new FactEdit;
    edit->setAccessibleName(QObject::tr("The fact"));
    edit->setPlaceholderText(QObject::tr("One statement that stands alone, such as “I prefer metric units”."));
    edit->setTabChangesFocus(true);
    auto *tooLong = new Label(Label::Style::Body,
                              QObject::tr("A fact can have %L1 characters at most.").arg(Fact::maxContentLength));
    tooLong->setTone(theme::Tone::Bad);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);

    auto *layout = new QVBoxLayout(dialog);
    layout->setContentsMargins(QMargins() + theme::pageMargin);
    layout->addWidget(edit);
    layout->addWidget(tooLong);
    layout->addWidget(buttons);
    buttons->button(QDialogButtonBox::Save)->setDefault(true);
    const auto check = [=] {
        const QString typed = edit->toPlainText().trimmed();
        tooLong->setVisible(typed.size() > Fact::maxContentLength);
        buttons->button(QDialogButtonBox::Save)->setEnabled(!typed.isEmpty() && typed.size() <= Fact::maxContentLength);
    };
    edit->setPlainText(text);
    edit->moveCursor(QTextCursor::End);
    check();
    QObject::connect(edit, &QPlainTextEdit::textChanged, dialog, check);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, parent, [=] {
        if (const QString typed = edit->toPlainText().trimmed(); typed != text)
            accepted(typed);
    });
    dialog->resize(dialog->fontMetrics().averageCharWidth() * 80, dialog->fontMetrics().height() * 11);
    edit->setFocus();
    dialog->open();
}

} // namespace mos
