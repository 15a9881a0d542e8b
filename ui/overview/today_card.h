#pragma once

#include "models/today.h"
#include "ui/common/card.h"
#include "ui/common/page.h"

class QGridLayout;
class QMenu;

namespace mos {

// The day's work of the memory, each item to be kept or fixed.
class TodayCard : public Card
{
    Q_OBJECT

public:
    explicit TodayCard(Backend &backend);

    void load();

signals:
    void change(const mos::Change &change);
    void navigate(const mos::Location &location);

private:
    void showToday(const Today &today);
    void addRow(Today::Kind kind, const Today::Item &item);
    void keep(Today::Kind kind, const Today::Item &item);
    void offerFixes(Today::Kind kind, const Today::Item &item, QPoint position);

    Backend &m_backend;
    QGridLayout *m_grid;
    int m_rows = 0;
    QStringList m_shown;
    int m_limit;
    LatestOnly m_latest;
};

} // namespace mos
