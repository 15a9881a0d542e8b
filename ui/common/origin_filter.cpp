#include "ui/common/origin_filter.h"

#include "agents/agent_registry.h"
#include "ui/common/controls.h"

#include <QHBoxLayout>

namespace mos {

OriginFilter::OriginFilter() : m_agent(makeFilterBox(tr("Agent"))), m_project(makeFilterBox(tr("Project")))
{
    m_agent->addItem(tr("Any agent"));
    m_project->addItem(tr("Any project"));
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(6);
    for (QComboBox *box : {m_agent, m_project}) {
        row->addWidget(box, 1);
        connect(box, &QComboBox::currentIndexChanged, this, &OriginFilter::changed);
    }
}

OriginChoice OriginFilter::origin() const
{
    return {choiceIn(m_agent), choiceIn(m_project)};
}

std::optional<QStringList> OriginFilter::projectNames() const
{
    const auto label = choiceIn(m_project);
    return label ? std::optional(m_labels.keys(*label)) : std::nullopt;
}

void OriginFilter::setFacets(const OriginFacets &facets)
{
    const auto namesBefore = projectNames();
    m_labels = facets.projects;
    QMap<QString, QString> agents;
    for (const QString &client : facets.clients)
        agents.insert(client, titleOfClient(client));
    offerChoices(m_agent, agents);
    QMap<QString, QString> projects;
    for (const QString &label : facets.projects)
        projects.insert(label, label);
    offerChoices(m_project, projects);
    if (projectNames() != namesBefore)
        emit changed();
}

void OriginFilter::showEverything()
{
    m_agent->setCurrentIndex(0);
    m_project->setCurrentIndex(0);
}

} // namespace mos
