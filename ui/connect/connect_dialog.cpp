#include "ui/connect/connect_dialog.h"

#include "agents/hermes/connect_wording.h"
#include "api/services/session_service.h"
#include "ui/common/wording.h"
#include "ui/connect/chat_offer_box.h"
#include "ui/connect/further_choices.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QListWidget>
#include <QPushButton>
#include <QScreen>

namespace mos {
namespace {

QString changesOf(const ConnectPlan &plan)
{
    QStringList lines = {ConnectDialog::tr("The plugin goes in %1.").arg(plan.pluginFolder),
                         ConnectDialog::tr("In config.yaml only memory.provider changes; your comments stay.")};
    if (!plan.replaces.isEmpty()) {
        lines << ConnectDialog::tr("The provider “%1” is switched off, as Hermes has room for one. Its data is not "
                                   "touched, and disconnecting brings it back.")
                     .arg(plan.replaces);
    }
    if (!plan.otherMemory.isEmpty())
        lines << connect_wording::usesOtherMemory(plan.otherMemory);
    if (plan.connected)
        lines = {ConnectDialog::tr("The plugin is in %1.").arg(plan.pluginFolder)};
    if (plan.disabled)
        lines << connect_wording::pluginIsDisabled(plan.hermesHome) + ' ' + connect_wording::enablePlugin();
    if (plan.isGuest)
        lines << connect_wording::needsHost();
    lines << ConnectDialog::tr("Its memories are kept in the profile “%1”.").arg(plan.profile);
    QString items;
    for (const QString &line : lines)
        items += "<li style='margin-bottom: 3px'>" + line.toHtmlEscaped() + "</li>";
    return "<ul style='-qt-list-indent: 0; margin: 0 0 0 16px'>" + items + "</ul>";
}

// Each once, with their sessions in all of the homes.
std::vector<Sender> sendersOf(const ConnectPlan &plan, const std::vector<ConnectPlan> &siblings)
{
    std::vector<Sender> senders = plan.senders;
    for (const ConnectPlan &other : siblings) {
        for (const Sender &sender : other.senders) {
            if (const auto known = std::ranges::find(senders, sender.user, &Sender::user); known != senders.end())
                known->sessions += sender.sessions;
            else
                senders.push_back(sender);
        }
    }
    return senders;
}

constexpr int wasOwnerRole = Qt::UserRole + 1;

struct Connected
{
    QStringList histories; // to import
    QStringList failures;
};

// One of these that fails does not stop the others.
Connected takeOn(Services &services, const QHash<QString, bool> &owners, const FurtherChoices::Chosen &further)
{
    Connected done{further.histories, {}};
    const auto worked = [&](const auto &outcome) {
        if (!outcome)
            done.failures << outcome.error().message;
        return bool(outcome);
    };
    for (const auto &[user, isOwner] : owners.asKeyValueRange())
        worked(services.sessions().setOwner(user, isOwner));
    for (const QString &other : further.homes) {
        if (!worked(HermesHost::in(services.agents()).connect(other)))
            done.histories.removeAll(other);
    }
    for (const auto &[key, folder] : further.settings.asKeyValueRange())
        worked(services.settings().set(key, folder));
    return done;
}

} // namespace

ConnectDialog::ConnectDialog(Backend &backend, QWidget *parent)
    : QDialog(parent), m_backend(backend), m_homes(new QComboBox), m_banner(new Banner),
      m_changesHeading(new Label(Label::Style::Heading)), m_changes(new Label(Label::Style::Body)),
      m_import(new QCheckBox), m_further(new FurtherChoices), m_offers(new ChatOfferBox(backend)),
      m_sendersHeading(new Label(Label::Style::Body)), m_senders(new QListWidget),
      m_connect(new QPushButton(tr("Connect"))), m_disconnect(new QPushButton(tr("Disconnect")))
{
    setWindowTitle(tr("Connect Hermes"));
    auto *homeLabel = new Label(Label::Style::Body, tr("Hermes &home:"));
    homeLabel->setBuddy(m_homes);
    m_homes->setAccessibleName(tr("Hermes home"));
    m_homes->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto *browseButton = new QPushButton(tr("Browse…"));
    browseButton->setAutoDefault(false);
    auto *homeRow = new QHBoxLayout;
    homeRow->addWidget(homeLabel);
    homeRow->addWidget(m_homes, 1);
    homeRow->addWidget(browseButton);

    m_sendersHeading->setText(tr("These people have written to Hermes through its gateway. Tick the ones who are you: "
                                 "they will share your memory, and everyone else keeps their own."));
    m_senders->setAccessibleName(tr("Gateway senders who are you"));
    m_senders->setMaximumHeight(fontMetrics().height() * 7);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_connect, QDialogButtonBox::AcceptRole);
    buttons->addButton(m_disconnect, QDialogButtonBox::DestructiveRole);
    m_changes->setTextFormat(Qt::RichText);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(QMargins() + theme::pageMargin);
    layout->setSpacing(theme::gap + 2);
    layout->addLayout(homeRow);
    for (QWidget *widget :
         std::initializer_list<QWidget *>{m_banner, m_changesHeading, m_changes->wrapped()->selectable(), m_import,
                                          m_further, m_offers, m_sendersHeading->wrapped(), m_senders})
        layout->addWidget(widget);
    layout->addStretch();
    layout->addWidget(buttons);
    m_connect->setDefault(true);
    setMinimumWidth(fontMetrics().averageCharWidth() * 90);

    connect(m_homes, &QComboBox::currentIndexChanged, this, &ConnectDialog::loadPlan);
    connect(browseButton, &QPushButton::clicked, this, &ConnectDialog::browse);
    connect(m_connect, &QPushButton::clicked, this, &ConnectDialog::connectHome);
    connect(m_disconnect, &QPushButton::clicked, this, &ConnectDialog::disconnectHome);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_offers, &ChatOfferBox::resized, this, &ConnectDialog::fitHeight);
    showPlan(notFound({}), {});
    findHomes();
}

QString ConnectDialog::chosenHome() const
{
    return m_homes->currentText();
}

void ConnectDialog::findHomes()
{
    m_backend.run(
        this, [](Services &services) { return HermesHost::in(services.agents()).findHomes(); },
        [this](const QStringList &homes) { m_homes->addItems(homes); });
}

void ConnectDialog::browse()
{
    auto *picker = new QFileDialog(this, tr("Choose a Hermes home"), chosenHome());
    picker->setAttribute(Qt::WA_DeleteOnClose);
    picker->setFileMode(QFileDialog::Directory);
    picker->setFilter(QDir::AllDirs | QDir::Hidden | QDir::NoDotAndDotDot);
    connect(picker, &QFileDialog::fileSelected, this, [this](const QString &folder) {
        if (m_homes->findText(folder) < 0)
            m_homes->addItem(folder);
        m_homes->setCurrentText(folder);
    });
    picker->open();
}

void ConnectDialog::loadPlan()
{
    m_connect->setEnabled(false);
    m_backend.run(
        this,
        [home = chosenHome()](Services &services) {
            const Result<ConnectPlan> plan = HermesHost::in(services.agents()).plan(home);
            std::vector<ConnectPlan> siblings;
            for (const QString &other : plan.valueOr({}).otherHomes) {
                if (const auto sibling = HermesHost::in(services.agents()).plan(other); sibling && !sibling->connected)
                    siblings.push_back(*sibling);
            }
            return std::pair(plan, siblings);
        },
        m_latest.wrap([this](const auto &found) { showPlan(found.first, found.second); }));
}

void ConnectDialog::showPlan(const Result<ConnectPlan> &result, const std::vector<ConnectPlan> &siblings)
{
    const ConnectPlan plan = result.valueOr({});
    if (!result && !result.error().message.isEmpty())
        m_banner->showError(result.error().message);
    else
        m_banner->hide();
    m_changesHeading->setText(plan.connected ? tr("This Hermes is connected") : tr("What will change"));
    m_changesHeading->setVisible(bool(result));
    m_changes->setText(changesOf(plan));
    m_changes->setVisible(bool(result));
    m_import->setText(
        tr("&Import the %1 that Hermes already has").arg(connect_wording::history(plan.sessions, plan.facts)));
    m_import->setChecked(plan.sessions + plan.facts > 0);
    m_import->setVisible(m_import->isChecked());
    m_further->offer(plan, siblings);
    result ? m_offers->offerFor(plan.hermesHome) : m_offers->hide();

    m_senders->clear();
    for (const Sender &sender : sendersOf(plan, siblings)) {
        const QString sessions = tr("%Ln session(s)", nullptr, static_cast<int>(sender.sessions));
        auto *item = new QListWidgetItem(wording::joined({sender.shownName(), sender.user, sessions}), m_senders);
        item->setData(Qt::UserRole, sender.user);
        item->setData(wasOwnerRole, sender.isOwner);
        item->setCheckState(sender.isOwner ? Qt::Checked : Qt::Unchecked);
    }
    m_sendersHeading->setVisible(m_senders->count() > 0);
    m_senders->setVisible(m_senders->count() > 0);
    m_connect->setText(plan.connected ? tr("Apply") : tr("Connect"));
    m_connect->setEnabled(bool(result));
    m_disconnect->setVisible(plan.connected || plan.remembered);
    fitHeight();
}

void ConnectDialog::fitHeight()
{
    const int before = height();
    resize(width(), layout()->totalHeightForWidth(std::max(width(), minimumWidth())));
    if (isVisible()) // about its middle, or its buttons would leave the screen
        move(x(), std::max(screen()->availableGeometry().top(), y() - ((height() - before) / 2)));
}

void ConnectDialog::connectHome()
{
    QHash<QString, bool> owners;
    for (int row = 0; row < m_senders->count(); ++row) {
        const QListWidgetItem *item = m_senders->item(row);
        if (const bool ticked = item->checkState() == Qt::Checked; ticked != item->data(wasOwnerRole).toBool())
            owners[item->data(Qt::UserRole).toString()] = ticked;
    }
    m_connect->setEnabled(false);
    m_backend.run(
        this,
        [home = chosenHome(), owners, further = m_further->chosen(),
         model = m_offers->chosen()](Services &services) -> Result<Connected> {
            if (const auto plan = HermesHost::in(services.agents()).connect(home); !plan)
                return plan.error();
            Connected done = takeOn(services, owners, further);
            if (const auto used = model ? services.learning().use(*model) : Result<>(); !used)
                done.failures << used.error().message;
            return done;
        },
        [this, home = chosenHome()](const Result<Connected> &done) {
            m_connect->setEnabled(true);
            if (!done)
                return m_banner->showError(done.error().message);
            emit changed(tr("Hermes is connected.") + ' ' + connect_wording::restart());
            if (m_import->isChecked())
                emit importWanted(home);
            for (const QString &other : done->histories)
                emit importWanted(other);
            if (done->failures.isEmpty())
                return accept();
            m_banner->showError(done->failures.join('\n'));
            fitHeight();
        });
}

void ConnectDialog::disconnectHome()
{
    m_backend.run(
        this, [home = chosenHome()](Services &services) { return HermesHost::in(services.agents()).disconnect(home); },
        [this](const Result<QString> &provider) {
            if (!provider)
                return m_banner->showError(provider.error().message);
            emit changed(tr("Hermes is disconnected. What Memory OS stored is kept.") + ' ' +
                         connect_wording::restart());
            accept();
        });
}

} // namespace mos
