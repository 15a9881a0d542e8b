#pragma once

#include "layers/facts/fact_browser.h"
#include "models/value_list_model.h"
#include "ui/common/page.h"

class QPushButton;

namespace mos {

class RowList;

// The latest changes to facts, whoever made them, each with its cause and a way back.
class ChangeList : public QWidget
{
    Q_OBJECT

public:
    explicit ChangeList(Backend &backend);

    void load();

signals:
    void change(const mos::Change &change);
    void navigate(const mos::Location &location);

private:
    void showButtons();
    void toggleCurrent();

    Backend &m_backend;
    ValueListModel<ChangeSummary> *m_model;
    RowList *m_list;
    QPushButton *m_show;
    QPushButton *m_undo;
    LatestOnly m_latest;
};

} // namespace mos
