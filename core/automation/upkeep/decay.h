#pragma once

#include "automation/upkeep/finding.h"
#include "layers/facts/records/fact_editor.h"

namespace mos {

// The facts and the notes on sessions that have faded for want of use.
UpkeepReport findFaded(Database &db, double now);

// Not if it has been used or changed since it was found. Returns whether it was archived.
bool archiveIfFaded(FactEditor &editor, const Finding &finding);

} // namespace mos
