#pragma once

#include "agents/agent_host.h"
#include "api/services/health_service.h"
#include "ui/common/label.h"
#include "ui/common/page.h"

class QComboBox;

namespace mos {

class ActivityChart;
class AgentsCard;
class Card;
class EmbeddingProgress;
class LearningCard;
class OriginFilter;
class SendersCard;
class StatusTiles;
class TodayCard;

// Whether memory is working, at a glance.
class OverviewPage : public Page
{
    Q_OBJECT

public:
    OverviewPage(Backend &backend, QAction *connectAgents, QAction *importHistory, QAction *showDemo);

protected:
    void refresh() override;

private:
    Card *makeModelOffer();
    Card *makeCounts();
    void keepCurrent();
    void showStatus(const Status &status);
    void showProblems(const std::vector<Problem> &problems);
    void loadAgents();
    void loadActivity();

    Backend &m_backend;
    QAction *m_connectAgents;
    QVBoxLayout *m_problems;
    std::vector<Problem> m_shownProblems;
    Card *m_nextStep = nullptr;
    Card *m_modelOffer = nullptr;
    Label *m_nextStepTitle;
    Label *m_nextStepText;
    QWidget *m_connectButton;
    QWidget *m_demoButton;
    StatusTiles *m_tiles;
    TodayCard *m_today;
    LearningCard *m_learning;
    Card *m_embeddingCard;
    EmbeddingProgress *m_embedding;
    OriginFilter *m_origin;
    AgentsCard *m_agents;
    QComboBox *m_period;
    ActivityChart *m_chart;
    QList<Label *> m_counts;
    SendersCard *m_senders;
    std::vector<KnownHome> m_connected;
    std::vector<AgentUse> m_agentUse;
    QTimer m_recheck;
    Throttle m_activitySoon{2000, [this] { loadActivity(); }}; // it can mean counting a million turns
    bool m_loadingActivity = false;
    std::tuple<qint64, double, QDate> m_chartBasis;
    LatestOnly m_latest;
    LatestOnly m_latestAgents;
};

} // namespace mos
