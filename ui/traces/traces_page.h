#pragma once

#include "models/trace_list_model.h"
#include "ui/common/empty_state.h"
#include "ui/traces/trace_view.h"

class QLineEdit;
class QPushButton;
class QStackedWidget;

namespace mos {

// Each recall as it happens, and a box to try a prompt.
class TracesPage : public QWidget
{
    Q_OBJECT

public:
    TracesPage(Backend &backend, QAction *connectHermes, QWidget *parent = nullptr);

    void focusTryBox();

signals:
    void failed(const QString &message);

private:
    void tryPrompt();
    void endTry();
    void showRow(int row);
    void display(const Result<Trace> &trace);
    void followNewest(int first, int last);
    void updateEmptyState();
    void checkConnection();

    Backend &m_backend;
    TraceListModel *m_model;
    QLineEdit *m_tryBox;
    RowList *m_list;
    TraceView *m_view;
    EmptyState *m_empty;
    QPushButton *m_connectButton;
    QStackedWidget *m_stack;
    bool m_trying = false;
    LatestOnly m_latest;
};

} // namespace mos
