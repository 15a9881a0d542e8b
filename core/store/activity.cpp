#include "store/activity.h"

#include "base/clock.h"
#include "store/store.h"

namespace mos {
namespace {

constexpr const char *captureKey = "last_capture";
constexpr const char *recallKey = "last_recall";
constexpr const char *injectionKey = "last_injection";

} // namespace

void noteCapture(Database &db, double time)
{
    setMetaValue(db, captureKey, static_cast<qint64>(time));
}

bool isActiveDay(Database &db, double time)
{
    return db.integer("SELECT 1 FROM active_days WHERE day = ?", static_cast<qint64>(time / secondsPerDay)).has_value();
}

void noteActiveDay(Database &db, double time)
{
    db.run("INSERT OR IGNORE INTO active_days VALUES (?)", static_cast<qint64>(time / secondsPerDay));
}

Ages::Ages(Database &db, double now) : m_now(now)
{
    constexpr qint64 maxDaysAway = 30;
    const auto today = static_cast<qint64>(now / secondsPerDay);
    std::vector<qint64> days = db.integers("SELECT day FROM active_days WHERE day <= ? ORDER BY day", today);
    days.push_back(today);
    for (size_t next = 1; next < days.size(); ++next) {
        if (days[next] - days[next - 1] > maxDaysAway)
            m_gaps.emplace_back(days[next - 1] + maxDaysAway, days[next]);
    }
}

double Ages::daysSince(double time) const
{
    double days = (m_now - time) / secondsPerDay;
    for (const auto &[first, last] : m_gaps)
        days -= std::max(last - std::max(first, time / secondsPerDay), 0.0);
    return days;
}

void noteRecall(Database &db, double time, bool injected)
{
    setMetaValue(db, recallKey, static_cast<qint64>(time));
    if (!injected)
        return;
    setMetaValue(db, injectionKey, static_cast<qint64>(time));
    db.run("INSERT INTO injection_counts VALUES (?, 1) ON CONFLICT DO UPDATE SET injections = injections + 1",
           quarterOf(time));
}

LastActivity lastActivity(Database &db)
{
    const auto timeOf = [&](const char *key) { return static_cast<double>(metaValue(db, key).value_or(0)); };
    return {timeOf(captureKey), timeOf(recallKey), timeOf(injectionKey)};
}

std::map<qint64, int> injectionsByQuarter(Database &db, double since)
{
    std::map<qint64, int> counts;
    for (Rows rows = db.query("SELECT quarter, injections FROM injection_counts WHERE quarter >= ?", quarterOf(since));
         rows.next();)
        counts[rows.integer(0)] = static_cast<int>(rows.integer(1));
    return counts;
}

} // namespace mos
