#pragma once

#include "layers/fabric/records/entry.h"
#include "store/database.h"

#include <array>

namespace mos {

// What an entry asks of an agent: others' open work assigned to it, others' reviews of its entries, and its own open
// entries that have a customer. The numbers are stored.
enum class HandOffKind { Task, Review, Ticket };
inline constexpr std::array handOffKinds = {HandOffKind::Task, HandOffKind::Review, HandOffKind::Ticket};

struct HandOff
{
    FabricEntry entry; // without its body
    // It has been revised; or reviewed by the agent that it waits for; or, for a review, its subject revised since.
    bool addressed = false;
};

struct HandOffQuery
{
    std::vector<qint64> scopeIds;
    QString agent;
    QString customer{}; // for tasks and tickets
    bool addressedToo = true;
    int limit = 0;
};

// After an entry has been stored or removed: its own hand-offs, and those that it answers or answered.
void updateHandOffs(Database &db, qint64 entryId, const std::optional<FabricEntry> &before);

// Those that are not addressed first, then the newest.
std::vector<HandOff> handOffsOf(Database &db, HandOffKind kind, const HandOffQuery &query);

qint64 countHandOffs(Database &db, HandOffKind kind, const HandOffQuery &query);

// The agent that has yet to answer the entry, or nothing.
QString awaitedAgent(Database &db, qint64 entryId);

} // namespace mos
