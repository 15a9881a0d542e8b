#include "ui/window/forget_question.h"

#include "ui/common/label.h"
#include "ui/common/theme.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QVBoxLayout>

namespace mos {

void askWhatToForget(QWidget *parent, const std::function<void(const ForgetRequest &)> &chosen)
{
    auto *dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Forget"));
    auto *text = new QRadioButton(QObject::tr("All that has this &text"));
    auto *person = new QRadioButton(QObject::tr("All from and about this &person, by name or sender id"));
    auto *words = new QLineEdit;
    words->setAccessibleName(QObject::tr("What to forget"));
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton *preview = buttons->addButton(QObject::tr("Preview"), QDialogButtonBox::AcceptRole);
    auto *reach =
        new Label(Label::Style::Muted, QObject::tr("In every profile. You see what would go before anything does."));

    auto *layout = new QVBoxLayout(dialog);
    layout->setContentsMargins(QMargins() + theme::pageMargin);
    for (QWidget *widget : std::initializer_list<QWidget *>{text, person, words, reach, buttons})
        layout->addWidget(widget);
    text->setChecked(true);
    preview->setDefault(true);
    preview->setEnabled(false);

    QObject::connect(words, &QLineEdit::textChanged, preview,
                     [preview](const QString &typed) { preview->setEnabled(!typed.trimmed().isEmpty()); });
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, parent, [=] {
        ForgetRequest request{.scope = {}, .everywhere = true};
        (person->isChecked() ? request.person : request.text) = words->text().trimmed();
        chosen(request);
    });
    words->setFocus();
    dialog->open();
}

} // namespace mos
