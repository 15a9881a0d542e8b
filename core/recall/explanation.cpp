#include "recall/explanation.h"

#include "layers/facts/records/fact_reader.h"
#include "layers/sessions/records/session_reader.h"
#include "recall/packing.h"
#include "recall/pipeline.h"
#include "recall/reasons.h"
#include "search/passage_table.h"
#include "store/scopes.h"

#include <QLocale>

namespace mos {
namespace {

using Step = Explanation::Step;

QString number(double value)
{
    return QLocale().toString(value, 'f', 2);
}

Explanation fromCandidate(const Candidate &candidate)
{
    const QString headline = describe(candidate.verdict);
    const QString scored =
        candidate.basis + ' ' + QObject::tr("Its chance of being needed was %1.").arg(number(candidate.score));
    switch (candidate.verdict) {
    case Verdict::Injected:
        return {Step::None, QObject::tr("It did go in"), scored};
    case Verdict::BelowGate:
        return {Step::Gate, headline, scored};
    case Verdict::Weak:
        return {Step::Gate, headline, scored + ' ' + QObject::tr("Other items answer the prompt better.")};
    case Verdict::Steered:
        return {Step::Gate, headline, candidate.basis};
    case Verdict::Distrusted:
        return {Step::Kind, headline,
                QObject::tr("A fact with a trust of %1 or less stays out, and so do turns that only say the same.")
                    .arg(number(Fact::trustFloor))};
    case Verdict::Outdated:
        return {Step::Kind, headline,
                QObject::tr("It is superseded, or a later fact has taken the place of what it says.")};
    case Verdict::OtherProject:
        return {Step::Gate, headline,
                QObject::tr("Another project's rules and values go in only when the prompt names that project.")};
    case Verdict::OwnSession:
    case Verdict::AlreadyGiven:
        return {Step::Selection, headline, QObject::tr("The model has it already, until the session is compacted.")};
    default:
        return {Step::Selection, headline, scored};
    }
}

std::optional<Explanation> behindWall(Database &db, const Trace &trace, qint64 scopeId)
{
    if (std::ranges::count(visibleScopeIds(db, trace.scope), scopeId) > 0)
        return std::nullopt;
    const auto who = [](const Scope &scope) {
        if (scope == sharedScope)
            return QObject::tr("the owner");
        return QObject::tr("%1 in the profile %2")
            .arg(scope.isOwner() ? QObject::tr("the owner") : scope.user, scope.profile);
    };
    return Explanation{Step::Scope, QObject::tr("Behind a wall"),
                       QObject::tr("It belongs to %1, and the prompt came from %2.")
                           .arg(who(scopeWithId(db, scopeId)), who(trace.scope))};
}

Explanation notThereYet()
{
    return {Step::Time, QObject::tr("Not there yet"), QObject::tr("It was stored after this prompt.")};
}

// The reasons that hold whatever the prompt says. Of an entry, a page or a fact that has passages.
std::optional<Explanation> beforeSearch(Database &db, const Trace &trace, const std::vector<Passage> &passages)
{
    if (auto wall = behindWall(db, trace, scopeIdOf(passages.front().partition)))
        return wall;
    if (visibilityOf(passages.front().partition) == Visibility::SearchOnly)
        return Explanation{Step::Kind, QObject::tr("Never injected"),
                           QObject::tr("What is archived, and the vault's bookkeeping, can only be searched for.")};
    return passages.front().id > trace.lastPassageId ? std::optional(notThereYet()) : std::nullopt;
}

std::optional<Explanation> beforeSearch(Database &db, const Trace &trace, const Fact &fact,
                                        const std::vector<Passage> &passages)
{
    if (auto wall = behindWall(db, trace, fact.scopeId))
        return wall;
    if (passages.empty())
        return Explanation{Step::Kind, QObject::tr("Not current"),
                           QObject::tr("It is superseded, merged, deleted or held for review.")};
    return beforeSearch(db, trace, passages);
}

std::optional<Explanation> beforeSearch(Database &db, const Trace &trace, const Message &message,
                                        const Session &session, const std::vector<Passage> &passages)
{
    if (auto wall = behindWall(db, trace, session.scopeId))
        return wall;
    if (isRetracted(db, message.id))
        return Explanation{Step::Kind, QObject::tr("Undone"), QObject::tr("Its turn was undone in the agent.")};
    if (session.automated || speakerOf(message.role) == Speaker::Tool) {
        return Explanation{
            Step::Kind, QObject::tr("Never injected"),
            QObject::tr("Tool calls, their output, and cron and subagent sessions can only be searched for.")};
    }
    if (passages.empty() || passages.front().id > trace.lastPassageId)
        return notThereYet();
    if (session.header.name == trace.session) {
        return Explanation{Step::Selection, describe(Verdict::OwnSession),
                           QObject::tr("A session's own turns stay out until it is compacted.")};
    }
    return std::nullopt;
}

// The whole pipeline again, with the record's passages as candidates whether or not the search finds them.
Explanation byReplaying(Database &db, Pipeline &pipeline, const Trace &trace, Source source, qint64 recordId)
{
    Prompt prompt = pipeline.analyze(trace.prompt);
    if (prompt.queries.empty() && !prompt.period.isEmpty()) {
        return {Step::Time, QObject::tr("Not a summary of that time"),
                QObject::tr("The prompt asks about a time, and gets a line or two of each session from then.")};
    }
    if (prompt.queries.empty()) {
        return {Step::Prompt, QObject::tr("No search was made"),
                QObject::tr("The prompt is small talk, or has no word that says what it is about.")};
    }
    RetrievalDepth depth = Pipeline::depthFor(trace.budget);
    pipeline.embed(prompt, depth);
    std::ranges::transform(passagesAndStatementsOf(db, source, recordId), std::back_inserter(depth.watched),
                           &Passage::id);
    std::vector<ScoredCandidate> candidates = pipeline.select(prompt, pipeline.rank(prompt, depth));
    pack(candidates, {trace.budget, std::numeric_limits<int>::max()});
    std::erase_if(candidates, [&](const ScoredCandidate &each) {
        return each.passage().source != source || each.passage().recordId != recordId;
    });
    if (candidates.empty())
        return {Step::Search, QObject::tr("Outranked"), QObject::tr("Other items answer the prompt better.")};
    const ScoredCandidate &best = candidates.front();
    if (best.isAdmitted()) {
        return {Step::Search, QObject::tr("It would go in today"),
                traced(best).basis + ' ' + QObject::tr("The memory, or its search, has changed since that prompt.")};
    }
    const auto isUnrelated = [](const ScoredCandidate &each) { return each.hit.matched == 0 && each.hit.boost == 0; };
    if (best.verdict != Verdict::BelowGate || !std::ranges::all_of(candidates, isUnrelated))
        return fromCandidate(traced(best));
    QStringList searched;
    for (const Query &query : prompt.queries)
        std::ranges::transform(query.words, std::back_inserter(searched), &Query::Word::shown);
    searched.removeDuplicates();
    return {Step::Search,
            prompt.queries.front().embedding ? QObject::tr("No word in common, and not close in meaning")
                                             : QObject::tr("No word in common"),
            QObject::tr("The search was for: %1.").arg(searched.mid(0, 30).join(", "))};
}

} // namespace

Result<Explanation> explain(Database &db, const Indexes &indexes, RecallContext context, const Trace &trace,
                            Source source, qint64 recordId)
{
    // The candidates are in order, so of a long message this is the part that got furthest.
    for (const Candidate &candidate : trace.candidates) {
        if (candidate.source == source && candidate.recordId == recordId)
            return fromCandidate(candidate);
    }
    const auto message = findMessage(db, messageIdOf(source, recordId));
    const auto session = message ? findSession(db, message->sessionId) : std::nullopt;
    const auto fact = findFact(db, factIdOf(source, recordId));

    const std::vector<Passage> passages = passagesOf(db, source, recordId);
    std::optional<Explanation> reason;
    if (fact)
        reason = beforeSearch(db, trace, *fact, passages);
    else if (!message && !passages.empty())
        reason = beforeSearch(db, trace, passages);
    else if (message && session)
        reason = beforeSearch(db, trace, *message, *session, passages);
    else
        return notFound(QObject::tr("That item is no longer stored."));
    if (reason)
        return *reason;
    context.now = trace.time;
    context.project = trace.project;
    context.lastMessageId = trace.afterMessageId;
    indexes.keywords.awaitKeywords(db);
    Pipeline pipeline(db, indexes, std::move(context));
    return byReplaying(db, pipeline, trace, source, recordId);
}

} // namespace mos
