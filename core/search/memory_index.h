#pragma once

#include "search/partition_index.h"
#include "search/searcher.h"

#include <QReadWriteLock>

#include <memory>

namespace mos {

// The lexical search level: every recallable passage, in memory. Thread-safe.
class MemoryIndex
{
public:
    void add(const Passage &passage, const PassageTerms &terms);
    void remove(const Passage &passage, const PassageTerms &terms);
    void shrinkToFit();

    // Must not outlive the index.
    [[nodiscard]] std::unique_ptr<Searcher> searcher(std::vector<Partition> partitions) const;

private:
    class PartitionSearcher;

    mutable QReadWriteLock m_lock; // unlike std::shared_mutex on glibc, it does not starve the writer
    std::unordered_map<Partition, PartitionIndex> m_partitions;
};

} // namespace mos
