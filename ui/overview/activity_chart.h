#pragma once

#include "api/services/health_service.h"

#include <QWidget>

namespace mos {

// Turns and injections over time, as pairs of bars.
class ActivityChart : public QWidget
{
    Q_OBJECT

public:
    explicit ActivityChart(QWidget *parent = nullptr);

    // By day for up to two months, by month for up to four years, else by year.
    void setActivity(const std::map<QDate, DayActivity> &days, QDate first, QDate last);

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    struct Bucket
    {
        QString label;
        DayActivity counts;
    };

    [[nodiscard]] QRect plotArea() const;
    void paintLegend(QPainter &painter) const;
    void paintGrid(QPainter &painter) const;

    std::vector<Bucket> m_buckets;
    DayActivity m_total;
    int m_scale = 1; // the top of the axis
};

} // namespace mos
