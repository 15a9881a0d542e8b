#include "base/clock.h"

#include <QJsonValue>

namespace mos {

std::optional<double> timeOf(const QJsonValue &value)
{
    bool isNumber = value.isDouble();
    double seconds = isNumber ? value.toDouble() : value.toString().toDouble(&isNumber);
    if (!isNumber) {
        QDateTime written = QDateTime::fromString(value.toString().trimmed(), Qt::ISODateWithMs);
        if (!written.isValid())
            return std::nullopt;
        seconds = static_cast<double>(written.toMSecsSinceEpoch()) / 1000;
    }
    constexpr double earliestMilliseconds = 1e12;
    if (seconds >= earliestMilliseconds)
        seconds /= 1000;
    return isPlausibleTime(seconds) ? std::optional(seconds) : std::nullopt;
}

} // namespace mos
