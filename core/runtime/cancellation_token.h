#pragma once

#include "base/result.h"

#include <QDeadlineTimer>

#include <functional>

namespace mos {

// How long a wait may last before it looks at its token again.
inline constexpr int cancellationCheckMs = 20;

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
