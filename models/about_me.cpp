#include "models/about_me.h"

#include "api/services/project_service.h"
#include "layers/fabric/fabric_service.h"
#include "text/unicode.h"

namespace mos {
namespace {

constexpr int maxOtherFacts = 300;
constexpr int maxSuggestions = 2000;

std::vector<qint64> idsOfProject(Services &services, const AboutMe::Subject &subject)
{
    for (const ProjectSummary &project : services.projects().list(subject.scope).valueOr({})) {
        if (project.label == subject.project)
            return project.ids;
    }
    return {0};
}

} // namespace

Result<AboutMe> AboutMe::of(Services &services, const Subject &subject)
{
    const SessionHeader session{
        .scope = subject.scope, .name = {}, .platform = {}, .agent = subject.scope.profile, .project = subject.project};
    const auto standing = services.workspace().standingFor(session, subject.hasOwnFiles);
    const auto handOffs =
        standing ? services.fabric().previewOpening(session, SystemPrompt(standing->known)) : standing.error();
    if (!handOffs)
        return handOffs.error();
    const Profile &profile = standing->profile;
    AboutMe about{.opening = QString(standing->text() + "\n\n" + *handOffs).trimmed(),
                  .used = codePointCount(profile.text()),
                  .budget = profile.budget};
    FactBrowser &facts = services.factBrowser();
    std::set<qint64> listed;
    const auto addFact = [&](Group group, qint64 id, const QString &text) {
        if (const auto detail = listed.insert(id).second ? facts.detail(id) : notFound({}))
            about.lines.push_back(
                {group, text, *detail, {}, detail->sources.empty() ? 0 : detail->sources.back().messageId});
    };
    for (const Profile::Line &line : profile.lines)
        addFact(static_cast<Group>(line.section), line.fact.id, line.text);
    for (const auto &[file, text] : standing->files) {
        for (const QString &line : text.split('\n', Qt::SkipEmptyParts)) {
            if (line != u"§" && !line.startsWith('#'))
                about.lines.push_back({Group::File, line, {}, file});
        }
    }
    for (const LeftOff &line : standing->leftOff)
        about.lines.push_back({Group::LeftOff, line.text(), {}, {}, line.message.id, line.message.time});
    for (const Profile::Line &line : profile.leftOut)
        addFact(Group::NoRoom, line.fact.id, line.text);
    for (const Fact &fact : facts.about(subject.scope, idsOfProject(services, subject), maxOtherFacts).valueOr({}))
        addFact(fact.hidden ? Group::Hidden : Group::Others, fact.id, fact.content);
    std::ranges::stable_sort(about.lines, {}, &Line::group);
    for (ReviewItem &item : facts.review(maxSuggestions, subject.scope).valueOr({})) {
        if (item.doubted.fact.doubt == Doubt::Suggestion)
            about.suggestions.push_back(std::move(item.doubted));
    }
    return about;
}

} // namespace mos
