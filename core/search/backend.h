#pragma once

#include "search/searcher.h"
#include "search/vector_index.h"
#include "search/vector_table.h"

namespace mos {

struct VectorQuery
{
    Vector vector;
    std::function<std::vector<LexicalQuery::Term>()> terms; // weighted by rarity, for a back end that can use them
    std::vector<Partition> partitions;
    size_t limit = 0;
};

// Where the vectors of one space are searched. It is a copy of the table, and can always be made again.
// One thread fills it, while any number search.
class VectorBackend
{
public:
    VectorBackend() = default;
    virtual ~VectorBackend() = default;
    Q_DISABLE_COPY_MOVE(VectorBackend)

    // Called first, and again after each failure. Returns the id of the last vector that it has.
    virtual Result<qint64> open(const CancellationToken &cancellation) = 0;

    [[nodiscard]] virtual int batchSize() const = 0;
    virtual Result<> add(const std::vector<StoredVector> &vectors, const CancellationToken &cancellation) = 0;
    virtual Result<> remove(const std::vector<StoredVector> &vectors, const CancellationToken &cancellation) = 0;

    // Called once it has caught up after open(). If it fails, the next open() may start from nothing.
    virtual Result<> verify(const CancellationToken &cancellation) = 0;

    // Nearest first. There may be more than the limit, if the terms brought some.
    virtual Result<std::vector<Neighbour>> search(Database &db, const VectorQuery &query,
                                                  const CancellationToken &cancellation) = 0;
};

std::unique_ptr<VectorBackend> makeEmbeddedBackend(size_t dimensions);

} // namespace mos
