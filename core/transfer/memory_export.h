#pragma once

#include "runtime/cancellation_token.h"
#include "store/database.h"
#include "workspace/workspace.h"

namespace mos {

struct ExportReport
{
    QString file; // the JSONL
    qint64 sessions = 0;
    qint64 messages = 0;
    qint64 facts = 0;
    qint64 entries = 0;
    qint64 pages = 0;
};

// All that `db`'s transaction sees. A path that ends in .jsonl becomes that file; any other becomes a folder, which
// has it and the same as Markdown. Nothing is overwritten, and after a failure nothing is left.
Result<ExportReport> exportMemory(Database &db, const Workspace &workspace, const QString &vault, const QString &path,
                                  double now, const CancellationToken &cancellation);

} // namespace mos
