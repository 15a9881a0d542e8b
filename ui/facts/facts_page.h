#pragma once

#include "layers/facts/fact_browser.h"
#include "ui/common/icons.h"
#include "ui/common/page.h"

class QLineEdit;
class QStackedWidget;
class QTabBar;

namespace mos {

class EntityView;
class FactFilterBar;
class FactPane;
class FactTable;
class FactTableModel;
class ProjectList;

// Every fact, to search, correct and weigh; and the entities and projects that they are about.
class FactsPage : public Page
{
    Q_OBJECT

public:
    explicit FactsPage(Backend &backend);

    [[nodiscard]] Location location() const override;
    void go(const Location &location) override;
    void focusSearch() override;
    [[nodiscard]] QAction *addFactAction() const { return m_add; }

protected:
    void refresh() override;

private:
    QAction *makeAction(Glyph glyph, const QString &text, const QKeySequence &keys, void (FactsPage::*run)());
    void connectParts();
    void applyFilter();
    void showState();
    void showSelection();
    void storeEdit(qint64 factId, int column, const QString &text);

    void addFact();
    void editFact();
    void pinFact();
    void hideFact();
    void deleteFacts();
    void restoreFacts();
    void forgetFact();

    Backend &m_backend;
    FactTableModel *m_model;
    FactTable *m_table;
    QAction *m_add;
    QAction *m_edit;
    QAction *m_pin;
    QAction *m_hide;
    QAction *m_restore;
    QAction *m_delete;
    QAction *m_forget;
    QTabBar *m_tabs;
    QLineEdit *m_search;
    FactFilterBar *m_filters;
    FactPane *m_pane;
    EntityView *m_entities;
    ProjectList *m_projects;
    QStackedWidget *m_stack;
    std::optional<FactDetail> m_shown;
    qint64 m_wantedId = 0; // to be selected once its row is there
    bool m_hasFacts = true;
    LatestOnly m_latest;
};

} // namespace mos
