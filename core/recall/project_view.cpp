#include "recall/project_view.h"

#include "memory/layer_registry.h"

namespace mos {
namespace {

constexpr int maxFavoured = 500; // of each layer

std::unordered_set<qint64> conversationsIn(Database &db, const LayerRegistry &layers, const ProjectQuery &query)
{
    std::unordered_set<qint64> conversations;
    for (const auto &layer : layers.all()) {
        // A file's project is known only by reading it, which is too slow for a hook.
        const bool isAsked = query.limit < 0 || !policyOf(layer->source()).isFile;
        for (const qint64 id : isAsked ? layer->conversationsOf(db, query) : std::vector<qint64>())
            conversations.insert(conversationKey(layer->source(), id));
    }
    return conversations;
}

} // namespace

ProjectView::ProjectView(Database &db, const LayerRegistry &layers, const std::vector<qint64> &scopeIds,
                         const QString &atHand)
    : m_db(db), m_layers(layers), m_projects(db, scopeIds), m_atHand(m_projects.labelOf(atHand))
{}

const QString &ProjectView::projectOf(const Passage &passage)
{
    const auto [known, isNew] = m_labels.try_emplace({passage.source, passage.recordId});
    if (isNew)
        known->second = m_layers.of(passage.source).projectOf(m_db, m_projects, passage);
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
                                   conversationsIn(m_db, m_layers, {m_projects, meant(), maxFavoured}));
}

std::unordered_set<qint64> conversationsOfProject(Database &db, const LayerRegistry &layers,
                                                  const std::vector<qint64> &scopeIds, const QString &project)
{
    return conversationsIn(db, layers, {Projects(db, scopeIds), project, -1});
}

} // namespace mos
