#include "api/services/project_service.h"

#include "memory/core_events.h"
#include "memory/projects.h"
#include "store/scopes.h"
#include "store/store.h"

namespace mos {
namespace {

Error noProject(const QString &name)
{
    return notFound(QObject::tr("There is no project \"%1\".").arg(name));
}

Result<> change(const ProjectService::Parts &parts, const Scope &scope,
                const std::function<Result<>(Database &, const Projects &)> &work)
{
    auto done = parts.store.write(Priority::Hook,
                                  [&](Database &db) { return work(db, Projects(db, visibleScopeIds(db, scope))); });
    emit parts.events.factsChanged();
    return done;
}

Result<> relabel(Database &db, const Projects &projects, const QString &project, const QString &label)
{
    const std::vector<qint64> ids = projects.idsOf(project);
    for (const qint64 id : ids)
        setProjectLabel(db, id, label);
    return ids.empty() ? noProject(project) : Result<>();
}

} // namespace

Result<std::vector<ProjectSummary>> ProjectService::list(const Scope &scope)
{
    return m_parts.store.read([&](Database &db) {
        std::vector<ProjectSummary> summaries;
        const Projects projects(db, visibleScopeIds(db, scope));
        for (const Projects::Name &name : projects.names()) {
            auto summary = std::ranges::find_if(
                summaries, [&](const auto &each) { return isSameProject(each.label, name.label); });
            if (summary == summaries.end())
                summary = summaries.insert(summary, {scope, name.label});
            summary->ids.push_back(name.id);
            if (!isSameProject(name.given, name.label) && !summary->otherNames.contains(name.given))
                summary->otherNames << name.given;
            Rows row = db.query("SELECT count(*), max(last_at) FROM sessions WHERE id IN (SELECT session_id FROM "
                                "session_projects WHERE project_id = ?)",
                                name.id);
            row.next();
            summary->sessions += row.integer(0);
            summary->lastAt = std::max(summary->lastAt, row.real(1));
            summary->facts +=
                db.integer("SELECT count(*) FROM facts WHERE project_id = ? AND project_id != 0 AND +state = 'current'",
                           name.id)
                    .value_or(0);
        }
        std::ranges::stable_sort(summaries, std::greater(), &ProjectSummary::lastAt);
        return summaries;
    });
}

Result<std::vector<ProjectSummary>> ProjectService::listAll()
{
    const auto scopes = m_parts.store.read([](Database &db) {
        std::vector<Scope> found;
        for (const qint64 id : db.integers("SELECT DISTINCT scope_id FROM projects ORDER BY 1")) {
            const Scope scope = visibleScopes(db, scopeWithId(db, id)).front(); // the owner's, for an alias
            if (std::ranges::count(found, scope) == 0)
                found.push_back(scope);
        }
        return found;
    });
    if (!scopes)
        return scopes.error();
    std::vector<ProjectSummary> all;
    for (const Scope &scope : *scopes) {
        const auto some = list(scope);
        if (!some)
            return some.error();
        all.insert(all.end(), some->begin(), some->end());
    }
    return all;
}

Result<> ProjectService::restore(const ProjectSummary &project)
{
    return change(m_parts, project.scope, [&](Database &db, const Projects &) {
        for (const qint64 id : project.ids)
            setProjectLabel(db, id, project.label);
        return Result<>();
    });
}

Result<> ProjectService::rename(const Scope &scope, const QString &project, const QString &name)
{
    const QString label = projectNameOf(name);
    if (label.isEmpty())
        return invalidInput(QObject::tr("The new name is empty."));
    return change(m_parts, scope, [&](Database &db, const Projects &projects) -> Result<> {
        if (const auto taken = projects.idsOf(label);
            !taken.empty() && taken != projects.idsOf(project) && !projects.idsOf(project).empty())
            return invalidInput(
                QObject::tr("There is a project \"%1\" already. Merge the two if they are one.").arg(label));
        return relabel(db, projects, project, label);
    });
}

Result<> ProjectService::merge(const Scope &scope, const QString &project, const QString &into)
{
    return change(m_parts, scope, [&](Database &db, const Projects &projects) {
        return projects.idsOf(into).empty() ? noProject(into) : relabel(db, projects, project, projects.labelOf(into));
    });
}

Result<> ProjectService::split(const Scope &scope, const QString &name)
{
    return change(m_parts, scope, [&](Database &db, const Projects &projects) {
        Result<> done = notFound(QObject::tr("No project has been renamed or merged from \"%1\".").arg(name));
        for (const Projects::Name &known : projects.names()) {
            if (isSameProject(known.given, name) && !isSameProject(known.label, name)) {
                setProjectLabel(db, known.id, known.given);
                done = {};
            }
        }
        return done;
    });
}

} // namespace mos
