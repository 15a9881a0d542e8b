#include "api/services/steering_service.h"

#include "layers/facts/fact_curator.h"
#include "layers/facts/records/fact_editor.h"
#include "memory/core_events.h"
#include "recall/pipeline.h"
#include "recall/recaller.h"
#include "recall/steering.h"
#include "search/passage_table.h"
#include "store/scopes.h"

namespace mos {
namespace {

// The sentence of the prompt for which the record does best.
Lesson::Subject subjectFor(Database &db, Pipeline &pipeline, const Trace &trace, const RecordText &item)
{
    Prompt prompt = pipeline.analyze(trace.prompt);
    RetrievalDepth depth = Pipeline::depthFor(trace.budget);
    pipeline.embed(prompt, depth);
    std::ranges::transform(passagesAndStatementsOf(db, item.source, item.recordId), std::back_inserter(depth.watched),
                           &Passage::id);
    for (const ScoredCandidate &each : pipeline.select(prompt, pipeline.rank(prompt, depth))) {
        if (each.query && each.passage().source == item.source && each.passage().recordId == item.recordId)
            return subjectOf(*each.query);
    }
    return prompt.queries.empty() ? Lesson::Subject() : subjectOf(prompt.queries.front());
}

} // namespace

Result<Lesson> SteeringService::draft(Database &db, const Trace &trace, const RecordText &item, Lesson::Kind kind)
{
    RecallContext context = m_parts.recaller.contextOf(db, trace.scope, trace.session);
    PassageCache::Kept passages;
    PassageCache cache(db, passages);
    const LoadedExcerpt *excerpt = findExcerpt(db, cache, context.scopeIds, item);
    if (!excerpt)
        return notFound(QObject::tr("No prompt of that profile or person can be given this item as it is now."));
    Lesson lesson{0,
                  trace.scope,
                  kind,
                  m_parts.clock(),
                  trace.project,
                  trace.session,
                  trace.prompt,
                  trace.promptKey,
                  {item.source, item.recordId, bodyOf(*excerpt)}};
    if (lesson.isForSimilarPrompts()) {
        context.now = trace.time;
        context.project = trace.project;
        context.lastMessageId = trace.afterMessageId;
        Pipeline pipeline(db, m_parts.indexes, std::move(context));
        lesson.subject = subjectFor(db, pipeline, trace, item);
    }
    return lesson;
}

Result<qint64> SteeringService::teach(const Trace &trace, const RecordText &item, Lesson::Kind kind)
{
    auto lesson = m_parts.store.read([&](Database &db) { return draft(db, trace, item, kind); });
    if (!lesson)
        return lesson.error();
    if (lesson->deniesItem()) {
        const auto change = m_parts.curator.deny(lesson->item, kind == Lesson::Kind::Outdated);
        if (!change)
            return change.error();
        lesson->changeId = *change;
    }
    auto id = m_parts.store.write(Priority::Hook, [&](Database &db) -> Result<qint64> {
        // It may have been forgotten since it was read.
        if (!db.integer("SELECT 1 FROM changes WHERE id = ?", lesson->changeId) &&
            passagesOf(db, item.source, item.recordId).empty())
            return notFound(QObject::tr("That item is no longer stored."));
        return insertLesson(db, *lesson);
    });
    emit m_parts.events.lessonsChanged();
    return id;
}

Result<> SteeringService::setUndone(qint64 id, bool undone)
{
    const auto lesson = m_parts.store.read([&](Database &db) { return findLesson(db, id); }).valueOr({});
    if (!lesson)
        return notFound(QObject::tr("That lesson has gone with something that was forgotten."));
    Result<> done = m_parts.curator.setUndone(lesson->changeId, undone);
    if (done)
        done = m_parts.store.write(Priority::Hook, [&](Database &db) { setLessonUndone(db, id, undone); });
    emit m_parts.events.lessonsChanged();
    return done;
}

Result<std::vector<Lesson>> SteeringService::lessons()
{
    return m_parts.store.read([](Database &db) { return lessonsOf(db, allScopeIds(db)); });
}

Result<std::map<size_t, Lesson>> SteeringService::lessonsAbout(const Trace &trace)
{
    return m_parts.store.read([&](Database &db) {
        std::map<size_t, Lesson> about;
        for (const Lesson &lesson : lessonsOf(db, visibleScopeIds(db, trace.scope))) {
            for (size_t place = 0; place < trace.candidates.size(); ++place) {
                const Candidate &candidate = trace.candidates[place];
                const bool isIt = candidate.source == lesson.item.source &&
                                  candidate.recordId == lesson.item.recordId &&
                                  (policyOf(candidate.source).isAtomic || candidate.text.contains(lesson.item.text));
                const bool wasSteered =
                    lesson.includes() ? candidate.score >= 1 : candidate.verdict == Verdict::Steered;
                if (isIt && (!lesson.isForSimilarPrompts() || lesson.prompt == trace.prompt || wasSteered))
                    about.emplace(place, lesson);
            }
        }
        return about;
    });
}

Result<Trace> SteeringService::retry(const Trace &trace)
{
    std::ignore = catchUp();
    return m_parts.recaller.recall({.scope = trace.scope,
                                    .session = trace.session,
                                    .prompt = trace.prompt,
                                    .platform = trace.platform,
                                    .budget = trace.budget > 0 ? std::optional(trace.budget) : std::nullopt,
                                    .project = trace.project,
                                    .client = trace.client,
                                    .leavesTrace = false,
                                    .retriesAfter = trace.afterMessageId});
}

Result<> SteeringService::catchUp()
{
    std::map<qint64, Lesson::Subject> renewed;
    auto read = m_parts.store.read([&](Database &db) {
        const qint64 spaceId = m_parts.indexes.embedding.check() ? currentSpace(db).value_or(VectorSpace()).id : 0;
        for (Lesson &lesson : spaceId == 0 ? std::vector<Lesson>() : allLessons(db)) {
            if (lesson.subject.text.isEmpty() || lesson.subject.spaceId == spaceId)
                continue;
            const auto meanings =
                m_parts.indexes.embedding.search(db, {{lesson.subject.text, {}}}, {}, {}, QDeadlineTimer::Forever);
            if (!meanings || meanings->empty())
                return;
            lesson.subject.spaceId = meanings->front().passages.spaceId();
            lesson.subject.vector = Quantised::of(meanings->front().passages.vector());
            renewed[lesson.id] = lesson.subject;
        }
    });
    return !read || renewed.empty() ? read : m_parts.store.write(Priority::Bulk, [&](Database &db) {
        for (const auto &[id, subject] : renewed)
            setSubject(db, id, subject);
    });
}

} // namespace mos
