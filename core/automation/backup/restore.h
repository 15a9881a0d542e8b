#pragma once

#include "automation/backup/backup.h"

namespace mos {

// Puts a backup in the place of the home's memory, which becomes a backup itself. Returns that one's path. The present
// settings stay, since the API keys belong to them. The caller holds the host's lock.
Result<QString> restoreBackup(const Home &home, const Backup &backup, double now);

// Completes a restore that a crash or a failure cut short, if there is one.
Result<> finishRestore(const Home &home);

} // namespace mos
