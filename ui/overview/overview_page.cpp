#include "ui/overview/overview_page.h"

#include "api/services/session_service.h"
#include "ui/activity/activity_page.h"
#include "ui/common/controls.h"
#include "ui/common/embedding_progress.h"
#include "ui/common/origin_filter.h"
#include "ui/common/wording.h"
#include "ui/overview/activity_chart.h"
#include "ui/overview/agents_card.h"
#include "ui/overview/checks_card.h"
#include "ui/overview/learning_card.h"
#include "ui/overview/senders_card.h"
#include "ui/overview/status_tiles.h"
#include "ui/overview/today_card.h"

#include <QGridLayout>
#include <QPushButton>

namespace mos {
namespace {

constexpr int busyRecheckMs = 500;

enum Period { ThirtyDays, TwelveMonths, AllTime };

QPushButton *makeButton(const QString &text, QObject *receiver, const std::function<void()> &run)
{
    auto *button = new QPushButton(text);
    QObject::connect(button, &QPushButton::clicked, receiver, run);
    return button;
}

// A heading over a sentence, with its buttons.
Card *makeNotice(Label *title, Label *text, const QList<QWidget *> &buttons)
{
    auto *words = new QVBoxLayout;
    words->setSpacing(4);
    words->addWidget(title->wrapped()->selectable());
    words->addWidget(text->wrapped()->selectable());
    auto *row = new QHBoxLayout;
    auto *card = new Card;
    const bool fitsBeside = buttons.size() < 3;
    fitsBeside ? row->addLayout(words, 1) : card->column()->addLayout(words);
    for (QWidget *button : buttons)
        row->addWidget(button);
    if (!fitsBeside)
        row->addStretch();
    card->column()->addLayout(row);
    return card;
}

} // namespace

OverviewPage::OverviewPage(Backend &backend, QAction *connectAgents, QAction *importHistory, QAction *showDemo)
    : Page(PageId::Overview, tr("Overview"), iconFor(Glyph::Overview)), m_backend(backend),
      m_connectAgents(connectAgents), m_problems(new QVBoxLayout), m_nextStepTitle(new Label(Label::Style::Heading)),
      m_nextStepText(new Label(Label::Style::Muted)), m_connectButton(makeActionButton(connectAgents)),
      m_demoButton(makeActionButton(showDemo)), m_tiles(new StatusTiles), m_today(new TodayCard(backend)),
      m_learning(new LearningCard(backend)), m_embeddingCard(new Card), m_embedding(new EmbeddingProgress),
      m_origin(new OriginFilter), m_agents(new AgentsCard(m_origin)), m_period(new QComboBox),
      m_chart(new ActivityChart), m_senders(new SendersCard)
{
    header()->addStretch();
    auto *checks = new ChecksCard(backend);
    header()->addWidget(makeActionButton(checks->runAction()));
    m_nextStepTitle->setTone(theme::Tone::Accent);
    m_nextStep =
        makeNotice(m_nextStepTitle, m_nextStepText, {m_connectButton, makeActionButton(importHistory), m_demoButton});
    m_modelOffer = makeModelOffer();
    m_period->setAccessibleName(tr("Period"));
    m_period->addItems({tr("30 days"), tr("12 months"), tr("All time")});
    auto *activity = new Card(tr("Turns and injections"), m_period);
    activity->column()->addWidget(m_chart, 1);
    auto *middle = new QHBoxLayout;
    middle->addWidget(activity, 5);
    middle->addWidget(makeCounts(), 2);

    auto *content = new QWidget;
    auto *column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->setSpacing(theme::gap + 2);
    column->addWidget(checks);
    column->addLayout(m_problems);
    column->addWidget(m_nextStep);
    column->addWidget(m_modelOffer);
    column->addWidget(m_tiles);
    column->addWidget(m_today);
    column->addWidget(m_learning);
    column->addWidget(m_embeddingCard);
    column->addWidget(m_agents);
    column->addLayout(middle, 1);
    column->addWidget(m_senders);
    body()->addWidget(makeScrollingColumn(content), 1);
    m_origin->setMinimumWidth(fontMetrics().averageCharWidth() * 48);
    m_agents->hide();
    m_nextStep->hide();
    m_modelOffer->hide();
    m_embeddingCard->column()->addWidget(m_embedding);
    m_embeddingCard->hide();

    m_recheck.setSingleShot(true);
    connect(&m_recheck, &QTimer::timeout, this, &Page::requestRefresh);
    connect(m_period, &QComboBox::currentIndexChanged, this, &OverviewPage::loadActivity);
    connect(m_origin, &OriginFilter::changed, this, &OverviewPage::loadAgents);
    connect(m_origin, &OriginFilter::changed, this, &OverviewPage::loadActivity);
    connect(m_today, &TodayCard::change, this, &Page::change);
    connect(m_today, &TodayCard::navigate, this, &Page::navigate);
    connect(m_senders, &SendersCard::change, this, &Page::change);
    connect(m_learning, &LearningCard::navigate, this, &Page::navigate);
    connect(m_learning, &LearningCard::failed, this, &Page::failed);
    for (const auto signal : {&CoreEvents::sessionsChanged, &CoreEvents::factsChanged, &CoreEvents::connectionsChanged,
                              &CoreEvents::healthChanged, &CoreEvents::importQueued, &CoreEvents::tracesWritten})
        connect(backend.events(), signal, this, &Page::requestRefresh);
    connect(backend.events(), &CoreEvents::settingsMayHaveChanged, this, &OverviewPage::keepCurrent);
}

Card *OverviewPage::makeModelOffer()
{
    const CatalogModel &model = **findCatalogModel("multilingual");
    const auto accept = [this, name = model.alias] {
        m_backend.run(
            this, [name](Services &services) { return services.settings().set(setting::embeddingModel, name); },
            [this](const Result<> &done) {
                if (!done)
                    emit failed(done.error().message);
                requestRefresh();
            });
    };
    auto *title = new Label(Label::Style::Heading, tr("Much of what you write is not English"));
    title->setTone(theme::Tone::Accent);
    const QString text = tr("In other languages, a memory is now found only by its words. The multilingual model also "
                            "finds it by meaning. It is a download of %L1 MB, and runs on this machine.")
                             .arg(model.size() / 1'000'000);
    return makeNotice(title, new Label(Label::Style::Muted, text),
                      {makeButton(tr("Use the Multilingual Model"), this, accept)});
}

Card *OverviewPage::makeCounts()
{
    auto *card = new Card(tr("Stored"));
    auto *grid = new QGridLayout;
    grid->setVerticalSpacing(theme::gap);
    for (const QString &name :
         {tr("Sessions"), tr("Messages"), tr("Facts"), tr("Work notes"), tr("Wiki pages"), tr("Searchable passages")}) {
        const int row = static_cast<int>(m_counts.size());
        m_counts << new Label(Label::Style::Body);
        m_counts.back()->setAccessibleName(name);
        grid->addWidget(new Label(Label::Style::Muted, name), row, 0);
        grid->addWidget(m_counts.back(), row, 1, Qt::AlignRight);
    }
    card->column()->addLayout(grid);
    card->column()->addStretch();
    return card;
}

void OverviewPage::refresh()
{
    m_today->load();
    m_backend.run(
        this,
        [](Services &services) { return std::pair(services.status(), services.sessions().senders().valueOr({})); },
        m_latest.wrap([this](const std::pair<Result<Status>, std::vector<Sender>> &answer) {
            const auto &[status, senders] = answer;
            if (status && status->jobs.pending > 0)
                m_recheck.start(busyRecheckMs);
            if (!status)
                return emit failed(status.error().message);
            showStatus(*status);
            m_senders->setSenders(senders);
            m_connected = status->agents;
            loadAgents();
            // The chart costs the most, and changes only with these or the date.
            const auto basis = std::tuple(status->stored.messages, status->last.injection, QDate::currentDate());
            if (const auto before = std::exchange(m_chartBasis, basis); before != basis)
                std::get<QDate>(before).isValid() ? m_activitySoon.request() : loadActivity();
        }));
}

// For "5 minutes ago", the settings and the agents' files. What is stored has events of its own, and is dear to count.
void OverviewPage::keepCurrent()
{
    if (!isVisible() || std::get<QDate>(m_chartBasis) != QDate::currentDate())
        return requestRefresh();
    m_backend.run(
        this, [](Services &services) { return services.status(); },
        [this](const Result<Status> &status) {
            if (!status || status->jobs.pending > 0)
                return requestRefresh();
            showStatus(*status);
            m_connected = status->agents;
            m_agents->setAgents(m_agentUse, m_connected, m_origin->origin());
        });
}

void OverviewPage::showStatus(const Status &status)
{
    m_tiles->setStatus(status);
    m_learning->setStatus(status);
    m_embedding->setStatus(status.embedding);
    m_embeddingCard->setVisible(m_embedding->showsLongWork());
    showProblems(status.problems);
    m_modelOffer->setVisible(status.suggestedModel != nullptr);
    const QList<qint64> counts = {status.stored.sessions, status.stored.messages, status.facts,
                                  status.fabricEntries,   status.wikiPages,       status.passages};
    for (qsizetype row = 0; row < counts.size(); ++row)
        m_counts[row]->setText(QLocale().toString(counts[row]));

    const bool connected = !status.agents.empty();
    m_nextStep->setVisible(!connected || status.stored.messages == 0);
    m_connectButton->setVisible(!connected);
    const bool isEmpty = status.stored.messages + status.facts == 0;
    m_demoButton->setVisible(isEmpty);
    m_today->setVisible(!isEmpty);
    m_nextStepTitle->setText(connected ? tr("Next: talk to %1").arg(wording::agent(status.agents.front().client))
                                       : tr("Next: connect an agent"));
    m_nextStepText->setText(
        connected ? tr("Start a new session and tell it something. In the session after that, it will remember.")
                  : tr("Then it remembers what you tell it from one session to the next, and you can see why."));
}

void OverviewPage::showProblems(const std::vector<Problem> &problems)
{
    if (std::exchange(m_shownProblems, problems) == problems)
        return;
    deleteWidgetsIn(m_problems);
    const auto onJobs = [this](const std::function<Result<>(HealthService &)> &work) {
        return [this, work] {
            m_backend.run(
                this, [work](Services &services) { return work(services.health()); },
                [this](const Result<> &done) {
                    if (!done)
                        emit failed(done.error().message);
                });
        };
    };
    const auto openSettings = [this](const QString &key) {
        return makeButton(tr("Open Settings"), this,
                          [this, key] { emit navigate({.page = PageId::Settings, .text = key}); });
    };
    for (const Problem &problem : problems) {
        QList<QWidget *> buttons;
        if (problem.kind == Problem::Kind::FailedJobs)
            buttons = {
                makeButton(tr("Retry"), this, onJobs([](HealthService &health) { return health.retryFailedJobs(0); })),
                makeButton(tr("Dismiss"), this,
                           onJobs([](HealthService &health) { return health.dismissFailedJobs(0); }))};
        else if (problem.kind == Problem::Kind::Damage)
            buttons = {makeButton(tr("Show the Backups"), this, [this] { emit navigate(ActivityPage::backups()); })};
        else if (problem.kind == Problem::Kind::Learning)
            buttons = {makeButton(tr("Retry"), this, onJobs(&HealthService::retryLearning)),
                       openSettings(setting::chatProvider)};
        else if (problem.kind == Problem::Kind::Fabric)
            buttons = {makeButton(tr("Open the Work Notes"), this, [this] { emit navigate({PageId::Fabric}); })};
        else if (problem.kind == Problem::Kind::Connection)
            buttons = {makeActionButton(m_connectAgents)};
        else if (problem.kind == Problem::Kind::Settings)
            buttons = {openSettings({})};
        else if (problem.kind == Problem::Kind::Wiki || problem.kind == Problem::Kind::Embedding)
            buttons = {openSettings(problem.kind == Problem::Kind::Wiki ? setting::wikiPath : setting::embeddingModel)};
        auto *what = new Label(Label::Style::Body, wording::withLabels(problem.what));
        what->setTone(theme::Tone::Bad);
        m_problems->addWidget(
            makeNotice(what, new Label(Label::Style::Body, wording::withLabels(problem.remedy)), buttons));
    }
}

void OverviewPage::loadAgents()
{
    const OriginChoice origin = m_origin->origin();
    m_backend.run(
        this,
        [origin](Services &services) {
            return std::pair(services.health().agentUse(origin).valueOr({}), services.browse().origins().valueOr({}));
        },
        m_latestAgents.wrap([this, origin](const std::pair<std::vector<AgentUse>, OriginFacets> &found) {
            m_agentUse = found.first;
            m_agents->setAgents(m_agentUse, m_connected, origin);
            m_origin->setFacets(found.second);
        }));
}

void OverviewPage::loadActivity()
{
    if (std::exchange(m_loadingActivity, true))
        return m_activitySoon.request();
    const QDate today = QDate::currentDate();
    const int period = m_period->currentIndex();
    const QDate first =
        period == TwelveMonths ? QDate(today.year(), today.month(), 1).addMonths(-11) : today.addDays(-29);
    const double since = period == AllTime ? 0 : startOfDay(first);
    m_backend.run(
        this,
        [since, origin = m_origin->origin()](Services &services) {
            return services.health().activity(since, origin).valueOr({});
        },
        [this, first, today](const std::map<QDate, DayActivity> &days) {
            m_loadingActivity = false;
            m_chart->setActivity(days, days.empty() ? first : std::min(first, days.begin()->first), today);
        });
}

} // namespace mos
