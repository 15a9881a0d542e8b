#pragma once

#include "base/result.h"

#include <QDeadlineTimer>

#include <functional>

namespace mos {

// How long a caller will wait for something slow.
struct CancellationToken
{
    QDeadlineTimer deadline{QDeadlineTimer::Forever};
    std::function<bool()> shouldStop{};

    [[nodiscard]] bool isCancelled() const { return shouldStop && shouldStop(); }
    [[nodiscard]] CancellationToken atMost(qint64 milliseconds) const
    {
        return {std::min(deadline, QDeadlineTimer(milliseconds)), shouldStop};
    }
};

} // namespace mos
