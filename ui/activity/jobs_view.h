#pragma once

#include "store/job_queue.h"
#include "ui/activity/activity_view.h"

namespace mos {

QString describeJob(const QString &kind);

// The background jobs, with those that were given up first.
class JobsView : public ActivityView
{
    Q_OBJECT
public:
    JobsView(Backend &backend, Page &page);

    void load() override;

private:
    std::vector<Job> m_jobs;
};

} // namespace mos
