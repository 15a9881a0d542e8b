#pragma once

#include "store/database.h"

namespace mos {

struct FabricEntry;

// What a session starts with, in at most `budget` characters: the agent's open work and recent unanswered reviews
// first, then the latest entries that `isNews`. Empty if there is nothing, or no room.
struct Opening
{
    static Opening of(Database &db, const std::vector<qint64> &scopeIds, const QString &agent, int budget, double now,
                      const std::function<bool(const FabricEntry &)> &isNews);

    QString text;
    std::vector<qint64> entryIds;
};

} // namespace mos
