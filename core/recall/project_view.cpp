#include "recall/project_view.h"

#include "fabric/entry.h"
#include "text/frontmatter.h"

namespace mos {
namespace {

constexpr int maxFavoured = 500; // sessions, and as many facts

std::unordered_set<qint64> sessionsAndFacts(Database &db, const std::vector<qint64> &projectIds, int limit)
{
    std::unordered_set<qint64> conversations;
    for (const qint64 projectId : projectIds) {
        for (const qint64 id : db.integers(
                 "SELECT session_id FROM session_projects WHERE project_id = ? ORDER BY session_id DESC LIMIT ?",
                 projectId, limit))
            conversations.insert(conversationKey(Source::Sessions, id));
        for (const qint64 id :
             db.integers("SELECT id FROM facts WHERE project_id = ? AND project_id != 0 ORDER BY id DESC LIMIT ?",
                         projectId, limit))
            conversations.insert(conversationKey(Source::Facts, id));
    }
    return conversations;
}

} // namespace

ProjectView::ProjectView(Database &db, const std::vector<qint64> &scopeIds, const QString &atHand)
    : m_db(db), m_projects(db, scopeIds), m_atHand(m_projects.labelOf(atHand))
{}

const QString &ProjectView::projectOf(const Passage &passage)
{
    const auto [known, isNew] = m_labels.try_emplace({passage.source, passage.recordId});
    if (isNew && passage.source == Source::Fabric)
        known->second = m_projects.labelOf(
            m_db.texts("SELECT project FROM entries WHERE id = ? AND project != ?", passage.recordId, unknownProject)
                .value(0));
    else if (isNew && passage.source == Source::Sessions && !m_projects.names().empty())
        known->second = m_projects.labelOf(projectIdAt(m_db, passage.conversationId, passage.recordId));
    else if (isNew && passage.source == Source::Facts && !m_projects.names().empty())
        known->second =
            m_projects.labelOf(m_db.integer("SELECT project_id FROM facts WHERE id = ?", passage.recordId).value_or(0));
    return known->second;
}

ProjectView::Bearing ProjectView::bearingOf(const Passage &passage)
{
    if (meant().isEmpty() || projectOf(passage).isEmpty())
        return Bearing::None;
    const auto isIt = [&](const QString &label) { return isSameProject(label, projectOf(passage)); };
    if (std::ranges::any_of(m_asked, isIt))
        return Bearing::Same;
    if (!isIt(m_atHand))
        return Bearing::Other;
    return m_asked.isEmpty() ? Bearing::Same : Bearing::None;
}

std::shared_ptr<const std::unordered_set<qint64>> ProjectView::conversationsMeant() const
{
    return meant().isEmpty() ? nullptr
                             : std::make_shared<const std::unordered_set<qint64>>(
                                   sessionsAndFacts(m_db, m_projects.idsOf(meant()), maxFavoured));
}

std::unordered_set<qint64> conversationsOfProject(Database &db, const std::vector<qint64> &scopeIds,
                                                  const QString &project)
{
    const Projects projects(db, scopeIds);
    std::unordered_set<qint64> conversations = sessionsAndFacts(db, projects.idsOf(project), -1);
    const auto isIt = [&](const QString &name) {
        return isSameProject(projects.labelOf(name), projects.labelOf(project));
    };
    for (const qint64 id : idsWhere(db.query("SELECT id, project FROM entries WHERE project != ''"), isIt))
        conversations.insert(conversationKey(Source::Fabric, id));
    const auto namesIt = [&](const QString &text) {
        return isIt(Frontmatter(text).fields.value(u"project").toString().remove("[[").remove("]]"));
    };
    for (const qint64 id : idsWhere(db.query("SELECT id, text FROM pages WHERE text LIKE '---%project%'"), namesIt))
        conversations.insert(conversationKey(Source::Wiki, id));
    return conversations;
}

} // namespace mos
