#include "ui/wiki/page_dialogs.h"

#include "automation/curation/page_text.h"
#include "ui/common/controls.h"
#include "ui/common/form_dialog.h"
#include "ui/common/label.h"

#include <QListWidget>

namespace mos {

void askForNewPage(QWidget *parent, const QString &title,
                   const std::function<void(const QString &, const QString &)> &accepted)
{
    auto *name = new QLineEdit(title);
    auto *kind = new QComboBox;
    kind->addItems({QObject::tr("None"), QObject::tr("Concept"), QObject::tr("Entity"), QObject::tr("Comparison")});
    const QDialog *dialog =
        openForm(parent, QObject::tr("New Page"), {{QObject::tr("Title"), name}, {QObject::tr("Template"), kind}},
                 QObject::tr("Create"));
    QObject::connect(dialog, &QDialog::accepted, parent,
                     [=] { accepted(name->text(), pageTypes.value(kind->currentIndex() - 1)); });
}

void askForPageName(QWidget *parent, const QString &file, const std::function<void(const QString &)> &accepted)
{
    const QString before = file.chopped(3);
    auto *name = new QLineEdit(before);
    auto *note =
        new Label(Label::Style::Muted, QObject::tr("A slash moves it to a folder. The links to it are mended."));
    const QDialog *dialog =
        openForm(parent, QObject::tr("Rename Page"), {{QObject::tr("Name"), name}, {{}, note}}, QObject::tr("Rename"));
    name->setSelection(static_cast<int>(before.lastIndexOf('/')) + 1, static_cast<int>(before.size()));
    QObject::connect(dialog, &QDialog::accepted, parent, [=] {
        if (name->text() != before)
            accepted(name->text());
    });
}

void showSkipped(QWidget *parent, const std::vector<FileProblem> &skipped)
{
    auto *list = new QListWidget;
    list->setUniformItemSizes(true);
    for (const FileProblem &file : skipped)
        list->addItem(file.path + ": " + file.what);
    openForm(parent, QObject::tr("Files That Are Not Indexed"), {{{}, list}}, {});
}

} // namespace mos
