#pragma once

#include "layers/fabric/records/scanner.h"
#include "store/job_queue.h"

namespace mos {

// Copies a folder's entries into ours, as an import job. A copy is brought up to date unless it has been edited.
Result<> importFabric(const QString &source, FabricScanner &scanner, Store &store, RunningJob &job, const Clock &clock);

} // namespace mos
