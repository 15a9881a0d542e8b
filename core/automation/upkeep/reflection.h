#pragma once

#include "automation/upkeep/finding.h"
#include "layers/facts/records/fact_editor.h"
#include "providers/chat_model.h"

namespace mos {

// Near neighbours that the chat model has not yet been asked about, oldest first. The newer of each pair is its `id`.
// With `mostPairs` reached, it ends with the last pair of one fact.
Result<UpkeepReport> findPairsToAsk(Database &db, size_t maxPairs, const CancellationToken &cancellation);
bool hasUnreflectedFacts(Database &db);
void markReflected(Database &db, qint64 throughFactId);

ChatRequest reflectionRequest(const std::vector<Finding> &pairs);
// Those of the pairs that the reply calls contradictions.
Result<std::vector<Finding>> contradictionsIn(const QString &reply, const std::vector<Finding> &pairs);

// Lowers the trust of the one that is likelier to be wrong, and asks the owner. Returns whether both still stood.
bool noteContradiction(FactEditor &editor, const Finding &finding);

} // namespace mos
