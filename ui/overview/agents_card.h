#pragma once

#include "api/services/health_service.h"
#include "ui/common/card.h"

class QGridLayout;

namespace mos {

// Each agent that is connected or has sessions here, with what it has worked on.
class AgentsCard : public Card
{
    Q_OBJECT

public:
    explicit AgentsCard(QWidget *filter);

    void setAgents(std::vector<AgentUse> uses, const std::vector<KnownHome> &connected, const OriginChoice &origin);

private:
    QGridLayout *m_grid;
    QList<QStringList> m_rows;
};

} // namespace mos
