#pragma once

#include <QDateTime>
#include <QElapsedTimer>

#include <chrono>
#include <functional>
#include <optional>

class QJsonValue;

namespace mos {

// Unix time in seconds. Passed in, so that tests can move time.
using Clock = std::function<double()>;

inline constexpr int secondsPerDay = 86400;

inline double systemTime()
{
    return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

inline QDateTime localTime(double seconds)
{
    return QDateTime::fromSecsSinceEpoch(static_cast<qint64>(seconds));
}

inline double startOfDay(QDate day)
{
    return static_cast<double>(day.startOfDay().toSecsSinceEpoch());
}

inline QString localMinute(double seconds)
{
    return localTime(seconds).toString("yyyy-MM-dd HH:mm");
}

// From 1970 to 2106: what the index can hold. Anything else is a mistake, such as milliseconds.
inline bool isPlausibleTime(double seconds)
{
    return seconds >= 0 && seconds < 4.29e9;
}

inline double millisecondsOf(const QElapsedTimer &timer)
{
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

// Unix seconds from a number, or from the text that other tools make of one. Nothing if it is not a plausible time.
std::optional<double> timeOf(const QJsonValue &value);

} // namespace mos
