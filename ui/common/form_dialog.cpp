#include "ui/common/form_dialog.h"

#include "ui/common/theme.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace mos {

QDialog *openForm(QWidget *parent, const QString &title, const std::vector<std::pair<QString, QWidget *>> &rows,
                  const QString &accept)
{
    auto *dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto *form = new QFormLayout(dialog);
    form->setContentsMargins(QMargins() + theme::pageMargin);
    for (const auto &[caption, control] : rows) {
        control->setAccessibleName(caption.isEmpty() ? title : caption);
        caption.isEmpty() ? form->addRow(control) : form->addRow(caption, control);
    }
    auto *buttons = new QDialogButtonBox(accept.isEmpty() ? QDialogButtonBox::Close : QDialogButtonBox::Cancel);
    form->addRow(buttons); // first, since only a button that is in its dialog can become the default
    if (!accept.isEmpty())
        buttons->addButton(accept, QDialogButtonBox::AcceptRole)->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    dialog->setMinimumWidth(dialog->fontMetrics().averageCharWidth() * 80);
    rows.front().second->setFocus();
    dialog->open();
    return dialog;
}

} // namespace mos
