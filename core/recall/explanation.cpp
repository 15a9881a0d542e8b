#include "recall/explanation.h"

#include "facts/fact_reader.h"
#include "recall/gate.h"
#include "sessions/session_reader.h"
#include "store/scopes.h"

#include <QLocale>

namespace mos {
namespace {

using Step = Explanation::Step;

constexpr size_t depth = 1000;

QString number(double value)
{
    return QLocale().toString(value, 'f', 2);
}

QString gateDetail(const QString &basis, double evidence)
{
    return QObject::tr("It %1. That gives evidence of %2, and the gate asks for %3, or a little more in a prompt of "
                       "several sentences.")
        .arg(basis, number(evidence), number(Gate::threshold));
}

Explanation fromCandidate(const Candidate &candidate)
{
    const QString headline = describe(candidate.verdict);
    const QString scored = QObject::tr("It %1, and scored %2.").arg(candidate.basis, number(candidate.score));
    switch (candidate.verdict) {
    case Verdict::Injected:
        return {Step::None, QObject::tr("It did go in"), scored};
    case Verdict::BelowGate:
        return {Step::Gate, headline, gateDetail(candidate.basis, candidate.evidence)};
    case Verdict::Weak:
        return {Step::Gate, headline,
                scored + ' ' +
                    (candidate.source == Source::Wiki
                         ? QObject::tr("A page under 60% of the best page's score stays out.")
                         : QObject::tr("Anything under a quarter of the best score stays out."))};
    case Verdict::Distrusted:
        return {Step::Kind, headline,
                QObject::tr("A fact with a trust of %1 or less stays out, and so do turns that only say the same.")
                    .arg(number(Fact::trustFloor))};
    case Verdict::Outdated:
        return {Step::Kind, headline,
                QObject::tr("It is superseded, or a later fact has taken the place of what it says.")};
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
    if (auto wall = behindWall(db, trace, scopeIdOf(passages.front().shelf)))
        return wall;
    if (reachOf(passages.front().shelf) == Reach::SearchOnly)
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
        return Explanation{Step::Kind, QObject::tr("Undone"), QObject::tr("Its turn was undone in Hermes.")};
    if (session.automated || speakerOf(message.role) == Speaker::Tool) {
        return Explanation{
            Step::Kind, QObject::tr("Never injected"),
            QObject::tr("Tool calls, their output, and cron and subagent sessions can only be searched for.")};
    }
    if (passages.empty()) {
        return Explanation{Step::Kind, QObject::tr("A repeat"),
                           QObject::tr("An earlier message has the same long text, and stands for both.")};
    }
    if (passages.front().id > trace.lastPassageId)
        return notThereYet();
    if (session.header.name == trace.session) {
        return Explanation{Step::Selection, describe(Verdict::OwnSession),
                           QObject::tr("A session's own turns stay out until it is compacted.")};
    }
    return std::nullopt;
}

Explanation bySearching(Database &db, Finder &finder, const Trace &trace, const std::vector<Passage> &passages)
{
    Searcher &searcher = finder.searcher();
    Prompt prompt = parsePrompt(trace.prompt, searcher, trace.time, finder.mostSentences());
    finder.addMeaning(prompt.queries);
    if (prompt.queries.empty()) {
        return {Step::Prompt, QObject::tr("No search was made"),
                QObject::tr("The prompt is small talk, or has no word that says what it is about.")};
    }
    std::optional<std::pair<size_t, Evidence>> best; // its place, and what the gate makes of it
    QStringList searched;
    bool sharesWord = false;
    for (const Query &query : prompt.queries) {
        LexicalQuery lexical = query.lexical;
        lexical.limit = depth;
        const LexicalResult result = searcher.search(lexical);
        for (const Passage &passage : passages) {
            const Reading reading(passage.text);
            for (const Query::Word &word : query.words)
                sharesWord = sharesWord || std::ranges::count(reading.tokens, word.term, &Token::term) > 0;
            const auto hit = std::ranges::find(result.hits, passage.id, &LexicalHit::passageId);
            const auto place = static_cast<size_t>(hit - result.hits.begin()) + 1;
            if (hit != result.hits.end() && (hit->matched != 0 || hit->boost > 0) && (!best || place < best->first))
                best = {place, Gates(query, result.statistics).weigh(db, *hit, reading, passage.speaker)};
        }
        for (const Query::Word &word : query.words)
            searched << word.shown;
    }
    searched.removeDuplicates();
    if (!sharesWord && (!best || best->second.basis.isEmpty())) {
        return {Step::Search,
                prompt.queries.front().meaning ? QObject::tr("No word in common, and not close in meaning")
                                               : QObject::tr("No word in common"),
                QObject::tr("The search was for: %1.").arg(searched.mid(0, 30).join(", "))};
    }
    if (!best || best->second.basis.isEmpty()) {
        return {Step::Search, QObject::tr("Outranked"),
                QObject::tr("It shares a word with the prompt, but other items, or later copies of it, match better.")};
    }
    const QString ranked = QObject::tr("It ranks number %1 today.").arg(best->first);
    if (best->second.strength < Gate::threshold)
        return {Step::Gate, describe(Verdict::BelowGate),
                gateDetail(best->second.basis, best->second.strength) + ' ' + ranked};
    return {Step::Search, QObject::tr("Outranked"),
            QObject::tr("It %1, but better matches came first.").arg(best->second.basis) + ' ' + ranked};
}

} // namespace

Result<Explanation> explain(Database &db, const Indexes &indexes, const Trace &trace, Source source, qint64 recordId)
{
    // The candidates are in order, so of a long message this is the part that got furthest.
    for (const Candidate &candidate : trace.candidates) {
        if (candidate.source == source && candidate.recordId == recordId)
            return fromCandidate(candidate);
    }
    const auto message = source == Source::Sessions ? findMessage(db, recordId) : std::nullopt;
    const auto session = message ? findSession(db, message->sessionId) : std::nullopt;
    const auto fact = source == Source::Facts ? findFact(db, recordId) : std::nullopt;

    const std::vector<Passage> passages = passagesOf(db, source, recordId);
    std::optional<Explanation> reason;
    if (fact)
        reason = beforeSearch(db, trace, *fact, passages);
    else if ((source == Source::Fabric || source == Source::Wiki) && !passages.empty())
        reason = beforeSearch(db, trace, passages);
    else if (message && session)
        reason = beforeSearch(db, trace, *message, *session, passages);
    else
        return notFound(QObject::tr("That item is no longer stored."));
    if (reason)
        return *reason;
    Finder finder(db, indexes, visibleScopeIds(db, trace.scope));
    return bySearching(db, finder, trace, passages);
}

} // namespace mos
