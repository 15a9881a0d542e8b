#pragma once

#include "recall/annotation.h"
#include "recall/hybrid_retriever.h"
#include "recall/recall_cache.h"
#include "recall/retrieval.h"

namespace mos {

// The stages from a text to judged candidates, for one snapshot of the database. The hook and the preview run them
// all and then pack. "Why not this?" does the same with one record watched. A search stops before the gate.
// What it returns points into it, and into the prompt.
class Pipeline
{
public:
    Pipeline(Database &db, const Indexes &indexes, RecallContext context, RecallCache::Contents *kept = nullptr);

    [[nodiscard]] HybridRetriever &retriever() { return m_retriever; }
    [[nodiscard]] const RecallContext &context() const { return m_context; }

    Prompt analyze(const QString &text);
    void embed(Prompt &prompt, const RetrievalDepth &depth, QDeadlineTimer deadline = QDeadlineTimer::Forever);

    // Retrieves, scores and annotates: for each sentence one ranking of excerpts, and one of lasting statements.
    std::vector<Ranking> rank(const Prompt &prompt, const RetrievalDepth &depth);
    // Gates, steers by the owner's lessons, and completes. Those that should go in come first.
    std::vector<ScoredCandidate> select(const Prompt &prompt, std::vector<Ranking> rankings);

    // Retrieves from any partitions, scores, and annotates those that `keeps` agrees to, best first.
    Ranking search(const Query &query, Searcher &searcher, size_t hits,
                   const std::function<bool(const ScoredCandidate &)> &keeps);

    static RetrievalDepth depthFor(int budget);

private:
    void rehearse(const Prompt &prompt, const RetrievalDepth &depth, const std::function<bool()> &isOver);
    void retrieve(const Prompt &prompt, size_t place, const RetrievalDepth &depth, std::vector<Ranking> &rankings);

    Database &m_db;
    const LayerRegistry &m_layers;
    RecallContext m_context;
    RecallCache::Contents m_own;
    RecallCache::Contents &m_kept;
    HybridRetriever m_retriever;
    PassageCache m_cache;
    ProjectView m_projects;
    Annotator m_annotator;
};

} // namespace mos
