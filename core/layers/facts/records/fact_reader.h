#pragma once

#include "layers/facts/records/claim.h"
#include "layers/facts/records/fact.h"
#include "store/database.h"

namespace mos {

// The same for contents that differ only in case, accents, spacing or a full stop.
qint64 contentKeyOf(const QString &content);

std::optional<Fact> findFact(Database &db, qint64 id);
// Behind a wall and absent look the same.
std::optional<Fact> findFact(Database &db, const std::vector<qint64> &scopeIds, qint64 id);
std::vector<Fact> findFacts(Database &db, const std::vector<qint64> &ids);
qint64 countCurrentFacts(Database &db);
std::vector<qint64> scopeIdsWithFacts(Database &db);

// Oldest first.
std::vector<FactSource> sourcesOf(Database &db, qint64 factId);
// When it was last said or reworded.
double lastSaid(Database &db, const Fact &fact);
// Whether what was said at that time, in that message if it is not 0, came after the fact was last said. What a hook
// reported at once is ordered by its arrival, since the clock may have been put back in between.
bool comesAfter(Database &db, double time, qint64 messageId, const Fact &fact);
bool hasSourceIn(Database &db, qint64 factId, const QString &session);
std::vector<qint64> factIdsFromMessage(Database &db, qint64 messageId);
std::vector<qint64> factIdsFromSession(Database &db, const std::vector<qint64> &scopeIds, const QString &session);
std::vector<qint64> predecessorIds(Database &db, qint64 factId);
// The user's later fact that disagrees with it, while the owner has not decided; or 0.
qint64 laterRivalId(Database &db, const Fact &fact);
// The duplicates that were merged into it, and the other way round. A fact that was not merged is its own keeper.
std::vector<qint64> mergedIds(Database &db, qint64 factId);
Fact keeperOf(Database &db, Fact fact);
// What it said before the edits that still stand.
QStringList earlierContents(Database &db, qint64 factId);
// Those of every edit, undone or not.
QStringList earlierEntities(Database &db, qint64 factId);
bool wasSupersessionUndone(Database &db, qint64 factId, qint64 successorId);

// In any state, newest first: those that say this, or did before they were edited.
std::vector<Fact> factsWithContent(Database &db, qint64 scopeId, const QString &content);
// Current and held facts on which the claim may bear; of those that share only its topic, the latest `limit`.
std::vector<Fact> factsNear(Database &db, const std::vector<qint64> &scopeIds, const Claim &claim, int limit);

// What waits in the review inbox, newest first, and suggestions last.
std::vector<qint64> doubtfulFactIds(Database &db, const std::vector<qint64> &scopeIds, bool withSuggestions = false);

struct FactFilter
{
    enum class Order { Newest, Content, Category, Tags, Trust, Retrievals, SaidBy };

    std::optional<std::vector<qint64>> scopeIds{}; // with none, every scope
    std::optional<FactState> state = FactState::Current;
    QString words{}; // all of them, anywhere in content, tags and entities
    QString category{};
    std::optional<SaidBy> saidBy{};
    double minTrust = 0;
    double maxTrust = 1;
    std::vector<qint64> entityIds{}; // any of them
    Order order = Order::Newest;
    bool descending = true;
    int limit = -1;
    std::optional<std::vector<qint64>> projectIds{}; // 0 stands for the person

    bool operator==(const FactFilter &) const = default;
};

std::vector<qint64> factIdsWhere(Database &db, const FactFilter &filter);
std::vector<qint64> entityIdsOf(Database &db, qint64 factId);
// In any state, by content, tags, entities or what they said before an edit.
std::vector<qint64> factIdsMentioning(Database &db, const std::vector<qint64> &scopeIds,
                                      const std::function<bool(const QString &)> &matches);

} // namespace mos
