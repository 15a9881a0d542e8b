#include "api/method.h"
#include "api/services/project_service.h"
#include "layers/facts/fact_browser.h"
#include "layers/facts/fact_curator.h"
#include "layers/workspace/workspace_service.h"
#include "text/unicode.h"

namespace mos {
namespace {

QJsonObject lineJson(const Profile::Line &line)
{
    return {{"section", profileSectionNames[line.section]},
            {"text", line.text},
            {"fact_id", line.fact.id},
            {"pinned", line.fact.pinned},
            {"earlier", line.isEarlier},
            {"origin", originNames[line.fact.origin]},
            {"timestamp", line.fact.time},
            {"source", line.source ? QJsonValue(sourceJson(*line.source)) : QJsonValue()}};
}

Reply getProfile(Call &call)
{
    const SessionHeader caller = callerOf(call);
    const auto profile = call.params ? call.services.workspace().profile(caller) : call.params.error();
    if (!profile)
        return profile.error();
    return QJsonObject{{"text", profile->text()},
                       {"project", profile->project},
                       {"characters", codePointCount(profile->text())},
                       {"budget_chars", profile->budget},
                       {"lines", toJsonArray(profile->lines, lineJson)},
                       {"left_out", toJsonArray(profile->leftOut, lineJson)}};
}

Reply editFact(Call &call, const std::function<void(Fact &)> &edit)
{
    const qint64 id = call.params.requiredInteger("fact_id", 1);
    const auto stored = call.params ? call.services.factBrowser().detail(id) : call.params.error();
    return changeReply(stored ? call.services.curator().edit({id}, ChangeKind::Edited, edit) : stored.error());
}

Reply hideFact(Call &call)
{
    const bool hidden = !call.params.has("hidden") || call.params.flag("hidden");
    return editFact(call, [hidden](Fact &fact) { fact.hide(hidden); });
}

Reply moveFact(Call &call)
{
    const QString project = call.params.require("project").text("project").simplified();
    return editFact(call, [project](Fact &fact) { fact.project = project; });
}

Reply listProjects(Call &call)
{
    const auto projects = call.services.projects().list(call.scope);
    if (!projects)
        return projects.error();
    return QJsonObject{{"projects", toJsonArray(*projects, [](const ProjectSummary &project) {
                            return QJsonObject{{"name", project.label},
                                               {"other_names", QJsonArray::fromStringList(project.otherNames)},
                                               {"sessions", project.sessions},
                                               {"facts", project.facts},
                                               {"last_active", project.lastAt}};
                        })}};
}

Reply renameProject(Call &call)
{
    const QString project = call.params.requiredText("project");
    const QString name = call.params.requiredText("name");
    return emptyReply(call.params ? call.services.projects().rename(call.scope, project, name) : call.params.error());
}

Reply mergeProject(Call &call)
{
    const QString project = call.params.requiredText("project");
    const QString into = call.params.requiredText("into");
    return emptyReply(call.params ? call.services.projects().merge(call.scope, project, into) : call.params.error());
}

Reply splitProject(Call &call)
{
    const QString name = call.params.requiredText("name");
    return emptyReply(call.params ? call.services.projects().split(call.scope, name) : call.params.error());
}

} // namespace

MethodTable profileMethods()
{
    return {{"profile.get", scoped(getProfile)},
            {"facts.hide", hideFact},
            {"facts.move", moveFact},
            {"projects.list", scoped(listProjects)},
            {"projects.rename", scoped(renameProject)},
            {"projects.merge", scoped(mergeProject)},
            {"projects.split", scoped(splitProject)}};
}

} // namespace mos
