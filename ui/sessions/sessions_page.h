#pragma once

#include "models/session_list_model.h"
#include "ui/common/empty_state.h"
#include "ui/common/row_list.h"
#include "ui/sessions/conversation_pane.h"
#include "ui/sessions/session_filter_bar.h"

class QLineEdit;
class QStackedWidget;

namespace mos {

// Every conversation, with search and filters.
class SessionsPage : public Page
{
    Q_OBJECT

public:
    SessionsPage(Backend &backend, const QList<QAction *> &firstSteps);

    [[nodiscard]] Location location() const override;
    void go(const Location &location) override;
    void focusSearch() override;

    [[nodiscard]] QList<QAction *> hitActions() const { return {m_nextHit, m_previousHit}; }
    [[nodiscard]] QList<QAction *> sessionActions() const { return m_pane->sessionActions(); }

protected:
    void refresh() override;

private:
    void applyQuery();
    void followSearch();
    void showState();
    void stepHit(int direction);

    Backend &m_backend;
    SessionListModel *m_model;
    QLineEdit *m_searchBox;
    Label *m_hitCount;
    QAction *m_nextHit;
    QAction *m_previousHit;
    SessionFilterBar *m_filters;
    RowList *m_list;
    ConversationPane *m_pane;
    EmptyState *m_noSelection;
    QStackedWidget *m_right;
    QStackedWidget *m_stack;
    QTimer m_followSearchSoon; // the list follows each key, the conversation a pause in typing
    bool m_hasSessions = true;
    bool m_awaitsLocation = false;
    LatestOnly m_latestLocation;
};

} // namespace mos
