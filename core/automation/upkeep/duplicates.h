#pragma once

#include "automation/upkeep/finding.h"
#include "layers/facts/records/fact_editor.h"
#include "runtime/cancellation_token.h"

namespace mos {

// The facts that say what another of the same scope and speaker says. The more trusted source is the one that stays.
Result<UpkeepReport> findDuplicates(Database &db, const CancellationToken &cancellation);

// Not if either has changed since they were found. Returns whether they were merged.
bool mergeDuplicate(FactEditor &editor, const Finding &finding);

} // namespace mos
