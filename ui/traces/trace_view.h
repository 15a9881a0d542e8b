#pragma once

#include "models/candidate_model.h"
#include "ui/common/label.h"
#include "ui/common/row_list.h"

class QPlainTextEdit;

namespace mos {

class Meter;

// One trace in full: the prompt, the exact block, what it cost, and every candidate with its reason.
class TraceView : public QWidget
{
    Q_OBJECT

public:
    explicit TraceView(QWidget *parent = nullptr);

    void showTrace(const Trace &trace);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void fitPrompt();

    Label *m_origin;
    QPlainTextEdit *m_prompt;
    Label *m_budget;
    Meter *m_budgetMeter;
    QPlainTextEdit *m_block;
    Label *m_timings;
    CandidateModel *m_candidates;
    RowList *m_candidateList;
};

} // namespace mos
