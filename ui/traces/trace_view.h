#pragma once

#include "models/candidate_model.h"
#include "ui/common/label.h"
#include "ui/common/page.h"
#include "ui/common/row_list.h"

class QPlainTextEdit;
class QToolButton;

namespace mos {

class Meter;

// One trace in full: the prompt, the exact block, what it cost, and every candidate with its reason.
class TraceView : public QWidget
{
    Q_OBJECT

public:
    explicit TraceView(QAction *whyNot, QWidget *parent = nullptr);

    void showTrace(const Trace &trace, const std::map<size_t, Lesson> &lessons, qint64 currentPassageId,
                   const QString &project = {});
    [[nodiscard]] const Trace &trace() const { return m_trace; }
    [[nodiscard]] qint64 currentPassageId() const;

signals:
    void candidateChosen(const mos::Candidate &candidate);
    void sessionChosen(const QString &session);
    void change(const mos::Change &change);
    void taught(const mos::RecordText &item, mos::Lesson::Kind kind);
    void editWanted(const mos::RecordText &item);
    void retryWanted();

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void fitPrompt();
    QWidget *makeItemBar();
    void showItemActions();

    Trace m_trace;
    Label *m_origin;
    QToolButton *m_onlySession;
    QToolButton *m_retry;
    QPlainTextEdit *m_prompt;
    Label *m_budget;
    Meter *m_budgetMeter;
    QPlainTextEdit *m_block;
    Label *m_timings;
    CandidateModel *m_candidates;
    RowList *m_candidateList;
    // Each with the test of whether it is offered for an item.
    std::vector<std::pair<QAction *, std::function<bool(const Candidate &, bool hasLesson)>>> m_itemActions;
};

} // namespace mos
