#pragma once

#include "search/qdrant_server.h"
#include "store/store.h"

// Our collections on Qdrant servers. Each has a name made by chance and a row in the database, and no other is touched.
namespace mos {

std::unique_ptr<VectorBackend> makeQdrantBackend(Store &store, const QdrantAddress &address, VectorSpace space);

// Marks every collection as no longer used, but the one for this server and epoch.
void retireCollections(Database &db, const QString &keptUrl, qint64 keptEpoch);

// These two send a key only to the server that it is for. They return the URLs of the servers that failed.
Result<QStringList> dropRetiredCollections(Store &store, const std::vector<QdrantAddress> &known,
                                           const CancellationToken &cancellation);
Result<QStringList> sendRemovals(Store &store, const std::vector<QdrantAddress> &known,
                                 const CancellationToken &cancellation);

} // namespace mos
