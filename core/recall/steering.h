#pragma once

#include "recall/annotation.h"
#include "recall/lesson.h"

namespace mos {

Lesson::Subject subjectOf(const Query &query);

// The excerpt of a record that has these words, if it may be recalled in those scopes.
const LoadedExcerpt *findExcerpt(Database &db, PassageCache &cache, const std::vector<qint64> &scopeIds,
                                 const RecordText &item);
// Without the header or title that it comes with.
QString bodyOf(const LoadedExcerpt &excerpt);

// The owner's lessons that hold for one prompt. Of several about one item, the latest decides.
class Steering
{
public:
    Steering(Database &db, const Prompt &prompt, const RecallContext &context, const ProjectView &projects);

    // Before the gate, so that the next best may answer: what is wrong or outdated.
    void bar(Ranking &ranking) const;
    // After it, so that nothing worse takes the place of what is irrelevant.
    void leaveOut(std::vector<ScoredCandidate> &candidates) const;
    [[nodiscard]] Ranking additions(PassageCache &cache, Annotator &annotator) const;

private:
    struct Held
    {
        Lesson lesson;
        ContentTerms words;
    };

    [[nodiscard]] const Lesson *decisive(const ScoredCandidate &candidate) const;

    Database &m_db;
    const Prompt &m_prompt;
    std::vector<Held> m_lessons;
};

} // namespace mos
