#pragma once

#include <QString>

namespace mos {

struct Problem
{
    enum class Kind {
        Damage,
        Capture,
        Settings,
        Index,
        Embedding,
        Learning,
        Workspace,
        Fabric,
        Wiki,
        RetryingJobs,
        FailedJobs,
        Connection,
        Spool
    };

    Kind kind;
    QString what;
    QString remedy;

    bool operator==(const Problem &) const = default;
};

} // namespace mos
