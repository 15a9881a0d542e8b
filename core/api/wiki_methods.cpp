#include "api/method.h"
#include "layers/wiki/curation_service.h"
#include "layers/wiki/wiki_service.h"

namespace mos {

namespace {

QJsonArray problemsJson(const std::vector<FileProblem> &problems)
{
    return toJsonArray(problems,
                       [](const FileProblem &each) { return QJsonObject{{"path", each.path}, {"reason", each.what}}; });
}

Reply listSkipped(Call &call)
{
    const auto vault = call.services.wiki().state();
    const auto curation = vault ? call.services.curation().state() : vault.error();
    if (!curation)
        return curation.error();
    return QJsonObject{{"skipped", problemsJson(vault->skipped)}, {"unread", problemsJson(curation->unread)}};
}

Reply listPageChanges(Call &call)
{
    const bool proposed = call.params.flag("proposed");
    const int limit = call.params.count("limit", 100, 1000);
    CurationService &curation = call.services.curation();
    const auto changes = call.params ? curation.changes(proposed, limit) : call.params.error();
    if (!changes)
        return changes.error();
    return QJsonObject{{"changes", toJsonArray(*changes, [&](const PageChange &change) {
                            return QJsonObject{{"id", change.id},
                                               {"time", change.time},
                                               {"state", changeStateNames[change.state]},
                                               {"reason", changeReasonNames[change.reason]},
                                               {"page", change.file},
                                               {"origin", change.origin},
                                               {"diff", curation.diffOf(change)}};
                        })}};
}

template <ChangeState state>
Reply setState(Call &call)
{
    const qint64 id = call.params.requiredInteger("id", 1);
    return call.params ? emptyReply(call.services.curation().setState(id, state)) : call.params.error();
}

Reply lintVault(Call &call)
{
    const auto problems = call.services.curation().lint();
    if (!problems)
        return problems.error();
    return QJsonObject{{"problems", toJsonArray(*problems, [](const LintProblem &each) {
                            return QJsonObject{{"kind", lintKindNames[each.kind]},
                                               {"page", each.file},
                                               {"subject", each.subject},
                                               {"message", each.description()},
                                               {"fix", each.remedy()}};
                        })}};
}

Reply fixProblem(Call &call)
{
    const auto kind = lintKindNames.read(call.params.require("kind").choice("kind", lintKindNames.all()));
    const QString page = call.params.requiredText("page");
    const QString subject = call.params.text("subject");
    const auto problems = call.params ? call.services.curation().lint() : call.params.error();
    if (!problems)
        return problems.error();
    const auto found = std::ranges::find_if(*problems, [&](const LintProblem &each) {
        return each.kind == kind && each.file == page && each.subject == subject;
    });
    const auto id = found == problems->end() ? notFound(QObject::tr("%1 has no such problem.").arg(page))
                                             : call.services.curation().fix(*found);
    return id ? Reply(QJsonObject{{"id", *id}}) : id.error();
}

} // namespace

MethodTable wikiMethods()
{
    return {{"wiki.skipped", listSkipped},
            {"wiki.changes", listPageChanges},
            {"wiki.accept", setState<ChangeState::Applied>},
            {"wiki.reject", setState<ChangeState::Rejected>},
            {"wiki.undo", setState<ChangeState::Undone>},
            {"wiki.lint", lintVault},
            {"wiki.fix", fixProblem}};
}

} // namespace mos
