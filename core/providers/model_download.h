#pragma once

#include "providers/model_catalog.h"
#include "runtime/cancellation_token.h"

namespace mos {

// A file gets its name only once its checksum is right, so this need not read them.
bool isDownloaded(const CatalogModel &model);

// From HF_ENDPOINT, else huggingface.co. It goes on where an earlier try stopped, and takes turns with other processes.
Result<> download(const CatalogModel &model, const std::function<void(qint64 bytes)> &report,
                  const CancellationToken &cancellation);

// Removes files that have changed since they were checked, so that they are downloaded again.
void removeDamagedFiles(const CatalogModel &model);

} // namespace mos
