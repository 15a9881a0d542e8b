#pragma once

#include "models/trace_list_model.h"
#include "ui/common/empty_state.h"
#include "ui/common/page.h"
#include "ui/traces/trace_view.h"

class QComboBox;
class QLineEdit;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace mos {

class LessonsView;
class OriginFilter;

// Each recall as it happens, and a box to try a prompt.
class TracesPage : public Page
{
    Q_OBJECT

public:
    TracesPage(Backend &backend, QAction *connectAgents);

    [[nodiscard]] Location location() const override;
    void go(const Location &location) override;
    void focusSearch() override;

    [[nodiscard]] QAction *whyNotAction() const { return m_whyNot; }

protected:
    void refresh() override;

private:
    QWidget *makeListColumn();
    void applyFilter();
    void tryPrompt(const QString &prompt, qint64 passageId = 0);
    void openTrace(qint64 id, qint64 passageId = 0);
    void retry(const Trace &trace);
    // `find` runs off the GUI thread, after the changes that have been made so far.
    void display(const std::function<Result<Trace>(Services &)> &find, qint64 passageId);
    void showAgain();
    void teach(const RecordText &item, Lesson::Kind kind);
    void closeTrace();
    void editItem(const RecordText &item);
    void followNewest(int first, int last);
    void showState();

    Backend &m_backend;
    TraceListModel *m_model;
    QAction *m_whyNot;
    QTabBar *m_tabs;
    LessonsView *m_lessons;
    QLineEdit *m_tryBox;
    QLineEdit *m_sessionBox;
    QComboBox *m_sourceBox;
    QComboBox *m_outcomeBox;
    OriginFilter *m_origin;
    RowList *m_list;
    TraceView *m_view;
    EmptyState *m_empty;
    QPushButton *m_connectButton;
    QStackedWidget *m_right;
    QStackedWidget *m_stack;
    qint64 m_traceId = 0; // shown or on its way
    QString m_tried;      // or this
    LatestOnly m_latest;
};

} // namespace mos
