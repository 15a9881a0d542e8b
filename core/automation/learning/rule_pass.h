#pragma once

#include "search/passage_index.h"

namespace mos {

struct RulePlan
{
    double quietBefore = 0; // sessions with no turn since then are due
    bool forModel = false;  // live turns are also queued for the chat model
};

// Reads the sessions that are due, in short transactions. `learned` is called after each one that found something.
Result<> learnByRules(Store &store, PassageIndex &index, RunningJob &running, const Clock &clock, RulePlan plan,
                      const std::function<void()> &learned);

} // namespace mos
