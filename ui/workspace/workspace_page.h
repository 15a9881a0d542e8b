#pragma once

#include "runtime/path_watch.h"
#include "ui/common/page.h"

class QComboBox;
class QTabBar;

namespace mos {

class WorkspaceEditor;

// The texts that stand in the agent's system prompt.
class WorkspacePage : public Page
{
    Q_OBJECT

public:
    explicit WorkspacePage(Backend &backend);

    // `item` is the file, and `text` the profile. With none, it stays as it is.
    void go(const Location &location) override;

protected:
    void refresh() override;

private:
    void watch(const QStringList &paths);

    Backend &m_backend;
    QComboBox *m_profile;
    QTabBar *m_tabs;
    QList<WorkspaceEditor *> m_editors; // in the order of WorkspaceFile
    LatestOnly m_latest;
    QStringList m_shownPaths;
    std::optional<PathWatch> m_watch; // Hermes writes these files too
};

} // namespace mos
