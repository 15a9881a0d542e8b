#include "ui/settings/settings_page.h"

#include "api/services/embedding_service.h"
#include "api/services/learning_service.h"
#include "ui/common/card.h"
#include "ui/common/controls.h"
#include "ui/settings/connection_check.h"
#include "ui/settings/setting_editor.h"
#include "ui/wiki/curation_preview.h"

#include <QBoxLayout>
#include <QFileSystemWatcher>
#include <QListWidget>
#include <QStackedWidget>

namespace mos {
namespace {

QString groupOf(const SettingSpec &spec)
{
    const QHash<QString, QString> groups = {{"recall", SettingsPage::tr("Recall")},
                                            {"tools", SettingsPage::tr("Recall")},
                                            {"learning", SettingsPage::tr("Learning")},
                                            {"llm", SettingsPage::tr("Chat model")},
                                            {"embedding", SettingsPage::tr("Search by meaning")},
                                            {"vector", SettingsPage::tr("Search by meaning")},
                                            {"qdrant", SettingsPage::tr("Search by meaning")},
                                            {"fabric", SettingsPage::tr("Work notes")},
                                            {"wiki", SettingsPage::tr("Wiki")},
                                            {"training", SettingsPage::tr("Training")},
                                            {"upkeep", SettingsPage::tr("Upkeep and backups")},
                                            {"backup", SettingsPage::tr("Upkeep and backups")},
                                            {"traces", SettingsPage::tr("Upkeep and backups")}};
    const QString prefix = spec.key.section('.', 0, 0);
    return groups.value(prefix, prefix);
}

QString describeChange(const SettingSpec &spec, const QString &value)
{
    if (value.isEmpty())
        return SettingsPage::tr("%1 is cleared").arg(spec.label);
    return spec.isSecret() ? SettingsPage::tr("%1 is set").arg(spec.label)
                           : SettingsPage::tr("%1 is now %2").arg(spec.label, labelOfValue(spec, value));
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
    : Page(PageId::Settings, tr("Settings"), iconFor(Glyph::Settings)), m_backend(backend),
      m_categories(new QListWidget), m_stack(new QStackedWidget), m_problem(new Banner),
      m_embedding(new EmbeddingProgress)
{
    header()->addWidget((new Label(Label::Style::Muted,
                                   tr("Changes apply at once, and are kept in %1").arg(backend.home().settingsPath())))
                            ->elided(),
                        1);
    QHash<QString, Card *> groups;
    for (const SettingSpec &spec : settingTable()) {
        Card *&card = groups[groupOf(spec)];
        if (!card) {
            card = new Card(groupOf(spec));
            card->column()->setSpacing(4);
            m_stack->addWidget(makeScrollingColumn(card));
            m_categories->addItem(groupOf(spec));
        }
        auto *editor = new SettingEditor(spec);
        card->column()->addWidget(editor);
        connect(editor, &SettingEditor::edited, this,
                [this, &spec](const QString &from, const QString &to) { edit(spec, from, to); });
        if (spec.key == setting::embeddingKey) {
            card->column()->addWidget(new ConnectionCheck(backend, tr("Test the embedding model"), tryEmbedder));
            card->column()->addWidget(m_embedding);
        } else if (spec.key == setting::qdrantKey) {
            card->column()->addWidget(new ConnectionCheck(backend, tr("Test Qdrant"), tryQdrant));
        } else if (spec.key == setting::dailyTokens) {
            card->column()->addWidget(new ConnectionCheck(backend, tr("Test the chat model"), tryChatModel));
        }
    }
    for (const Card *card : std::as_const(groups))
        card->column()->addStretch();
    m_categories->setAccessibleName(tr("Categories"));
    m_categories->setSpacing(4);
    m_categories->setCurrentRow(0);
    m_categories->setFixedWidth(m_categories->sizeHintForColumn(0) + (2 * theme::pageMargin));
    connect(m_categories, &QListWidget::currentRowChanged, m_stack, &QStackedWidget::setCurrentIndex);
    auto *row = new QHBoxLayout;
    row->addWidget(m_categories);
    row->addWidget(m_stack, 1);
    body()->addWidget(m_problem);
    body()->addLayout(row, 1);

    // The file is replaced on each save, so it is the folder that is watched.
    auto *watcher = new QFileSystemWatcher({backend.home().path()}, this);
    connect(watcher, &QFileSystemWatcher::directoryChanged, this, &Page::requestRefresh);
    connect(backend.events(), &CoreEvents::healthChanged, this, &Page::requestRefresh);
}

void SettingsPage::edit(const SettingSpec &spec, const QString &from, const QString &to)
{
    const auto apply = [=, this, &spec] {
        const auto setting = [&spec](const QString &value) {
            return [key = spec.key, value](Services &services) { return services.settings().set(key, value); };
        };
        m_latest.dropPending();
        for (ConnectionCheck *test : findChildren<ConnectionCheck *>())
            test->clear();
        emit change({describeChange(spec, to), setting(to), setting(from)});
    };
    if (spec.key != setting::wikiCurate || to != u"on")
        return apply();
    auto *preview = new CurationPreviewDialog(m_backend, window());
    connect(preview, &QDialog::accepted, this, apply);
    connect(preview, &QDialog::rejected, this, &SettingsPage::refresh);
    preview->open();
}

void SettingsPage::go(const Location &location)
{
    for (int category = 0; category < m_stack->count(); ++category) {
        auto *area = static_cast<QScrollArea *>(m_stack->widget(category));
        for (SettingEditor *editor : area->findChildren<SettingEditor *>()) {
            if (editor->spec().key != location.text)
                continue;
            m_categories->setCurrentRow(category);
            QTimer::singleShot(0, area, [area, editor] { area->ensureWidgetVisible(editor); }); // once it is laid out
        }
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
