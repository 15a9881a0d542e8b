#include "ui/overview/agents_card.h"

#include "ui/common/controls.h"
#include "ui/common/label.h"
#include "ui/common/wording.h"

#include <QGridLayout>

namespace mos {

AgentsCard::AgentsCard(QWidget *filter) : Card(tr("Agents"), filter), m_grid(new QGridLayout)
{
    m_grid->setHorizontalSpacing(3 * theme::gap);
    m_grid->setVerticalSpacing(theme::gap / 2);
    column()->addLayout(m_grid);
}

void AgentsCard::setAgents(std::vector<AgentUse> uses, const std::vector<KnownHome> &connected,
                           const OriginChoice &origin)
{
    for (const KnownHome &home : connected) {
        const bool isWanted = !origin.project && origin.client.value_or(home.client) == home.client;
        if (isWanted && std::ranges::count(uses, home.client, &AgentUse::client) == 0)
            uses.push_back({{home.client}, {}});
    }
    QList<QStringList> rows;
    for (const AgentUse &use : uses) {
        rows << QStringList{use.client.isEmpty() ? tr("Other") : wording::agent(use.client),
                            std::ranges::count(connected, use.client, &KnownHome::client) > 0 ? tr("Connected")
                                                                                              : tr("Not connected"),
                            tr("%Ln session(s)", nullptr, static_cast<int>(use.sessions)),
                            use.lastAt == 0 ? QString() : wording::ago(use.lastAt), use.projects.join(", ")};
    }
    if (rows.isEmpty())
        rows << QStringList{tr("None has a session there.")};
    setVisible(!uses.empty() || origin != OriginChoice());
    if (std::exchange(m_rows, rows) == rows)
        return;
    deleteWidgetsIn(m_grid);
    constexpr int projectsColumn = 4;
    for (int row = 0; row < rows.size(); ++row) {
        for (int column = 0; column < rows[row].size(); ++column) {
            auto *label = new Label(column == 0 ? Label::Style::Body : Label::Style::Muted, rows[row][column]);
            m_grid->addWidget(column == projectsColumn ? label->elided() : label, row, column);
        }
    }
    m_grid->setColumnStretch(projectsColumn, 1);
}

} // namespace mos
