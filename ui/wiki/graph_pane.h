#pragma once

#include "ui/wiki/graph_view.h"

class QComboBox;

namespace mos {

// The graph under its filters.
class GraphPane : public QWidget
{
    Q_OBJECT

public:
    GraphPane();

    [[nodiscard]] GraphView *view() const { return m_view; }
    [[nodiscard]] bool isAroundPage() const;

signals:
    void reachChanged();

private:
    GraphView *m_view;
    QComboBox *m_reach;
};

} // namespace mos
