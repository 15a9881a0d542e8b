#pragma once

#include "api/services/project_service.h"
#include "ui/common/action_list.h"
#include "ui/common/page.h"

namespace mos {

// Everyone's projects, to rename, merge and split.
class ProjectList : public ActionList
{
    Q_OBJECT

public:
    explicit ProjectList(Backend &backend);

    void load(const QString &typed);

signals:
    void change(const mos::Change &change);
    void namesLoaded(const QStringList &names);
    void factsWanted(const std::vector<qint64> &projectIds, const QString &name);

private:
    void show(std::vector<ProjectSummary> projects, const QString &typed);
    void choose(const QString &title, const QString &question, const QStringList &choices, const QString &typed,
                const std::function<void(const QString &)> &chosen);
    [[nodiscard]] QStringList othersBeside(const ProjectSummary &project) const;
    void rename(const ProjectSummary &project);
    void merge(const ProjectSummary &project);
    void split(const ProjectSummary &project);

    Backend &m_backend;
    std::vector<ProjectSummary> m_all;
    std::vector<ProjectSummary> m_shown; // in step with the rows
    LatestOnly m_latest;
};

} // namespace mos
