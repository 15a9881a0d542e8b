#pragma once

#include "recall/project_view.h"
#include "recall/ranking.h"

#include <map>

namespace mos {

// The third stage: what the layers know of each candidate. It bars what is outdated, distrusted, from this session or
// another project's to follow, weighs facts by their trust, and lets a correction take the place of what it corrects.
class Annotator
{
public:
    Annotator(Database &db, const LayerRegistry &layers, PassageCache &cache, ProjectView &projects,
              const RecallContext &context, FactCache::Kept &kept)
        : m_db(db), m_cache(cache), m_projects(projects), m_context(context),
          m_validities(db, layers, context.scopeIds, kept)
    {}

    [[nodiscard]] const RecallContext &context() const { return m_context; }
    [[nodiscard]] FactCache &facts() { return m_validities.facts(); }

    void annotate(Ranking &ranking);

    // A candidate that a later stage brings in on account of another, annotated. It shares that one's probability.
    ScoredCandidate companion(const LoadedExcerpt &excerpt, Route route, const ScoredCandidate &cause);
    std::optional<ScoredCandidate> factCompanion(qint64 factId, Route route, const ScoredCandidate &cause);

private:
    const Passage &meet(const LoadedExcerpt &excerpt);
    void judge(ScoredCandidate &candidate);
    [[nodiscard]] bool cameFromHere(const ScoredCandidate &candidate) const;
    [[nodiscard]] std::optional<Verdict> barTo(const ScoredCandidate &candidate);

    Database &m_db;
    PassageCache &m_cache;
    ProjectView &m_projects;
    const RecallContext &m_context;
    ValidityJudge m_validities;
    std::map<const LoadedExcerpt *, Passage> m_met; // each as if it were a passage, with an id of its own
};

} // namespace mos
