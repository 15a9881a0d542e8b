#include "ui/settings/settings_page.h"

#include "api/services/embedding_service.h"
#include "api/services/learning_service.h"
#include "ui/common/card.h"
#include "ui/common/controls.h"
#include "ui/settings/connection_check.h"
#include "ui/settings/setting_editor.h"
#include <QScrollBar>

#include <QBoxLayout>
#include <QFileSystemWatcher>

namespace mos {
namespace {

QString groupOf(const SettingSpec &spec)
{

    const QHash<QString, QString> groups = {{"recall", SettingsPage::tr("Recall")},
                                            {"learning", SettingsPage::tr("Learning")},
                                            {"llm", SettingsPage::tr("Chat model")},
                                            {"embedding", SettingsPage::tr("Embedding model")},
                                            {"vector", SettingsPage::tr("Vector search")},
                                            {"qdrant", SettingsPage::tr("Vector search")},
                                            {"fabric", SettingsPage::tr("Fabric")},
                                            {"wiki", SettingsPage::tr("Wiki")},
                                            {"training", SettingsPage::tr("Training")},
                                            {"upkeep", SettingsPage::tr("Upkeep and backups")},
                                            {"backup", SettingsPage::tr("Upkeep and backups")},
                                            {"traces", SettingsPage::tr("Traces")}};
    const QString prefix = spec.key.section('.', 0, 0);
    return groups.value(prefix, prefix);
}

QString describeChange(const SettingSpec &spec, const QString &value)
{
    if (value.isEmpty())
        return SettingsPage::tr("%1 is cleared").arg(spec.label);
    return spec.isSecret() ? SettingsPage::tr("%1 is set").arg(spec.label)
                           : SettingsPage::tr("%1 is now %2").arg(spec.label, value);
}

Result<QString> tryEmbedder(Services &services)
{
    const auto trial = services.embedding().testEmbedder();
    if (!trial)
        return trial.error();
    QString text = SettingsPage::tr("%1 works: %2 dimensions, %L3 ms for a prompt.")
                       .arg(trial->model)
                       .arg(trial->dimensions)
                       .arg(qRound(trial->milliseconds));
    if (!trial->discerning)
        return text + ' ' + SettingsPage::tr("It hardly tells related texts from others, though.");
    return text + ' ' +
           (trial->multilingual ? SettingsPage::tr("It is multilingual.")
                                : SettingsPage::tr("Other languages than English are recalled by keyword."));
}

Result<QString> tryChatModel(Services &services)
{
    const auto trial = services.learning().testModel();
    if (!trial)
        return trial.error();
    return SettingsPage::tr("%1 answered in %L2 ms.").arg(trial->model).arg(qRound(trial->milliseconds));
}

Result<QString> tryQdrant(Services &services)
{
    const auto trial = services.embedding().testQdrant();
    if (!trial)
        return trial.error();
    return SettingsPage::tr("Qdrant %1 answered in %L2 ms.").arg(trial->version).arg(qRound(trial->milliseconds));
}

} // namespace

SettingsPage::SettingsPage(Backend &backend)
    : Page(PageId::Settings, tr("Settings"), iconFor(Glyph::Settings)), m_backend(backend), m_problem(new Banner),
      m_embedding(new EmbeddingProgress)
{
    header()->addWidget((new Label(Label::Style::Muted,
                                   tr("Changes apply at once, and are kept in %1").arg(backend.home().settingsPath())))
                            ->elided(),
                        1);
    auto *content = new QWidget;
    auto *column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, theme::gap, 0);
    column->setSpacing(theme::gap + 2);
    QHash<QString, Card *> groups;
    for (const SettingSpec &spec : settingTable()) {
        Card *&card = groups[groupOf(spec)];
        if (!card) {
            card = new Card(groupOf(spec));
            card->column()->setSpacing(4);
            column->addWidget(card);
        }
        auto *editor = new SettingEditor(spec);
        card->column()->addWidget(editor);
        connect(editor, &SettingEditor::edited, this, [this, &spec](const QString &from, const QString &to) {
            const auto setting = [&spec](const QString &value) {
                return [key = spec.key, value](Services &services) { return services.settings().set(key, value); };
            };
            m_latest.dropPending();
            for (ConnectionCheck *test : findChildren<ConnectionCheck *>())
                test->clear();
            emit change({describeChange(spec, to), setting(to), setting(from)});
        });
    }
    QVBoxLayout *model = groups[groupOf(**findSetting(setting::embeddingProvider))]->column();
    model->addWidget(new ConnectionCheck(backend, tr("Test the embedding model"), tryEmbedder));
    model->addWidget(m_embedding);
    groups[groupOf(**findSetting(setting::vectorBackend))]->column()->addWidget(
        new ConnectionCheck(backend, tr("Test Qdrant"), tryQdrant));
    groups[groupOf(**findSetting(setting::chatProvider))]->column()->addWidget(
        new ConnectionCheck(backend, tr("Test the chat model"), tryChatModel));
    column->addStretch();
    body()->addWidget(m_problem);
    body()->addWidget(makeScrollingColumn(content), 1);

    // The file is replaced on each save, so it is the folder that is watched.
    auto *watcher = new QFileSystemWatcher({backend.home().path()}, this);
    connect(watcher, &QFileSystemWatcher::directoryChanged, this, &Page::requestRefresh);
    connect(backend.events(), &CoreEvents::healthChanged, this, &Page::requestRefresh);
}

void SettingsPage::go(const Location &location)
{
    for (const SettingEditor *editor : findChildren<SettingEditor *>()) {
        // Once the page is in sight, and so laid out.
        if (editor->spec().key == location.text)
            QTimer::singleShot(0, this, [area = findChild<QScrollArea *>(), editor] {
                area->verticalScrollBar()->setValue(editor->parentWidget()->y());
            });
    }
}

void SettingsPage::refresh()
{
    m_backend.runInOrder(
        this,
        [](Services &services) {
            QHash<QString, QString> values;
            for (const SettingSpec &spec : settingTable())
                values.insert(spec.key, services.settings().stored(spec).toString());
            return std::pair(values, services.settings().problem());
        },
        m_latest.wrap([this](const std::pair<QHash<QString, QString>, QString> &stored) {
            for (SettingEditor *editor : findChildren<SettingEditor *>())
                editor->setStored(stored.first[editor->spec().key]);
            stored.second.isEmpty() ? m_problem->hide() : m_problem->showError(stored.second);
        }));
    m_backend.run(
        this, [](Services &services) { return services.embedding().status(); },
        m_latestStatus.wrap([this](const Result<EmbeddingStatus> &status) {
            if (status)
                m_embedding->setStatus(*status);
            if (status && status->busy)
                requestRefresh();
        }));
}

} // namespace mos
