#pragma once

#include "models/backend.h"
#include "models/change_group.h"
#include "models/value_list_model.h"
#include "ui/common/page.h"

class QComboBox;
class QStackedWidget;

namespace mos {

class DiffView;
class Label;
class RowList;

// What automation proposes for the wiki's pages, or else what it has done to them, each as a diff.
class PageChangeView : public QWidget
{
    Q_OBJECT

public:
    PageChangeView(Backend &backend, bool proposed);

    void load();

signals:
    void change(const mos::Change &change);
    void navigate(const mos::Location &location);

private:
    QAction *makeAction(const QString &text, const QString &key, const std::function<void()> &run);
    void showGroups(std::vector<ChangeGroup> groups);
    void showCurrent();
    void showDiff();
    [[nodiscard]] const PageChange &shownChange() const;
    void decide(ChangeState state, bool onlyShown);

    Backend &m_backend;
    bool m_proposed;
    ValueListModel<ChangeGroup> *m_model;
    RowList *m_list;
    Label *m_title;
    Label *m_cause;
    QComboBox *m_pages;
    QWidget *m_pageRow;
    DiffView *m_diff;
    QAction *m_toggle = nullptr;
    QStackedWidget *m_stack;
    LatestOnly m_latest;
    LatestOnly m_latestDiff;
};

} // namespace mos
