#pragma once

#include "recall/ranking.h"

// The first stage: from a sentence to the excerpts that are worth scoring.
namespace mos {

struct RetrievalDepth
{
    size_t hits = 0;
    qsizetype characters = std::numeric_limits<qsizetype>::max(); // to read of each kind: replies, pages, all else
    size_t finalists = std::numeric_limits<size_t>::max();        // that scoring keeps
    std::vector<qint64> watched{}; // passages that are candidates whether or not the search finds them
};

Ranking retrieveExcerpts(const Query &query, Searcher &searcher, PassageCache &cache, const RecallContext &context,
                         const RetrievalDepth &depth);

// The nearest in meaning and the best by keyword. A word's rarity is taken from `statistics`, those of all passages.
Ranking retrieveStatements(const Query &query, Searcher &searcher, PassageCache &cache, const RecallContext &context,
                           const RetrievalDepth &depth, const TermStatistics &statistics);

// The place in the query of the word that a passage's token matches.
std::optional<size_t> wordMatching(const Query &query, const LoadedPassage &passage, size_t token);

} // namespace mos
