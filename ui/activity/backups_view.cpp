#include "ui/activity/backups_view.h"

#include "api/services/backup_service.h"
#include "base/copying.h"
#include "ui/common/wording.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QStandardPaths>

namespace mos {

BackupsView::BackupsView(Backend &backend, Page &page)
    : ActivityView(backend, page, tr("Backups"),
                   tr("Copies of the memory's own folder, verified when they are made. A wiki or work notes that you "
                      "keep in another folder are not in them."),
                   tr("There is no backup yet."))
{
    addButton(tr("Back Up Now"), [this, &page] {
        perform(
            [](Services &services) { return services.backups().backUp(); },
            [&page](const Result<Backup> &backup) { emit page.informed(tr("Backed up to %1.").arg(backup->path)); });
    });
    addButton(tr("Export…"), [this] { chooseExport(); });
    addRowButton(tr("Restore…"), [this](size_t row) {
        const Backup backup = m_backups[row];
        confirm(tr("This takes the memory back to %1. Its present state is set aside first. What has been forgotten "
                   "since then stays forgotten.")
                    .arg(wording::moment(backup.time)),
                tr("Restore"), [this, backup] {
                    perform([backup](Services &) { return backup.verifyFiles(); },
                            [this, backup](const Result<> &) { emit restoreChosen(backup); });
                });
    });
    addRowButton(tr("Delete…"), [this](size_t row) {
        confirm(tr("Delete the backup of %1? It cannot be undone.").arg(wording::moment(m_backups[row].time)),
                tr("Delete"), [this, name = m_backups[row].name()] {
                    perform([name](Services &services) { return services.backups().remove(name); },
                            [](const Result<> &) {});
                });
    });
}

void BackupsView::load()
{
    fetch([](Services &services) { return Result(services.backups().list()); },
          [this](const std::vector<Backup> &backups) {
              const Names<Backup::Reason> reasons = {tr("On request"), tr("Scheduled"), tr("Before an upgrade"),
                                                     tr("Set aside by a restore")};
              m_backups = backups;
              std::vector<Row> rows;
              rows.reserve(backups.size());
              for (const Backup &backup : backups)
                  rows.push_back({backup.path, wording::moment(backup.time), reasons[backup.reason],
                                  theme::Tone::Neutral, backup.path, QLocale().formattedDataSize(backup.bytes)});
              setRows(rows);
          });
}

void BackupsView::confirm(const QString &question, const QString &answer, const std::function<void()> &agreed)
{
    auto *box = new QMessageBox(QMessageBox::NoIcon, answer, question, QMessageBox::Cancel, window());
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setDefaultButton(QMessageBox::Cancel);
    connect(box->addButton(answer, QMessageBox::AcceptRole), &QPushButton::clicked, this, agreed);
    box->open();
}

void BackupsView::chooseExport()
{
    auto *picker = new QFileDialog(this, tr("Export into a New Folder in…"),
                                   QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
    picker->setAttribute(Qt::WA_DeleteOnClose);
    picker->setFileMode(QFileDialog::Directory);
    connect(picker, &QFileDialog::fileSelected, this, [this](const QString &folder) {
        perform(
            [folder](Services &services) {
                return services.backups().exportTo(
                    freePath(folder + "/memory-" + QDate::currentDate().toString(Qt::ISODate)));
            },
            [this](const Result<ExportReport> &report) {
                emit page().informed(tr("Exported to %1.").arg(QFileInfo(report -> file).path()));
            });
    });
    picker->open();
}

} // namespace mos
