#pragma once

#include "search/passage.h"
#include "search/segment.h"

#include <QReadWriteLock>

#include <unordered_map>

namespace mos {

struct Neighbour
{
    qint64 passageId = 0;
    float cosine = 0;
};

// Sorts them nearest first, and keeps `limit`. Of equal vectors only a few stay.
void keepNearest(std::vector<Neighbour> &neighbours, size_t limit);

// Nearest neighbours in memory: a scan of one bit for each dimension, then the exact cosines of a shortlist.
// Each partition has segments of its own, so another scope's vectors are not even read. Thread-safe.
class VectorIndex
{
public:
    explicit VectorIndex(size_t dimensions);

    // Ids start at 1. A vector of another size is left out.
    void add(Partition partition, qint64 passageId, const Quantised &vector);
    void remove(Partition partition, qint64 passageId);

    [[nodiscard]] std::vector<Neighbour> search(const std::vector<Partition> &partitions, Vector query,
                                                size_t limit) const;

private:
    size_t m_dimensions;
    size_t m_padded;
    mutable QReadWriteLock m_lock;
    std::unordered_map<Partition, std::vector<Segment>> m_partitions;
};

} // namespace mos
