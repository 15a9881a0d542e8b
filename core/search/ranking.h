#pragma once

#include "search/partition_index.h"
#include "search/searcher.h"

namespace mos {

// BM25 plus the boost for meaning, shared among neighbouring passages and within a day of a conversation, and raised
// for the speaker and date that the query asks about. An answer often repeats no word of its question, but the turns
// around it do.
LexicalResult rankPassages(const std::vector<const PartitionIndex *> &partitions, const LexicalQuery &query,
                           TermStatistics statistics);

} // namespace mos
