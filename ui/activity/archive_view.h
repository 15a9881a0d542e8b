#pragma once

#include "api/services/upkeep_service.h"
#include "ui/activity/activity_view.h"

namespace mos {

class ArchiveView : public ActivityView
{
    Q_OBJECT
public:
    ArchiveView(Backend &backend, Page &page);

    void load() override;

private:
    std::vector<ArchivedItem> m_items;
};

} // namespace mos
