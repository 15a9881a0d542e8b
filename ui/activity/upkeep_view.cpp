#include "ui/activity/upkeep_view.h"

#include "api/services/upkeep_service.h"
#include "base/clock.h"
#include "layers/facts/fact_curator.h"
#include "ui/activity/jobs_view.h"
#include "ui/common/stored_change.h"
#include "ui/common/wording.h"

#include <QDialog>
#include <QVBoxLayout>

namespace mos {

namespace {

ActionList::Row rowOfFinding(const Finding &finding)
{
    const Names<Finding::Action> actions = {
        UpkeepView::tr("To archive"),    UpkeepView::tr("Faded, but trusted: it stays"),
        UpkeepView::tr("To merge into"), UpkeepView::tr("To compare with"),
        UpkeepView::tr("Contradicts"),   UpkeepView::tr("To move to cold/")};
    return {QString::number(finding.id),
            finding.text,
            actions[finding.action],
            finding.action == Finding::Action::Report ? theme::Tone::Neutral : theme::Tone::Accent,
            finding.otherText,
            wording::source(finding.source)};
}

QString describeDue(double due)
{
    if (due == 0)
        return UpkeepView::tr("Off");
    return due <= systemTime() ? UpkeepView::tr("Due") : UpkeepView::tr("Next: %1").arg(wording::moment(due));
}

} // namespace

UpkeepView::UpkeepView(Backend &backend, Page &page)
    : ActivityView(backend, page, tr("Upkeep"),
                   tr("What you wrote or pinned, and every conversation, stays as it is. Each run can be undone."), {})
{
    addRowButton(tr("Preview"), [this](size_t row) {
        const auto task = static_cast<UpkeepTask>(row);
        perform([task](Services &services) { return services.upkeep().run(task, true); },
                [this, task](const Result<UpkeepReport> &report) { showPreview(task, *report); });
    });
    addRowButton(tr("Run Now"), [this](size_t row) { run(static_cast<UpkeepTask>(row)); });
}

void UpkeepView::load()
{
    fetch([](Services &services) { return services.upkeep().jobs(0); },
          [this](const JobOverview &overview) {
              const Names<UpkeepTask> notes = {
                  tr("Weekly: learned facts and notes that have long gone unused"),
                  tr("Monthly: facts that say the same"),
                  tr("When no agent is at work, with the chat model: what it finds goes to Review")};
              std::vector<Row> rows;
              for (const Schedule::Status &each : overview.schedule) {
                  if (const auto task = upkeepTaskNames.find(each.job))
                      rows.push_back({each.job, describeJob(each.job), describeDue(each.due), theme::Tone::Neutral,
                                      notes[*task], tr("Last run: %1").arg(wording::ago(each.lastRun).toLower())});
              }
              setRows(rows);
          });
}

void UpkeepView::showPreview(UpkeepTask task, const UpkeepReport &report)
{
    auto *dialog = new QDialog(window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(describeJob(upkeepTaskNames[task]));
    auto *list = new ActionList(
        tr("Findings"),
        tr("%L1 examined, %L2 found. Nothing has been changed.").arg(report.examined).arg(report.findings.size()),
        tr("There is nothing to do."));
    std::vector<Row> rows;
    std::ranges::transform(report.findings, std::back_inserter(rows), rowOfFinding);
    list->addButton(tr("Close"), [dialog] { dialog->reject(); });
    list->addRowButton(tr("Run Now"), [this, dialog, task](size_t) {
        dialog->accept();
        run(task);
    });
    list->setRows(rows);
    auto *layout = new QVBoxLayout(dialog);
    layout->setContentsMargins(QMargins() + theme::pageMargin);
    layout->addWidget(list);
    dialog->resize(fontMetrics().averageCharWidth() * 110, fontMetrics().height() * 28);
    dialog->open();
}

void UpkeepView::run(UpkeepTask task)
{
    perform([task](Services &services) { return services.upkeep().run(task, false); },
            [this, task](const Result<UpkeepReport> &report) {
                if (report->changeId == 0)
                    return emit page().informed(tr("Nothing needed to be changed."));
                const Names<UpkeepTask> done = {tr("Archived what had faded"), tr("Merged the duplicates"),
                                                tr("Sent the contradictions to Review")};
                emit page().change(
                    storedChange(done[task], [id = report -> changeId](FactCurator &) { return Result(id); }));
            });
}

} // namespace mos
