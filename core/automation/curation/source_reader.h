#pragma once

#include "automation/curation/extraction_cache.h"
#include "automation/curation/vault_writer.h"
#include "base/settings.h"
#include "runtime/cancellation_token.h"

#include <mutex>

namespace mos {

// Has the chat model read what is new in the sources, within the daily budget. `pause` is held to store each answer,
// and never while waiting for one.
Result<> readSources(VaultWriter &writer, const Settings &settings, const QStringList &profiles, std::mutex &pause,
                     const CancellationToken &cancellation);

// The sources that gave no pages because they could not be read, and why.
std::vector<FileProblem> unreadSources(Database &db, const Vault &vault);

} // namespace mos
