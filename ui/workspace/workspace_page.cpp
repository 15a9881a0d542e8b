#include "ui/workspace/workspace_page.h"

#include "layers/workspace/workspace_service.h"
#include "ui/common/controls.h"
#include "ui/common/wording.h"
#include "ui/workspace/workspace_editor.h"

#include <QComboBox>
#include <QStackedWidget>
#include <QTabBar>
#include <QVBoxLayout>

namespace mos {
namespace {

struct Stored
{
    QStringList profiles;
    std::vector<Result<WorkspaceText>> files{};
};

} // namespace

WorkspacePage::WorkspacePage(Backend &backend)
    : Page(PageId::Workspace, tr("Workspace"), iconFor(Glyph::Workspace)), m_backend(backend),
      m_profile(makeFilterBox(tr("Profile"))), m_tabs(makeTabs(tr("File"), wording::workspaceFiles()))
{
    const QStringList names = wording::workspaceFiles();
    const QStringList explanations = {
        tr("Hermes's own notes. A line with only § separates the entries. What Hermes writes while you edit is kept."),
        tr("What Hermes knows about you. A line with only § separates the entries. What Hermes writes while you edit "
           "is kept."),
        tr("The last five open questions and learnings. Memory OS keeps it up to date, and leaves your other lines "
           "alone."),
        tr("Tells the agent which source to believe when they disagree. Every profile and every person gets it.")};
    auto *stack = new QStackedWidget;
    for (int index = 0; index < names.size(); ++index) {
        auto *editor = new WorkspaceEditor(static_cast<WorkspaceFile>(index), names[index], explanations[index]);
        m_editors << editor;
        stack->addWidget(editor);
        connect(editor, &WorkspaceEditor::change, this, [this](const Change &made) {
            m_latest.dropPending();
            emit change(made);
        });
        connect(editor, &WorkspaceEditor::editedChanged, this, [=, this] {
            m_tabs->setTabText(index, names[index] + (editor->isEdited() ? " •" : ""));
            m_profile->setEnabled(std::ranges::none_of(m_editors, &WorkspaceEditor::isEdited));
        });
    }
    m_profile->addItem(defaultProfile);
    m_profile->setMinimumContentsLength(14);
    header()->addWidget(m_tabs);
    header()->addStretch();
    header()->addWidget(m_profile);
    m_profile->hide();
    body()->addWidget(stack, 1);

    connect(backend.events(), &CoreEvents::connectionsChanged, this, &Page::requestRefresh);
    connect(m_tabs, &QTabBar::currentChanged, stack, &QStackedWidget::setCurrentIndex);
    connect(m_profile, &QComboBox::activated, this, &WorkspacePage::refresh);
}

void WorkspacePage::go(const Location &location)
{
    if (location.text.isEmpty())
        return;
    m_tabs->setCurrentIndex(static_cast<int>(location.item));
    if (!m_profile->isEnabled()) // another profile's text is being edited
        return;
    if (m_profile->findText(location.text) < 0)
        m_profile->addItem(location.text);
    m_profile->setCurrentText(location.text);
    requestRefresh();
}

void WorkspacePage::refresh()
{
    const QString profile = m_profile->currentText();
    m_backend.runInOrder(
        this,
        [profile](Services &services) {
            Stored stored{services.workspace().profiles().valueOr({})};
            for (const QString &name : workspaceFileNames.all())
                stored.files.push_back(services.workspace().read(profile, workspaceFileNames.read(name)));
            return stored;
        },
        m_latest.wrap([this, profile](const Stored &stored) {
            for (const QString &name : stored.profiles) {
                if (m_profile->findText(name) < 0)
                    m_profile->addItem(name);
            }
            m_profile->setVisible(m_profile->count() > 1);
            for (WorkspaceEditor *editor : m_editors)
                editor->setStored(profile, stored.files[static_cast<size_t>(editor->file())]);
            QStringList paths = m_shownPaths; // one that cannot be read for now gives none
            for (const Result<WorkspaceText> &file : stored.files) {
                if (file && !file->path.isEmpty() && !paths.contains(file->path))
                    paths << file->path;
            }
            watch(paths);
        }));
}

void WorkspacePage::watch(const QStringList &paths)
{
    if (std::exchange(m_shownPaths, paths) == paths)
        return;
    m_watch.emplace([paths] { return paths; }, [this] { QMetaObject::invokeMethod(this, &Page::requestRefresh); });
    m_watch->start();
}

} // namespace mos
