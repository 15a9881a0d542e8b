#pragma once

#include "layers/facts/fact_browser.h"
#include "layers/facts/fact_curator.h"
#include "models/value_list_model.h"
#include "ui/common/page.h"

namespace mos {

class RowList;

// What history suggests as facts, to be accepted or rejected many at a time.
class SuggestionList : public QWidget
{
    Q_OBJECT

public:
    SuggestionList();

    void setSuggestions(std::vector<FactDetail> suggestions);

signals:
    void change(const mos::Change &change);
    void navigate(const mos::Location &location);

private:
    void decide(ReviewDecision decision);

    ValueListModel<FactDetail> *m_model;
    RowList *m_list;
};

} // namespace mos
