#include "ui/connect/agents_dialog.h"

#include "agents/hermes/homes.h"
#include "api/services/health_service.h"
#include "ui/common/banner.h"
#include "ui/common/controls.h"
#include "ui/common/diff_view.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QGridLayout>

namespace mos {
namespace {

struct AgentStep
{
    const CodingAgent *agent;
    bool connects;
    bool imports;
};

struct AgentsApplied
{
    QStringList notes;
    QStringList histories;
    QStringList failures;
};

// One that fails does not stop the others.
AgentsApplied applySteps(Services &services, const std::vector<AgentStep> &steps)
{
    AgentsApplied applied;
    for (const auto &[agent, connects, imports] : steps) {
        CodingHost &host = CodingHost::in(services.agents(), agent->name);
        const auto done = connects ? host.connect({}, {}, false) : host.disconnect({}, false);
        if (!done) {
            applied.failures << done.error().message;
        } else if (!connects) {
            applied.notes << AgentsDialog::tr("%1 is disconnected. What Memory OS stored is kept.").arg(agent->title);
        } else if (!done->edit.files.empty()) {
            applied.notes << AgentsDialog::tr("%1 is connected.").arg(agent->title) << agent->nextStep();
        }
        if (done && connects && imports)
            applied.histories << done->home;
    }
    return applied;
}

} // namespace

const CodingHost::Plan *AgentsDialog::Offer::chosen() const
{
    const Result<CodingHost::Plan> &plan = wanted->isChecked() ? connecting : disconnecting;
    return plan && (wanted->isChecked() || isConnected) ? &*plan : nullptr;
}

AgentsDialog::AgentsDialog(Backend &backend, QWidget *parent)
    : QDialog(parent), m_backend(backend), m_banner(new Banner), m_rows(new QGridLayout),
      m_changesHeading(new Label(Label::Style::Heading, tr("What will change"))), m_changes(new DiffView),
      m_apply(new QPushButton(tr("Apply")))
{
    setWindowTitle(tr("Connect Agents"));
    m_changes->setAccessibleName(tr("What will change"));
    m_changes->setTabChangesFocus(true);
    m_rows->setHorizontalSpacing(2 * theme::gap);
    m_rows->setColumnStretch(1, 1);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_apply, QDialogButtonBox::AcceptRole);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(QMargins() + theme::pageMargin);
    layout->setSpacing(theme::gap + 2);
    const QString about = tr("The agents that you tick share one memory: what you tell one of them, the others know.");
    layout->addWidget((new Label(Label::Style::Body, about))->wrapped());
    layout->addWidget(m_banner);
    layout->addLayout(m_rows);
    layout->addWidget(m_changesHeading);
    layout->addWidget(m_changes, 1);
    layout->addWidget(buttons);
    m_apply->setDefault(true);
    m_apply->setEnabled(false);
    resize(fontMetrics().averageCharWidth() * 120, fontMetrics().height() * 32);

    connect(m_apply, &QPushButton::clicked, this, &AgentsDialog::apply);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    m_backend.run(this, find, std::bind_front(&AgentsDialog::showOffers, this));
}

AgentsDialog::Found AgentsDialog::find(Services &services)
{
    Found found;
    if (looksLikeHermesHome(defaultHermesHome()))
        found.hermesHome = defaultHermesHome();
    for (const KnownHome &home : services.status().valueOr({}).agents) {
        if (home.client == u"hermes" && !std::exchange(found.hermesIsConnected, true))
            found.hermesHome = home.path;
    }
    for (const CodingAgent &agent : CodingAgent::all()) {
        CodingHost &host = CodingHost::in(services.agents(), agent.name);
        const auto homes = services.store().read([&](Database &db) { return host.homes(db); });
        const bool isConnected = !homes.valueOr({}).empty();
        found.offers.push_back({&agent, isConnected || agent.isInstalled() ? host.connect({}, {}, true) : notFound({}),
                                host.disconnect({}, true), isConnected});
    }
    return found;
}

void AgentsDialog::showOffers(const Found &found)
{
    addHermes(found);
    m_offers = found.offers;
    for (Offer &offer : m_offers)
        addOffer(offer);
    m_apply->setEnabled(true);
    showChanges();
}

void AgentsDialog::addHermes(const Found &found)
{
    const bool isFound = !found.hermesHome.isEmpty();
    const int row = m_rows->rowCount();
    auto *box = new QCheckBox("Hermes");
    box->setChecked(isFound);
    box->setEnabled(isFound && !found.hermesIsConnected);
    m_hermes = box->isEnabled() ? box : nullptr;
    m_rows->addWidget(box, row, 0);
    const QString state = !isFound                  ? tr("Not found on this machine")
                          : found.hermesIsConnected ? tr("Connected, in %1").arg(found.hermesHome)
                                                    : found.hermesHome;
    m_rows->addWidget((new Label(Label::Style::Muted, state))->elided(), row, 1);
    auto *choices = new QPushButton(tr("Set Up &Hermes…"));
    choices->setAutoDefault(false);
    m_rows->addWidget(choices, row, 2);
    connect(box, &QCheckBox::toggled, this, &AgentsDialog::showChanges);
    connect(choices, &QPushButton::clicked, this, [this] {
        reject();
        emit hermesWanted();
    });
}

void AgentsDialog::addOffer(Offer &offer)
{
    const CodingHost::Plan plan = offer.connecting.valueOr({});
    const bool isMissing = !offer.connecting && offer.connecting.error().code == ErrorCode::NotFound;
    const int row = m_rows->rowCount();
    offer.wanted = new QCheckBox(offer.agent->title);
    // It is not taken from another memory unasked.
    offer.wanted->setChecked(offer.isConnected || (offer.connecting && plan.edit.otherMemory.isEmpty()));
    offer.wanted->setEnabled(offer.isConnected || offer.connecting);
    const QString state = isMissing           ? tr("Not found on this machine")
                          : !offer.connecting ? offer.connecting.error().message
                          : !plan.edit.otherMemory.isEmpty()
                              ? tr("It uses another memory: %1").arg(plan.edit.otherMemory)
                          : offer.isConnected ? tr("Connected, in %1").arg(plan.home)
                                              : plan.home;
    auto *note = new Label(Label::Style::Muted, state);
    note->setTone(offer.connecting || isMissing ? std::nullopt : std::optional(theme::Tone::Bad));
    offer.import = new QCheckBox(tr("Import its %Ln session(s)", nullptr, static_cast<int>(plan.sessions)));
    offer.import->setChecked(plan.sessions > 0 && !offer.isConnected);
    offer.import->setEnabled(offer.wanted->isChecked());
    m_rows->addWidget(offer.wanted, row, 0);
    m_rows->addWidget(note->wrapped(), row, 1);
    m_rows->addWidget(offer.import, row, 2);
    offer.import->setVisible(plan.sessions > 0);
    connect(offer.wanted, &QCheckBox::toggled, offer.import, &QWidget::setEnabled);
    connect(offer.wanted, &QCheckBox::toggled, this, &AgentsDialog::showChanges);
}

void AgentsDialog::showChanges()
{
    QStringList parts;
    if (m_hermes && m_hermes->isChecked())
        parts << tr("The changes for Hermes are shown in the next step.");
    for (const Offer &offer : m_offers) {
        const CodingHost::Plan *plan = offer.chosen();
        for (const AgentSettings::FileChange &change :
             plan ? plan->edit.files : std::vector<AgentSettings::FileChange>())
            parts << change.path + '\n' + describe(change);
    }
    m_changes->setDiff(parts.isEmpty() ? tr("Nothing.") : parts.join("\n\n"));
}

void AgentsDialog::apply()
{
    std::vector<AgentStep> steps;
    for (const Offer &offer : m_offers) {
        if (offer.chosen() || offer.isConnected != offer.wanted->isChecked())
            steps.push_back({offer.agent, offer.wanted->isChecked(), offer.import->isChecked()});
    }
    m_apply->setEnabled(false);
    m_backend.run(
        this, [steps](Services &services) { return applySteps(services, steps); },
        [this](const AgentsApplied &applied) {
            if (!applied.notes.isEmpty())
                emit changed(applied.notes.join(' '));
            for (const QString &history : applied.histories)
                emit importWanted(history);
            m_apply->setEnabled(true);
            if (!applied.failures.isEmpty())
                return m_banner->showError(applied.failures.join('\n'));
            accept();
            if (m_hermes && m_hermes->isChecked())
                emit hermesWanted();
        });
}

} // namespace mos
