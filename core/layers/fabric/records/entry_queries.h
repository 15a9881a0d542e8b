#pragma once

#include "layers/fabric/records/entry.h"
#include "store/database.h"

#include <limits>

namespace mos {

// Entries come without their bodies unless a function says otherwise.

// The newest that are not cold, by the agents that `accepts`.
std::vector<FabricEntry> recentEntries(Database &db, const std::vector<qint64> &scopeIds, int limit,
                                       const std::function<bool(const QString &agent)> &accepts);

struct EntryMatch
{
    FabricEntry entry;
    QStringList lines; // the first few that hold the text
};
// Those that hold the text, in any case, newest first.
std::vector<EntryMatch> entriesHolding(Database &db, const std::vector<qint64> &scopeIds, const QString &text,
                                       int limit);
// With their bodies, oldest first.
void forEachEntry(Database &db, const std::vector<qint64> &scopeIds, const std::function<void(FabricEntry)> &visit);
std::vector<FabricEntry> entriesWithProblem(Database &db, const std::vector<qint64> &scopeIds);

// Those that review or revise it.
std::vector<FabricEntry> answersTo(Database &db, const std::vector<qint64> &scopeIds, const QString &ref);
// All that reviews and revisions join it to, itself included, oldest first.
std::vector<FabricEntry> chainOf(Database &db, const std::vector<qint64> &scopeIds, const FabricEntry &entry);

// An empty part lets everything through.
struct EntryFilter
{
    QString type{};
    QString agent{};
    QString project{};
    QString status{};
    QString text{};
    bool onlyWaiting = false;

    bool operator==(const EntryFilter &) const = default;
};

// A place in the timeline, which runs from the latest back.
struct EntryKey
{
    double time = std::numeric_limits<double>::max();
    qint64 id = 0;

    auto operator<=>(const EntryKey &) const = default;
};

struct EntryFacets
{
    QStringList types;
    QStringList agents;
    QStringList projects;
    QStringList statuses;
    qint64 waiting = 0;
    qint64 entries = 0;
};

// These two are of every scope.
std::vector<FabricEntry> entriesAfter(Database &db, const EntryFilter &filter, EntryKey after, int limit);
EntryFacets entryFacets(Database &db);

} // namespace mos
