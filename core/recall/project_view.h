#pragma once

#include "memory/forward.h"
#include "memory/projects.h"
#include "search/passage.h"

#include <map>
#include <unordered_set>

namespace mos {

// Which project each passage is of, and how that stands to where a prompt was asked.
class ProjectView
{
public:
    enum class Bearing { None, Same, Other };

    // `atHand`: the name of the project that the agent works in, if any.
    ProjectView(Database &db, const LayerRegistry &layers, const std::vector<qint64> &scopeIds, const QString &atHand);

    [[nodiscard]] const Projects &projects() const { return m_projects; }
    // Labels. Empty for none.
    [[nodiscard]] const QString &atHand() const { return m_atHand; }
    [[nodiscard]] const QString &meant() const { return m_asked.isEmpty() ? m_atHand : m_asked.front(); }
    const QString &projectOf(const Passage &passage);

    void turnTo(const QString &label) { m_atHand = label; }
    // The prompt names it, so its items are wanted.
    void askFor(const QString &label) { m_asked << label; }

    Bearing bearingOf(const Passage &passage);
    // By conversationKey(); null if no project is meant.
    [[nodiscard]] std::shared_ptr<const std::unordered_set<qint64>> conversationsMeant() const;

private:
    Database &m_db;
    const LayerRegistry &m_layers;
    Projects m_projects;
    QString m_atHand;
    QStringList m_asked;
    std::map<std::pair<Source, qint64>, QString> m_labels; // by record
};

// By conversationKey(): a project's sessions and facts, and the entries and pages that name it in their frontmatter.
std::unordered_set<qint64> conversationsOfProject(Database &db, const LayerRegistry &layers,
                                                  const std::vector<qint64> &scopeIds, const QString &project);

} // namespace mos
