#include "recall/recaller.h"

#include "layers/sessions/records/session_reader.h"
#include "recall/gate.h"
#include "recall/packing.h"
#include "recall/pipeline.h"
#include "recall/reasons.h"
#include "store/scopes.h"
#include "text/unicode.h"

#include <QElapsedTimer>

namespace mos {
namespace {

constexpr size_t maxRejectedInTrace = 8;
constexpr size_t maxFactsJudged = 30;

class StepTimer
{
public:
    explicit StepTimer(Trace &trace) : m_trace(trace) { m_timer.start(); }

    void lap(const QString &step)
    {
        const double now = millisecondsOf(m_timer);
        m_trace.timingsMs.emplace_back(step, now - std::exchange(m_lastLap, now));
    }

    void finish() { m_trace.timingsMs.emplace_back("total", millisecondsOf(m_timer)); }

private:
    Trace &m_trace;
    QElapsedTimer m_timer;
    double m_lastLap = 0;
};

QDeadlineTimer halfOf(QDeadlineTimer deadline)
{
    return deadline.isForever() ? deadline : QDeadlineTimer(deadline.remainingTime() / 2);
}

std::vector<qint64> ownSessionIds(Database &db, const Scope &scope, const QString &session)
{
    return sessionIdsNamed(db, visibleScopeIds(db, scope), session);
}

std::vector<ConversationSpan> turnsInContext(const std::vector<qint64> &sessionIds, const SessionContext &context)
{
    std::vector<ConversationSpan> spans = context.inherited;
    for (const qint64 id : sessionIds)
        spans.push_back({.conversation = conversationKey(sessionSource, id), .after = context.compactedThrough});
    return spans;
}

qint64 lastMessageOf(Database &db, const std::vector<qint64> &sessionIds)
{
    qint64 last = 0;
    for (const qint64 id : sessionIds)
        last = std::max(last, lastMessageId(db, id));
    return last;
}

Outcome outcomeOf(const std::vector<ScoredCandidate> &candidates, bool smallTalk)
{
    Verdict furthest = Verdict::BelowGate;
    for (const ScoredCandidate &candidate : candidates) {
        const bool knownHere = candidate.verdict == Verdict::OwnSession && clearsGateAlone(candidate);
        furthest = std::max(furthest, knownHere ? Verdict::AlreadyGiven : candidate.verdict);
    }
    switch (furthest) {
    case Verdict::Injected:
        return Outcome::Injected;
    case Verdict::OverBudget:
    case Verdict::OverSessionCap:
        return std::ranges::count(candidates, Verdict::AlreadyGiven, &ScoredCandidate::verdict) > 0
                   ? Outcome::NothingNew
                   : Outcome::NoRoom;
    case Verdict::AlreadyGiven:
    case Verdict::Duplicate:
        return Outcome::NothingNew;
    default:
        return smallTalk ? Outcome::SmallTalk : Outcome::NothingRelevant;
    }
}

} // namespace

Recaller::Recaller(Store &store, const Indexes &indexes, const Settings &settings, TraceLog &traces, Clock clock)
    : m_store(store), m_indexes(indexes), m_settings(settings), m_traces(traces), m_clock(std::move(clock)),
      m_contexts(store)
{}

Result<Trace> Recaller::recall(const RecallRequest &request)
{
    const QReadLocker running(&m_running);
    Trace trace;
    trace.time = m_clock();
    trace.scope = request.scope;
    trace.session = request.session;
    trace.platform = request.platform;
    trace.project = request.project;
    trace.client = request.client;
    trace.budget = request.budget ? *request.budget : m_settings.integer(setting::recallBudget);
    if (const auto done = m_store.read([&](Database &db) { run(db, request, trace); }); !done)
        return done.error();
    if (!request.session.isEmpty() && request.leavesTrace)
        m_traces.add(trace);
    return trace;
}

void Recaller::run(Database &db, const RecallRequest &request, Trace &trace)
{
    StepTimer timer(trace);
    const MessageDraft said =
        request.said ? *request.said
                     : MessageDraft::fromRaw(Role::User, request.prompt, isAutomatedPlatform(request.platform));
    trace.prompt = abridged(said.text, Trace::maxPromptLength);
    trace.promptKey = said.matchKey;
    trace.lastPassageId = lastPassageId(db);

    const QString session = request.keepsContext ? request.session : QString();
    const SessionContext context = request.retriesAfter ? SessionContext() : m_contexts.get(db, request.scope, session);
    RecallContext here = contextOf(db, request.scope, session);
    here.lastMessageId = request.retriesAfter.value_or(here.lastMessageId);
    here.project = request.project;
    here.now = trace.time;
    m_indexes.keywords.awaitKeywords(db, halfOf(request.deadline));
    const RecallCache::Lease cached(m_cache, db);
    Pipeline pipeline(db, m_indexes, std::move(here), &cached.contents());
    Prompt prompt = pipeline.analyze(said.text);
    timer.lap("analyze");
    const RetrievalDepth depth = Pipeline::depthFor(trace.budget);
    // Half of the caller's time at most, so that an answer by keyword can still be in time.
    pipeline.embed(prompt, depth, halfOf(request.deadline));
    if (!prompt.queries.empty() && prompt.queries.front().embedding)
        timer.lap("embed");

    std::vector<Ranking> rankings = pipeline.rank(prompt, depth);
    const LevelInUse level = pipeline.retriever().level();
    trace.searchLevel = searchLevelName(level.level);
    trace.levelReason = level.reason;
    timer.lap("search");

    std::vector<ScoredCandidate> candidates = pipeline.select(prompt, std::move(rankings));
    const int leftInSession = m_settings.integer(setting::sessionCap) - context.characters();
    trace.context = pack(candidates, {trace.budget, leftInSession, context.hashes(), context.systemPrompt});
    const bool late = request.deadline.hasExpired();
    trace.afterMessageId = request.retriesAfter.value_or(lastMessageOf(db, pipeline.context().sessionIds));
    SessionContext::Injection injection{trace.afterMessageId, static_cast<int>(codePointCount(trace.context)), {}};
    std::map<Verdict, size_t> rejected;
    for (ScoredCandidate &candidate : candidates) {
        const Passage &passage = candidate.passage();
        trace.sources |= 1 << static_cast<int>(passage.source);
        if (candidate.isAdmitted() && late)
            candidate.verdict = Verdict::Late;
        if (candidate.isAdmitted()) {
            ++trace.itemCount;
            std::ranges::copy(hashesOfInjected(candidate), std::back_inserter(injection.hashes));
            std::ranges::copy(candidate.factsWithin, std::back_inserter(injection.factIds));
            if (factIdOf(passage.source, passage.recordId) != 0)
                injection.factIds.push_back(passage.recordId);
        }
        if (candidate.isAdmitted() || ++rejected[candidate.verdict] <= maxRejectedInTrace)
            trace.candidates.push_back(traced(candidate));
    }

    trace.outcome = late ? Outcome::Late : outcomeOf(candidates, prompt.smallTalk);
    if (late)
        trace.context.clear();
    if (trace.itemCount > 0 && !session.isEmpty() && !request.retriesAfter) {
        m_contexts.change(db, request.scope, request.session,
                          [&](SessionContext &changed) { changed.injections.push_back(injection); });
    }
    timer.lap("select");
    timer.finish();
}

RecallContext Recaller::contextOf(Database &db, const Scope &scope, const QString &session)
{
    const SessionContext stored = m_contexts.get(db, scope, session);
    RecallContext context{
        .scopeIds = visibleScopeIds(db, scope), .session = session, .compactedThrough = stored.compactedThrough};
    context.sessionIds = sessionIdsNamed(db, context.scopeIds, session);
    context.turns = turnsInContext(context.sessionIds, stored);
    return context;
}

bool ContextWindow::holds(Database &db, const RecordText &record) const
{
    const auto isHere = [&](const Passage &passage) {
        return hashes.contains(passage.hash) ||
               std::ranges::any_of(turns, [&](const ConversationSpan &span) { return span.holds(passage); });
    };
    std::vector<Passage> passages = passagesOf(db, record.source, record.recordId);
    std::erase_if(passages, [&](const Passage &passage) { return !record.text.contains(passage.text); });
    return (!passages.empty() && std::ranges::all_of(passages, isHere)) || systemPrompt.holds(record.text) ||
           (factIdOf(record.source, record.recordId) != 0 && wasSaidIn(db, record.recordId, turns));
}

ContextWindow Recaller::contextWindow(Database &db, const Scope &scope, const QString &session)
{
    const SessionContext context = m_contexts.get(db, scope, session);
    return {context.hashes(), turnsInContext(ownSessionIds(db, scope, session), context), context.systemPrompt};
}

std::vector<qint64> Recaller::givenFacts(Database &db, const Scope &scope, const QString &session)
{
    return m_contexts.get(db, scope, session).factIds(maxFactsJudged);
}

Result<> Recaller::setSystemPrompt(const Scope &scope, const QString &session, const SystemPrompt &prompt)
{
    return m_store.read([&](Database &db) {
        if (m_contexts.get(db, scope, session).systemPrompt != prompt)
            m_contexts.change(db, scope, session, [&](SessionContext &context) { context.systemPrompt = prompt; });
    });
}

Result<> Recaller::branch(const Scope &scope, const QString &session, const QString &parent)
{
    const auto parents = m_store.read([&](Database &db) { return m_contexts.get(db, scope, parent); });
    if (!parents)
        return parents.error();
    return changeDurably(scope, session, [&](Database &db, SessionContext &own) {
        if (!own.injections.empty() || !own.inherited.empty() || own.compactedThrough != 0)
            return; // the hook came twice
        own.injections = parents->injections;
        for (SessionContext::Injection &injection : own.injections)
            injection.afterMessageId = -1; // before all of the branch's own turns, so that no rewind takes it back
        own.inherited = turnsInContext(ownSessionIds(db, scope, parent), *parents);
        for (ConversationSpan &span : own.inherited)
            span.through = std::min(span.through, lastPassageId(db));
    });
}

Result<> Recaller::compacted(const Scope &scope, const QString &session)
{
    return changeDurably(scope, session, [](Database &db, SessionContext &context) {
        context = {{}, lastPassageId(db), {}, context.systemPrompt};
    });
}

Result<> Recaller::rewind(const Scope &scope, const QString &session, std::optional<qint64> toMessageId)
{
    return changeDurably(scope, session, [&](Database &db, SessionContext &context) {
        const qint64 kept = toMessageId ? *toMessageId : lastMessageOf(db, ownSessionIds(db, scope, session));
        std::erase_if(context.injections, [&](const auto &injection) { return injection.afterMessageId >= kept; });
    });
}

Result<> Recaller::changeDurably(const Scope &scope, const QString &session,
                                 const std::function<void(Database &, SessionContext &)> &edit)
{
    const auto changed = m_store.read([&](Database &db) {
        m_contexts.change(db, scope, session, [&](SessionContext &context) { edit(db, context); });
    });
    return changed ? m_contexts.flush() : changed;
}

} // namespace mos
