#include "ui/activity/jobs_view.h"

#include "api/services/health_service.h"
#include "api/services/upkeep_service.h"
#include "ui/common/wording.h"

#include <QMessageBox>

namespace mos {

namespace {

constexpr int maxListed = 300;

ActionList::Row rowOf(const Job &job)
{
    const Names<Job::State> states = {job.error.isEmpty() ? JobsView::tr("Under way")
                                                          : JobsView::tr("Will be tried again"),
                                      JobsView::tr("Done"), JobsView::tr("Failed"), JobsView::tr("Cancelled")};
    constexpr std::array tones = {theme::Tone::Accent, theme::Tone::Good, theme::Tone::Bad, theme::Tone::Neutral};
    return {QString::number(job.id),
            describeJob(job.kind),
            states[job.state],
            tones.at(static_cast<size_t>(job.state)),
            job.state == Job::State::Done ? QString() : job.error,
            wording::moment(job.time)};
}

} // namespace

QString describeJob(const QString &kind)
{
    const QHash<QString, QString> names = {{"backup", JobsView::tr("Back up")},
                                           {"decay", JobsView::tr("Archive what has faded")},
                                           {"dedup", JobsView::tr("Merge duplicates")},
                                           {"reflect", JobsView::tr("Look for contradictions")},
                                           {"extract", JobsView::tr("Learn by rules")},
                                           {"extract-model", JobsView::tr("Learn with the chat model")},
                                           {"import", JobsView::tr("Import")},
                                           {"recut", JobsView::tr("Bring the index up to date")},
                                           {"reindex", JobsView::tr("Rebuild the index")},
                                           {"scrub", JobsView::tr("Wipe forgotten bytes")}};
    return names.value(kind, kind);
}

JobsView::JobsView(Backend &backend, Page &page)
    : ActivityView(backend, page, tr("Jobs"), tr("Work in the background. What has failed for good stays at the top."),
                   tr("No job has run yet."))
{
    addRowButton(
        tr("Show the Error"),
        [this](size_t row) {
            auto *box = new QMessageBox(QMessageBox::NoIcon, describeJob(m_jobs[row].kind), m_jobs[row].error,
                                        QMessageBox::Close, window());
            box->setAttribute(Qt::WA_DeleteOnClose);
            box->setTextFormat(Qt::PlainText);
            box->open();
        },
        [this](size_t row) { return !m_jobs[row].error.isEmpty(); });
    for (const auto &[text, method] : {std::pair(tr("Retry"), &HealthService::retryFailedJobs),
                                       std::pair(tr("Dismiss"), &HealthService::dismissFailedJobs)}) {
        addRowButton(
            text,
            [this, method](size_t row) {
                perform([method, id = m_jobs[row].id](Services &services) { return (services.health().*method)(id); },
                        [](const Result<> &) {});
            },
            [this](size_t row) { return m_jobs[row].state == Job::State::Failed; });
    }
}

void JobsView::load()
{
    fetch([](Services &services) { return services.upkeep().jobs(maxListed); },
          [this](const JobOverview &overview) {
              m_jobs = overview.jobs;
              std::vector<Row> rows;
              std::ranges::transform(m_jobs, std::back_inserter(rows), rowOf);
              setRows(rows);
          });
}

} // namespace mos
