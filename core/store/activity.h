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

} // namespace mos
