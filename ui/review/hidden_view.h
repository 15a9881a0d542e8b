#pragma once

#include "ui/activity/activity_view.h"

namespace mos {

// What agents were asked to forget, while it can still be taken back.
class HiddenView : public ActivityView
{
    Q_OBJECT
public:
    HiddenView(Backend &backend, Page &page);

    void load() override;

private:
    std::vector<qint64> m_ids;
};

} // namespace mos
