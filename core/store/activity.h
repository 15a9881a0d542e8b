#pragma once

#include "store/database.h"

#include <map>

// When the hooks last did something, and how often, which shows that memory is working.
namespace mos {

inline constexpr qint64 secondsPerQuarter = 900;

inline qint64 quarterOf(double time)
{
    return static_cast<qint64>(time) / secondsPerQuarter;
}

// Unix seconds; 0 for never.
struct LastActivity
{
    double capture = 0;
    double recall = 0;
    double injection = 0;
};

void noteCapture(Database &db, double time);
void noteRecall(Database &db, double time, bool injected);

LastActivity lastActivity(Database &db);
std::map<qint64, int> injectionsByQuarter(Database &db, double since);

// Whether a host ran on that day.
bool isActiveDay(Database &db, double time);
void noteActiveDay(Database &db, double time);

// How old things are. A time in which no host ran counts as a month at most, so that neither a long absence nor a clock
// that is far ahead ages a memory.
class Ages
{
public:
    Ages(Database &db, double now);

    [[nodiscard]] double daysSince(double time) const;

private:
    double m_now;
    std::vector<std::pair<double, double>> m_gaps; // in days from 1970
};

} // namespace mos
