#include "ui/facts/project_list.h"

#include "ui/common/wording.h"

#include <QInputDialog>

namespace mos {

ProjectList::ProjectList(Backend &backend)
    : ActionList(tr("Projects"), tr("A project's rules and values stay with it."),
                 tr("No projects. Each folder that an agent works in becomes one.")),
      m_backend(backend)
{
    addRowButton(tr("Show Facts"), [this](size_t row) { emit factsWanted(m_shown[row].ids, m_shown[row].label); });
    addRowButton(tr("Rename…"), [this](size_t row) { rename(m_shown[row]); });
    addRowButton(
        tr("Merge…"), [this](size_t row) { merge(m_shown[row]); },
        [this](size_t row) { return !othersBeside(m_shown[row]).isEmpty(); });
    addRowButton(
        tr("Split Off…"), [this](size_t row) { split(m_shown[row]); },
        [this](size_t row) { return !m_shown[row].otherNames.isEmpty(); });
}

void ProjectList::load(const QString &typed)
{
    m_backend.run(
        this, [](Services &services) { return services.projects().listAll().valueOr({}); },
        m_latest.wrap([this, typed](const std::vector<ProjectSummary> &projects) { show(projects, typed); }));
}

void ProjectList::show(std::vector<ProjectSummary> projects, const QString &typed)
{
    m_all = projects;
    QStringList names;
    std::ranges::transform(m_all, std::back_inserter(names), &ProjectSummary::label);
    emit namesLoaded(names);
    std::erase_if(projects, [&](const ProjectSummary &project) {
        return !project.label.contains(typed.trimmed(), Qt::CaseInsensitive);
    });
    std::vector<Row> rows;
    rows.reserve(projects.size());
    for (const ProjectSummary &project : projects) {
        rows.push_back(
            {QString::number(project.ids.front()), project.label,
             tr("%Ln fact(s)", nullptr, static_cast<int>(project.facts)), theme::Tone::Neutral,
             wording::joined(
                 {tr("%Ln session(s)", nullptr, static_cast<int>(project.sessions)),
                  project.otherNames.isEmpty() ? QString() : tr("also called %1").arg(project.otherNames.join(", ")),
                  wording::scope(project.scope)}),
             project.lastAt > 0 ? wording::moment(project.lastAt) : QString()});
    }
    m_shown = std::move(projects);
    setRows(rows);
}

// With no choices, a text is typed.
void ProjectList::choose(const QString &title, const QString &question, const QStringList &choices,
                         const QString &typed, const std::function<void(const QString &)> &chosen)
{
    auto *dialog = new QInputDialog(window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setLabelText("<p>" + question.toHtmlEscaped());
    choices.isEmpty() ? dialog->setTextValue(typed) : dialog->setComboBoxItems(choices);
    connect(dialog, &QInputDialog::textValueSelected, this, chosen);
    dialog->open();
}

QStringList ProjectList::othersBeside(const ProjectSummary &project) const
{
    QStringList others;
    for (const ProjectSummary &other : m_all) {
        if (other.scope == project.scope && other.ids != project.ids)
            others << other.label;
    }
    return others;
}

void ProjectList::rename(const ProjectSummary &project)
{
    choose(tr("Rename"), tr("The new name of %1:").arg(project.label), {}, project.label,
           [this, project](const QString &name) {
               emit change(
                   {tr("Renamed %1").arg(project.label),
                    [=](Services &services) { return services.projects().rename(project.scope, project.label, name); },
                    [=](Services &services) { return services.projects().restore(project); }});
           });
}

void ProjectList::merge(const ProjectSummary &project)
{
    choose(tr("Merge"), tr("%1 is the same project as:").arg(project.label), othersBeside(project), {},
           [this, project](const QString &into) {
               emit change(
                   {tr("Merged into %1").arg(into),
                    [=](Services &services) { return services.projects().merge(project.scope, project.label, into); },
                    [=](Services &services) { return services.projects().restore(project); }});
           });
}

void ProjectList::split(const ProjectSummary &project)
{
    choose(tr("Split Off"), tr("This becomes a project of its own again:"), project.otherNames, {},
           [this, project](const QString &name) {
               emit change({tr("%1 is a project of its own").arg(name),
                            [=](Services &services) { return services.projects().split(project.scope, name); },
                            [=](Services &services) { return services.projects().restore(project); }});
           });
}

} // namespace mos
