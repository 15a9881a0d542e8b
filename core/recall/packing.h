#pragma once

#include "recall/ranking.h"
#include "recall/system_prompt.h"

#include <QSet>

namespace mos {

struct PackingBudget
{
    int characters = 0;    // code points for this prompt
    int leftInSession = 0; // beyond which only strong hits go in
    QSet<qint64> alreadyGiven{};
    SystemPrompt systemPrompt{};
};

// The last stage: drops repeats, gives each candidate that cleared the gate its final verdict, and returns the block.
QString pack(std::vector<ScoredCandidate> &candidates, const PackingBudget &budget);

// What goes into PackingBudget::alreadyGiven for one that was injected.
std::vector<qint64> hashesOfInjected(const ScoredCandidate &candidate);

} // namespace mos
