#include "recall/profile.h"

#include "base/clock.h"
#include "layers/facts/records/fact_reader.h"
#include "memory/projects.h"
#include "store/scopes.h"
#include "text/block_format.h"
#include "text/unicode.h"

namespace mos {
namespace {

using Section = Profile::Section;

constexpr int maxFactsRead = 150; // of each sort, the latest
constexpr qsizetype maxProfileLineLength = 400;
constexpr size_t maxLeftOffLines = 4;

QString headingOf(Section section, const QString &project)
{
    switch (section) {
    case Section::Rules:
        return "The user's own standing instructions. Follow them:";
    case Section::Vital:
        return "What the user has said of themselves, never to be missed:";
    case Section::Pinned:
        return "Pinned by the user:";
    case Section::ProjectRules:
        return "The user's own instructions for this project, " + block::plainName(project) + ". Follow them:";
    default:
        return "What the user has said or agreed to in this project:";
    }
}

QString dayOf(double time)
{
    return localTime(time).date().toString(Qt::ISODate);
}

// An instruction does not age, while "she turns five in May" does.
QString textOf(const Profile::Line &line)
{
    const bool isRule = line.section == Section::Rules || line.section == Section::ProjectRules;
    QString label = isRule ? QString("rule") : dayOf(std::max(line.fact.time, line.fact.rewordedAt));
    return block::item(label + (line.isEarlier ? " (earlier)" : ""), line.text);
}

Section sectionOf(const Fact &fact)
{
    if (!fact.project.isEmpty())
        return fact.role == FactRole::Rule ? Section::ProjectRules : Section::ProjectFacts;
    if (fact.role == FactRole::None)
        return Section::Pinned;
    return fact.role == FactRole::Rule ? Section::Rules : Section::Vital;
}

std::vector<Fact> eligibleFacts(Database &db, const Profile::Request &request, const std::vector<qint64> &scopeIds,
                                const std::vector<qint64> &projectIds)
{
    const std::string shown = "state = 'current' AND NOT hidden AND scope_id IN (SELECT value FROM json_each(?1)) ";
    const std::string inProject = "project_id IN (SELECT value FROM json_each(?2)) ";
    const std::string marked =
        "SELECT id FROM facts INDEXED BY facts_in_profile WHERE (role IS NOT NULL OR pinned) AND " + shown +
        "AND (project_id = 0 OR " + inProject + ") ";
    const std::string latest = "AND said_by = 'user' ORDER BY id DESC LIMIT ?3";
    std::set<qint64> ids;
    const auto add = [&](const std::string &sql) {
        std::ranges::copy(db.integers(sql, idList(scopeIds), idList(projectIds), maxFactsRead),
                          std::inserter(ids, ids.end()));
    };
    add(marked + "AND pinned LIMIT 10 * ?3");
    // One member's rule is not the whole group's.
    if (!request.scope.isGroup()) {
        add(marked + "AND role = 'vital' " + latest);
        add(marked + "AND role = 'rule' " + latest);
        add("SELECT id FROM facts INDEXED BY facts_by_project WHERE project_id != 0 AND " + shown + "AND " + inProject +
            latest);
    }
    std::vector<Fact> facts = findFacts(db, {ids.begin(), ids.end()});
    std::erase_if(facts, [](const Fact &fact) { return !fact.pinned && !fact.isTrusted(); });
    return facts;
}

std::optional<Profile::Line> lineOf(Database &db, const Fact &fact)
{
    const std::vector<FactSource> sources = sourcesOf(db, fact.id);
    Profile::Line line{sectionOf(fact), fact, sources.empty() ? std::nullopt : std::optional(sources.back()),
                       fact.content, laterRivalId(db, fact) != 0};
    // A chat model's wording may hold what it read elsewhere.
    if (fact.origin == Origin::Model && !fact.pinned && earlierContents(db, fact.id).isEmpty())
        line.text = line.source.value_or(FactSource()).quote;
    const bool fits = !line.text.isEmpty() && line.text.size() <= maxProfileLineLength;
    // A value in doubt comes with the later word on it, when a prompt needs it.
    return fact.pinned || (fits && !(line.isEarlier && line.section == Section::ProjectFacts)) ? std::optional(line)
                                                                                               : std::nullopt;
}

// What was said of oneself in passing is not where the work was left.
bool isPersonal(Database &db, const LeftOff &line)
{
    return std::ranges::any_of(findFacts(db, factIdsFromMessage(db, line.message.id)), [&](const Fact &fact) {
        return fact.project.isEmpty() && line.text().contains(fact.content) &&
               (!line.isOpen || fact.role == FactRole::Vital);
    });
}

// Lower goes in first.
auto urgencyOf(const Profile::Line &line)
{
    static constexpr std::array bySection = {2, 0, 0, 1, 3};
    const bool isCommand = line.section == Section::ProjectFacts && line.text.contains('`');
    return std::tuple(!line.fact.pinned, bySection.at(static_cast<size_t>(line.section)), line.isEarlier, !isCommand,
                      -line.fact.trust, -line.fact.time, -line.fact.id);
}

} // namespace

Profile Profile::of(Database &db, const Request &request)
{
    const std::vector<qint64> scopeIds = visibleScopeIds(db, request.scope);
    const Projects projects(db, scopeIds);
    Profile profile{projects.labelOf(request.project), request.budget};
    std::vector<Line> lines;
    for (const Fact &fact : eligibleFacts(db, request, scopeIds, projects.idsOf(request.project))) {
        if (const auto line = request.known.holds(fact.content) ? std::nullopt : lineOf(db, fact))
            lines.push_back(*line);
    }
    std::ranges::sort(lines, {}, urgencyOf);
    // Health and family talk must not crowd out every rule, nor the rules them.
    std::map<Section, qsizetype> used;
    qsizetype room = request.budget + 1; // the first heading has no line end before it
    for (const qsizetype share : {request.budget / 3, request.budget}) {
        std::erase_if(lines, [&](const Line &line) {
            const qsizetype heading =
                used[line.section] == 0 ? codePointCount(headingOf(line.section, profile.project)) + 1 : 0;
            const qsizetype size = heading + codePointCount(textOf(line)) + 1;
            const bool mustWait = share < request.budget && !line.fact.pinned &&
                                  (line.section == Section::ProjectFacts || used[line.section] + size > share);
            if (size > room || mustWait)
                return false;
            room -= size;
            used[line.section] += size;
            profile.lines.push_back(line);
            return true;
        });
    }
    profile.leftOut = std::move(lines);
    std::ranges::sort(profile.lines, {},
                      [](const Line &line) { return std::tuple(line.section, line.fact.time, line.fact.id); });
    return profile;
}

QString Profile::text() const
{
    QStringList parts;
    std::optional<Section> section;
    for (const Line &line : lines) {
        if (std::exchange(section, line.section) != line.section)
            parts << headingOf(line.section, project);
        parts << textOf(line);
    }
    return parts.join('\n');
}

std::vector<LeftOff> leftOffLines(Database &db, const Scope &scope, const QString &project,
                                  const std::vector<qint64> &exceptSessionIds)
{
    const std::vector<qint64> scopeIds = visibleScopeIds(db, scope);
    const std::vector<qint64> projectIds = Projects(db, scopeIds).idsOf(project);
    std::vector<LeftOff> lines =
        projectIds.empty() ? std::vector<LeftOff>() : whereLeftOff(db, scopeIds, projectIds, exceptSessionIds);
    // The assistant's words may hold whatever it has read, and so stay out of the system prompt.
    std::erase_if(lines, [&](const LeftOff &line) { return line.message.role != Role::User || isPersonal(db, line); });
    lines.resize(std::min(lines.size(), maxLeftOffLines));
    std::ranges::sort(lines, {}, [](const LeftOff &line) { return std::pair(line.message.time, line.message.id); });
    return lines;
}

QString leftOffText(const std::vector<LeftOff> &lines)
{
    QString text =
        lines.empty() ? QString() : QString("Where this project was left, as the user said then (not new requests):");
    for (const LeftOff &line : lines)
        text += '\n' + block::item(dayOf(line.message.time) + (line.isOpen ? ", open" : ""), line.text());
    return text;
}

} // namespace mos
