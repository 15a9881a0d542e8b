#pragma once

#include "memory/transfer.h"
#include "runtime/cancellation_token.h"
#include "store/database.h"

namespace mos {

// All that `db`'s transaction sees. A path that ends in .jsonl becomes that file; any other becomes a folder, which
// has it and the same as Markdown. Nothing is overwritten, and after a failure nothing is left.
Result<ExportReport> exportMemory(Database &db, const LayerRegistry &layers, const QString &vault, const QString &path,
                                  double now, const CancellationToken &cancellation);

} // namespace mos
