#pragma once

#include "automation/backup/backup.h"
#include "models/backend.h"
#include "ui/common/page.h"

class QStackedWidget;
class QTabBar;

namespace mos {

class ChangeList;

// What happens in the background, and the ways back from it.
class ActivityPage : public Page
{
    Q_OBJECT
public:
    explicit ActivityPage(Backend &backend);

    static Location backups() { return {PageId::Activity, Backups}; }
    void go(const Location &location) override;

signals:
    void restoreChosen(const mos::Backup &backup);

protected:
    void refresh() override;

private:
    enum Tab { Jobs, Upkeep, Changes, Archive, Backups, ModelUse };

    QTabBar *m_tabs;
    QStackedWidget *m_stack;
    ChangeList *m_changes;
};

} // namespace mos
