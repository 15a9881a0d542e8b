#pragma once

#include "layers/wiki/curation_service.h"
#include "models/backend.h"
#include "models/value_list_model.h"
#include "ui/common/page.h"

class QPushButton;

namespace mos {

class DiffView;
class Label;
class RowList;

// Whether and how the vault is curated, and what is amiss in it, each with its fix.
class CurationView : public QWidget
{
    Q_OBJECT

public:
    explicit CurationView(Backend &backend);

    void load();

signals:
    void change(const mos::Change &change);
    void navigate(const mos::Location &location);
    void failed(const QString &message);

private:
    void showState(const CurationState &state);
    void showCurrent();
    void fixCurrent();
    void setCurating(bool on);

    Backend &m_backend;
    bool m_isOn = false;
    Label *m_status;
    Label *m_trouble;
    QPushButton *m_switch;
    QPushButton *m_run;
    QPushButton *m_review;
    ValueListModel<LintProblem> *m_model;
    RowList *m_list;
    QWidget *m_detail;
    QPushButton *m_fix;
    Label *m_hindrance;
    DiffView *m_diff;
    LatestOnly m_latestState;
    LatestOnly m_latestLint;
    LatestOnly m_latestFix;
};

} // namespace mos
