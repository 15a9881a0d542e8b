#pragma once

#include "layers/fabric/records/entry_queries.h"

#include <QWidget>

class QComboBox;

namespace mos {

class EntryFilterBar : public QWidget
{
    Q_OBJECT

public:
    EntryFilterBar();

    [[nodiscard]] EntryFilter filter() const;
    void setFacets(const EntryFacets &facets);
    void showEverything();

signals:
    void changed();

private:
    QComboBox *m_type;
    QComboBox *m_agent;
    QComboBox *m_project;
    QComboBox *m_status;
};

} // namespace mos
