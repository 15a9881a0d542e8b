#pragma once

#include "store/database.h"

namespace mos {

// The chat model's last failure, and how long it is left alone. It outlasts a restart, which must not buy more tries.
struct ModelTrouble
{
    QString message{};
    qint64 settingsKey = 0; // it holds only while the settings are as they were
    double pausedUntil = 0;
    qint64 pausedThrough = 0; // and until a later message than this is waiting

    static ModelTrouble load(Database &db);
    void save(Database &db) const;
    [[nodiscard]] bool pauses(double now, qint64 lastWaitingId) const
    {
        return now < pausedUntil || (pausedThrough > 0 && lastWaitingId <= pausedThrough);
    }
};

} // namespace mos
