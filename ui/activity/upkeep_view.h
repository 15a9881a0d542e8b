#pragma once

#include "automation/upkeep/upkeep.h"
#include "ui/activity/activity_view.h"

namespace mos {

// When each task of upkeep runs, with a preview and a run on request.
class UpkeepView : public ActivityView
{
    Q_OBJECT
public:
    UpkeepView(Backend &backend, Page &page);

    void load() override;

private:
    void showPreview(UpkeepTask task, const UpkeepReport &report);
    void run(UpkeepTask task);
};

} // namespace mos
