#include "recall/steering.h"

#include "memory/projects.h"
#include "search/passage_table.h"

namespace mos {
namespace {

constexpr qsizetype minTellingLength = 20; // shorter words may stand in any record
constexpr double minSharedTerms = 0.75;
// Shared words make prompts look alike to the model even where the one word that differs is the point.
// docs/benchmarks.md has what these give.
constexpr double minLikeness = 1.5;
constexpr double sharedTermsDiscount = 0.75;

double shareOfTerms(const QStringList &first, const QStringList &second)
{
    const auto shared = std::ranges::count_if(first, [&](const QString &term) { return second.contains(term); });
    return 2.0 * static_cast<double>(shared) /
           static_cast<double>(std::max<qsizetype>(first.size() + second.size(), 1));
}

QStringList termsOf(const Query &query)
{
    QStringList terms;
    for (const Query::Word &word : query.words) {
        if (word.topical && !word.minor)
            terms << QString::fromStdString(word.term);
    }
    return terms;
}

bool isLike(const Query &query, const Lesson::Subject &subject)
{
    const double shared = shareOfTerms(termsOf(query), subject.terms);
    const QueryEmbedding *meaning = query.embedding ? &query.embedding->passages : nullptr;
    if (!meaning || meaning->spaceId() != subject.spaceId || !meaning->calibration().understands(query.english))
        return shared >= minSharedTerms;
    const double similarity = meaning->calibration().similarity(subject.vector.cosine(meaning->vector()));
    return similarity - (sharedTermsDiscount * shared) >= minLikeness;
}

// What was irrelevant to "What is my dog called?" is not to "What is my cat called?", if it has the cat.
bool matchesAnew(const ScoredCandidate &candidate, const Lesson::Subject &subject)
{
    for (size_t place = 0; candidate.query && place < candidate.query->words.size(); ++place) {
        const Query::Word &word = candidate.query->words[place];
        if (((candidate.matched >> place) & 1U) != 0 && word.topical && !word.minor &&
            !subject.terms.contains(QString::fromStdString(word.term)))
            return true;
    }
    return false;
}

bool isAbout(const Lesson &lesson, const ContentTerms &words, const ScoredCandidate &candidate)
{
    const Passage &passage = candidate.passage();
    const RecordText &item = lesson.item;
    const bool isItsRecord = passage.source == item.source && passage.recordId == item.recordId;
    if (isItsRecord && policyOf(item.source).isAtomic)
        return true;
    if (!isItsRecord && lesson.deniesItem() && passage.time > lesson.time) // it has been said anew
        return false;
    if (const qint64 factId = factIdOf(item.source, item.recordId);
        factId != 0 && candidate.validity.statedFactId == factId && !candidate.validity.saysMore)
        return true;
    const QString body = bodyOf(*candidate.excerpt);
    if (body.contains(item.text) || item.text.contains(body))
        return isItsRecord || body == item.text || std::min(body.size(), item.text.size()) >= minTellingLength;
    const std::vector<Token> &tokens = candidate.passage().reading->tokens;
    const auto isThere = [&](const std::string &term) { return std::ranges::count(tokens, term, &Token::term) > 0; };
    if (passage.speaker != Speaker::Assistant || words.terms.size() < 2 || !std::ranges::all_of(words.terms, isThere))
        return false;
    const ContentTerms echo(body);
    return words.isWithin(echo) && words.negated == echo.negated;
}

void steerOut(ScoredCandidate &candidate, const Lesson &lesson)
{
    candidate.verdict = Verdict::Steered;
    candidate.remark = lesson.kind == Lesson::Kind::Irrelevant
                           ? QObject::tr("You marked it irrelevant to such a prompt.")
                       : lesson.kind == Lesson::Kind::Wrong ? QObject::tr("You marked it wrong.")
                                                            : QObject::tr("You marked it outdated.");
}

} // namespace

Lesson::Subject subjectOf(const Query &query)
{
    const QueryEmbedding *meaning = query.embedding ? &query.embedding->passages : nullptr;
    return {query.subject, termsOf(query), meaning ? meaning->spaceId() : 0,
            meaning ? Quantised::of(meaning->vector()) : Quantised()};
}

QString bodyOf(const LoadedExcerpt &excerpt)
{
    return excerpt.passage.text.sliced(excerpt.place.body.begin, excerpt.place.body.size());
}

const LoadedExcerpt *findExcerpt(Database &db, PassageCache &cache, const std::vector<qint64> &scopeIds,
                                 const RecordText &item)
{
    const QString words = item.text.endsWith(u'…') ? item.text.chopped(1) : item.text; // cut to fit the budget
    for (const Passage &stored : passagesOf(db, item.source, item.recordId)) {
        const bool isRecallable = visibilityOf(stored.partition) == Visibility::Recallable &&
                                  std::ranges::count(scopeIds, scopeIdOf(stored.partition)) > 0;
        const LoadedPassage *passage = isRecallable ? cache.load(stored.id) : nullptr;
        if (!passage)
            continue;
        const auto same = std::ranges::find_if(passage->excerpts, [&](const LoadedExcerpt &each) {
            return policyOf(item.source).isAtomic || bodyOf(each) == item.text || each.text() == item.text ||
                   (words != item.text && each.text().startsWith(words));
        });
        if (same != passage->excerpts.end())
            return &*same;
        if (const qsizetype at = passage->text.indexOf(words); at >= 0 && !words.isEmpty())
            return &cache.excerptOf(*passage, {at, at + words.size()});
    }
    return nullptr;
}

Steering::Steering(Database &db, const Prompt &prompt, const RecallContext &context, const ProjectView &projects)
    : m_db(db), m_prompt(prompt)
{
    for (Lesson &lesson : lessonsOf(db, context.scopeIds)) {
        const auto isLikeIt = [&](const Query &query) { return isLike(query, lesson.subject); };
        const bool holds =
            lesson.deniesItem()
                ? factIdOf(lesson.item.source, lesson.item.recordId) == 0 // a fact has its own trust and state
                : (lesson.project.isEmpty() ||
                   isSameProject(projects.projects().labelOf(lesson.project), projects.atHand())) &&
                      (!lesson.isForSimilarPrompts() || lesson.prompt == prompt.text ||
                       std::ranges::any_of(prompt.queries, isLikeIt));
        if (holds) {
            ContentTerms words(lesson.item.text);
            m_lessons.push_back({std::move(lesson), std::move(words)});
        }
    }
}

const Lesson *Steering::decisive(const ScoredCandidate &candidate) const
{
    for (const auto &[lesson, words] : m_lessons) {
        // Another sentence of the prompt may well need it.
        const bool isElsewhere = lesson.kind == Lesson::Kind::Irrelevant && lesson.prompt != m_prompt.text &&
                                 candidate.query &&
                                 (!isLike(*candidate.query, lesson.subject) || matchesAnew(candidate, lesson.subject));
        if (!isElsewhere && isAbout(lesson, words, candidate))
            return &lesson;
    }
    return nullptr;
}

void Steering::bar(Ranking &ranking) const
{
    for (ScoredCandidate &candidate : ranking.candidates) {
        if (const Lesson *lesson = candidate.isBarred ? nullptr : decisive(candidate); lesson && lesson->deniesItem()) {
            steerOut(candidate, *lesson);
            candidate.isBarred = true;
        }
    }
}

void Steering::leaveOut(std::vector<ScoredCandidate> &candidates) const
{
    for (ScoredCandidate &candidate : candidates) {
        if (const Lesson *lesson = candidate.isAdmitted() ? decisive(candidate) : nullptr;
            lesson && !lesson->includes())
            steerOut(candidate, *lesson);
    }
}

Ranking Steering::additions(PassageCache &cache, Annotator &annotator) const
{
    Ranking added{.route = Route::Lesson};
    for (const auto &[lesson, words] : m_lessons) {
        const LoadedExcerpt *excerpt =
            lesson.includes() ? findExcerpt(m_db, cache, annotator.context().scopeIds, lesson.item) : nullptr;
        if (!excerpt)
            continue;
        ScoredCandidate &candidate = added.candidates.emplace_back(annotator.companion(
            *excerpt, Route::Lesson, {.probability = 1, .verdict = Verdict::Injected, .strong = true}));
        candidate.spare = false;
        if (candidate.isAdmitted() && candidate.validity.flaw == Validity::Flaw::Outdated &&
            !candidate.validity.saysMore)
            candidate.verdict = Verdict::Outdated;
        if (candidate.isAdmitted())
            candidate.remark = lesson.kind == Lesson::Kind::Always
                                   ? QObject::tr("You asked for it always.")
                                   : QObject::tr("You asked for it with such a prompt.");
    }
    return added;
}

} // namespace mos
