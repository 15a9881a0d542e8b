#include "search/backend.h"

namespace mos {
namespace {

class EmbeddedBackend : public VectorBackend
{
public:
    explicit EmbeddedBackend(size_t dimensions) : m_index(dimensions) {}

    Result<qint64> open(const CancellationToken & /*patience*/) override { return m_lastId; }
    [[nodiscard]] int batchSize() const override { return 1000; }

    Result<> add(const std::vector<StoredVector> &vectors, const CancellationToken & /*patience*/) override
    {
        for (const StoredVector &stored : vectors) {
            m_index.add(stored.partition, stored.passageId, stored.vector);
            m_lastId = stored.id;
        }
        return {};
    }

    Result<> remove(const std::vector<StoredVector> &vectors, const CancellationToken & /*patience*/) override
    {
        for (const StoredVector &stored : vectors)
            m_index.remove(stored.partition, stored.passageId);
        return {};
    }

    // Nothing else can change it.
    Result<> verify(const CancellationToken & /*patience*/) override { return {}; }

    Result<std::vector<Neighbour>> search(Database & /*db*/, const VectorQuery &query,
                                          const CancellationToken & /*patience*/) override
    {
        return m_index.search(query.partitions, query.vector, query.limit);
    }

private:
    VectorIndex m_index;
    qint64 m_lastId = 0;
};

} // namespace

std::unique_ptr<VectorBackend> makeEmbeddedBackend(size_t dimensions)
{
    return std::make_unique<EmbeddedBackend>(dimensions);
}

} // namespace mos
