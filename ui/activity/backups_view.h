#pragma once

#include "automation/backup/backup.h"
#include "ui/activity/activity_view.h"

namespace mos {

class BackupsView : public ActivityView
{
    Q_OBJECT
public:
    BackupsView(Backend &backend, Page &page);

    void load() override;

signals:
    // Its files have been verified.
    void restoreChosen(const mos::Backup &backup);

private:
    void confirm(const QString &question, const QString &answer, const std::function<void()> &agreed);
    void chooseExport();

    std::vector<Backup> m_backups;
};

} // namespace mos
