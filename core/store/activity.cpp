#include "store/activity.h"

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
