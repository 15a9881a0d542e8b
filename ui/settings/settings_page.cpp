#include "ui/settings/settings_page.h"

#include "ui/common/card.h"
#include "ui/common/controls.h"
#include "ui/settings/setting_editor.h"

#include <QBoxLayout>
#include <QFileSystemWatcher>

namespace mos {
namespace {

QString groupOf(const SettingSpec &spec)
{
    if (spec.reserved)
        return SettingsPage::tr("Saved, but not used by this version");
    const QString prefix = spec.key.section('.', 0, 0);
    return prefix.left(1).toUpper() + prefix.mid(1);
}

} // namespace

SettingsPage::SettingsPage(Backend &backend)
    : Page(PageId::Settings, tr("Settings"), iconFor(Glyph::Settings)), m_backend(backend), m_problem(new Banner)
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
            emit change({to.isEmpty() ? tr("%1 is cleared").arg(spec.label) : tr("%1 is now %2").arg(spec.label, to),
                         setting(to), setting(from)});
        });
    }
    column->addStretch();
    body()->addWidget(m_problem);
    body()->addWidget(makeScrollingColumn(content), 1);

    // The file is replaced on each save, so it is the folder that is watched.
    auto *watcher = new QFileSystemWatcher({backend.home().path()}, this);
    connect(watcher, &QFileSystemWatcher::directoryChanged, this, &Page::requestRefresh);
}

void SettingsPage::refresh()
{
    m_backend.runInOrder(
        this,
        [](Services &services) {
            QHash<QString, QString> values;
            for (const SettingSpec &spec : settingTable())
                values.insert(spec.key, services.settings().value(spec.key).toString());
            return std::pair(values, services.settings().problem());
        },
        m_latest.wrap([this](const std::pair<QHash<QString, QString>, QString> &stored) {
            for (SettingEditor *editor : findChildren<SettingEditor *>())
                editor->setStored(stored.first[editor->spec().key]);
            stored.second.isEmpty() ? m_problem->hide() : m_problem->showError(stored.second);
        }));
}

} // namespace mos
