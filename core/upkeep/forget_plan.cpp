#include "upkeep/forget_plan.h"

#include "curation/sources.h"
#include "facts/fact_reader.h"
#include "sessions/session_reader.h"
#include "store/scopes.h"
#include "text/comparable.h"
#include "text/content_terms.h"
#include "text/secrets.h"
#include "upkeep/clause_sparing.h"
#include "wiki/page_table.h"

#include <algorithm>

namespace mos {
namespace {

// A sentence with a secret in it was stored masked. The mask alone would match every other secret's place.
QStringList phrasesFor(const QString &text)
{
    constexpr qsizetype minMaskedPhraseLength = 16;
    const QString masked = comparableText(maskSecrets(text));
    QStringList phrases = {comparableText(text), masked.size() >= minMaskedPhraseLength ? masked : QString()};
    phrases.removeAll(QString());
    phrases.removeDuplicates();
    return phrases;
}

std::vector<TextRange> sentencesRepeating(const QString &text, const ContentTerms &statement)
{
    constexpr qsizetype lettersOfStem = 3; // a quick first cut, before the text is analyzed
    if (statement.terms.size() < 2 ||
        !comparableText(text).contains(QString::fromStdString(statement.terms.back()).left(lettersOfStem)))
        return {};
    return sentencesWhere(text, [&](const QString &sentence) { return statement.isWithin(ContentTerms(sentence)); });
}

bool saysAnything(const QString &text)
{
    return std::ranges::any_of(text, [](QChar c) { return c.isLetterOrNumber(); });
}

} // namespace

ForgetPlan ForgetPlan::within(Database &db, const std::optional<std::vector<qint64>> &ids)
{
    ForgetPlan plan;
    plan.everywhere = !ids;
    plan.scopeIds = ids ? *ids : allScopeIds(db);
    plan.scopes = ids ? std::vector<Scope>() : visibleScopes(db, {});
    for (const qint64 id : plan.scopeIds)
        plan.scopes.push_back(scopeWithId(db, id));
    return plan;
}

Result<ForgetPlan> ForgetPlan::make(Database &db, const ForgetRequest &request, const FabricForgetter &fabric)
{
    ForgetPlan plan;
    plan.everywhere = request.everywhere || !request.person.isEmpty();
    plan.scopeIds = plan.everywhere ? allScopeIds(db) : visibleScopeIds(db, request.scope);
    plan.scopes = visibleScopes(db, request.scope);
    for (const qint64 id : plan.everywhere ? plan.scopeIds : std::vector<qint64>())
        plan.scopes.push_back(scopeWithId(db, id));
    plan.phrases = phrasesFor(request.text);
    plan.wholeSession = request.session;
    if (!request.session.isEmpty()) {
        plan.spans.push_back({request.session});
        for (const qint64 id : sessionIdsNamed(db, plan.scopeIds, request.session))
            plan.addSession(db, id);
    } else if (request.messageId != 0) {
        const auto message = findMessage(db, request.messageId);
        const auto session = message ? findSession(db, message->sessionId) : std::nullopt;
        if (!message || !session || std::ranges::count(plan.scopeIds, session->scopeId) == 0)
            return notFound(QObject::tr("There is no message %1 in this scope.").arg(request.messageId));
        plan.targetText = message->text;
        plan.addTurn(db, *message);
    } else if (request.factId != 0) {
        const auto fact = findFact(db, plan.scopeIds, request.factId);
        if (!fact)
            return notFound(QObject::tr("There is no fact %1 in this scope.").arg(request.factId));
        plan.targetText = fact->content;
        plan.addFact(db, *fact);
    } else if (!request.entry.isEmpty()) {
        if (const auto added = plan.addEntry(db, request.entry); !added)
            return added.error();
    } else if (request.pageId != 0) {
        plan.wholePage = plan.reachesWiki() ? findPage(db, request.pageId) : std::nullopt;
        if (!plan.wholePage)
            return notFound(QObject::tr("There is no page %1 in this scope.").arg(request.pageId));
        plan.pages = {*plan.wholePage};
    } else if (!comparableText(request.person).isEmpty()) {
        const auto person = Person::find(db, request.person.simplified());
        if (!person)
            return person.error();
        plan.addPerson(db, *person);
    } else if (plan.phrases.isEmpty()) {
        return invalidInput(QObject::tr("The text to forget is empty."));
    } else {
        plan.mark = Mark::Text;
        plan.addMentions(db, testForPhrases(plan.phrases, false));
    }
    plan.complete(db, fabric);
    return plan;
}

void ForgetPlan::complete(Database &db, const FabricForgetter &fabric)
{
    learned = Learned::from(db, erasure());
    factIds = learned.factIds;
    for (const Fact &fact : findFacts(db, {factIds.begin(), factIds.end()}))
        citations << citationOfFact(fact);
    entries = fabric.find(db, erasure(), learned);
    findPages(db);
    if (!reachesWiki())
        return;
    findLostWords(db);
    for (const qint64 id : pageIdsWithCopies(db, forWiki())) {
        if (std::ranges::count(pages, id, &PageHead::id) == 0)
            curatedPages.push_back(findPage(db, id).value_or(PageHead()));
    }
}

// The wiki's model reads a session's notes and facts, and not its messages.
void ForgetPlan::findLostWords(Database &db)
{
    std::map<qint64, QString> lost; // by session
    const auto lose = [&](qint64 messageId, const QString &text) {
        lost[findMessage(db, messageId).value_or(Message()).sessionId] += text + '\n';
    };
    std::map<qint64, QString> bodies; // of the notes that change, by their ids
    for (const Note &note : learned.notes)
        lose(note.messageId, note.summary + '\n' + note.body);
    for (const auto &[before, after] : learned.trimmedNotes) {
        lose(before.messageId, before.body);
        bodies[before.id] = after.body;
    }
    for (const Fact &fact : findFacts(db, {factIds.begin(), factIds.end()})) {
        for (const FactSource &source : sourcesOf(db, fact.id))
            lose(source.messageId, fact.content);
    }
    for (const auto &[id, part] : parts)
        lost.try_emplace(id);
    for (const auto &[sessionId, text] : lost) {
        const QString name = findSession(db, sessionId).value_or(Session()).header.name;
        QString kept;
        for (const Note &note : notesOfSession(db, sessionId)) {
            if (std::ranges::count(learned.notes, note.id, &Note::id) == 0)
                kept += note.summary + '\n' + (bodies.contains(note.id) ? bodies[note.id] : note.body) + '\n';
        }
        for (const Fact &fact : findFacts(db, factIdsFromSession(db, scopeIds, name)))
            kept += factIds.contains(fact.id) ? QString() : fact.content + '\n';
        if (!name.isEmpty())
            lostBySession[name.simplified()] = LostWords(text, kept);
    }
}

qint64 ForgetPlan::size() const
{
    return std::ssize(messageIds) + std::ssize(cuts) + std::ssize(factIds) + std::ssize(entries.entries) +
           std::ssize(entries.trimmed) + std::ssize(pages) + std::ssize(curatedPages);
}

ForgetPlan::Part &ForgetPlan::partFor(Database &db, qint64 sessionId)
{
    Part &part = parts[sessionId];
    if (part.session.id == 0)
        part.session = findSession(db, sessionId).value_or(Session());
    return part;
}

void ForgetPlan::note(Database &db, const Message &message, const QString &lostText)
{
    const Part &part = partFor(db, message.sessionId);
    latestTime = std::max(latestTime, message.time);
    if (message.role == Role::User)
        prompts.emplace(part.session.header.name, message.matchKey);
    std::erase_if(sample, [&](const Message &each) { return each.id == message.id; });
    if (sample.size() < sampleSize)
        sample.emplace_back(message).text = lostText;
}

void ForgetPlan::add(Database &db, const std::vector<qint64> &ids)
{
    for (const qint64 id : ids) {
        if (!messageIds.insert(id).second)
            continue;
        const Message message = findMessage(db, id).value_or(Message());
        cuts.erase(id);
        partFor(db, message.sessionId).messageIds.push_back(id);
        note(db, message, message.text);
    }
}

void ForgetPlan::addCut(Database &db, MessageCut cut)
{
    const qint64 id = cut.message.id;
    if (cut.sentences.empty() || messageIds.contains(id))
        return;
    if (const auto earlier = cuts.find(id); earlier != cuts.end()) {
        // A clause stays only if neither cut takes it.
        const auto keepUntaken = [](std::vector<TextRange> &spared, const std::vector<TextRange> &taken) {
            std::erase_if(spared, [&](TextRange clause) {
                return std::ranges::any_of(taken, [&](TextRange range) { return range.contains(clause); });
            });
        };
        const std::vector<TextRange> takenNow = cut.ranges();
        keepUntaken(cut.spared, earlier->second.ranges());
        keepUntaken(earlier->second.spared, takenNow);
        std::set<TextRange> sentences(cut.sentences.begin(), cut.sentences.end());
        sentences.insert(earlier->second.sentences.begin(), earlier->second.sentences.end());
        cut.sentences = {sentences.begin(), sentences.end()};
        std::ranges::copy(earlier->second.spared, std::back_inserter(cut.spared));
    }
    if (!saysAnything(cut.keptText()))
        return add(db, {id});
    note(db, cut.message, cut.lostText());
    cuts[id] = std::move(cut);
}

bool ForgetPlan::isQuotedBy(const Trace &trace) const
{
    const bool inScope = everywhere || std::ranges::count(scopes, trace.scope) > 0;
    const auto isErased = [&](const Candidate &candidate) {
        if (candidate.source == Source::Wiki)
            return (wholePage && wholePage->id == candidate.recordId) ||
                   (reachesWiki() && (contains(candidate.text) || contains(candidate.label) ||
                                      std::ranges::count(pages, candidate.recordId, &PageHead::id) > 0 ||
                                      std::ranges::count(curatedPages, candidate.recordId, &PageHead::id) > 0));
        if (candidate.source == Source::Fabric) // it may have said so before it was edited
            return entries.ids.contains(candidate.recordId) || (inScope && contains(candidate.text));
        return candidate.source == Source::Facts
                   ? factIds.contains(candidate.recordId)
                   : messageIds.contains(candidate.recordId) || cuts.contains(candidate.recordId);
    };
    if (std::ranges::any_of(trace.candidates, isErased) || (person && person->users.contains(trace.scope.user)))
        return true;

    return inScope && ((!wholeSession.isEmpty() && trace.session == wholeSession) ||
                       prompts.contains({trace.session, trace.promptKey}) || contains(trace.prompt) ||
                       contains(trace.project) || std::ranges::any_of(trace.candidates, [&](const Candidate &each) {
                           return contains(each.label.section(", in ", 1));
                       }));
}

ErasureScope ForgetPlan::erasure() const
{
    ErasureScope all{
        scopeIds, messageIds, factIds, spans, holds, scopes, entryRef, noteIds, person ? person->users : QStringList(),
        cuts};
    for (const QString &phrase : person ? QStringList() : phrases)
        all.slugs << slugOf(phrase, phrase.size());
    all.slugs.removeIf([](const QString &slug) { return !slug.contains('-'); }); // a single word is found as it is
    return all;
}

bool ForgetPlan::reachesWiki() const
{
    return std::ranges::count(scopes, sharedScope) > 0;
}

ForgottenForWiki ForgetPlan::forWiki() const
{
    ForgottenForWiki all{lostBySession,
                         factIds,
                         citations,
                         wholePage ? wholePage->file : QString(),
                         wholePage ? wholePage->id : 0,
                         [this](const QString &session, double time) {
                             return std::ranges::any_of(spans, [&](const SessionSpan &span) {
                                 return span.session.simplified() == session && span.holds(time);
                             });
                         }};
    for (const auto &[id, part] : parts) {
        if (part.isWhole)
            all.wholeSessions << part.session.header.name.simplified();
    }
    return all;
}

void ForgetPlan::findPages(Database &db)
{
    if (!holds || !reachesWiki())
        return;
    pages.clear();
    for (const qint64 id : pageIdsWhere(db, holds))
        pages.push_back(findPage(db, id).value_or(PageHead()));
}

Result<> ForgetPlan::addEntry(Database &db, const QString &name)
{
    std::vector<FabricEntry> named = entriesNamed(db, scopeIds, name);
    if (const auto numbered = findEntry(db, name.toLongLong());
        named.empty() && numbered && std::ranges::count(scopeIds, numbered->scopeId) > 0)
        named = {*numbered};
    if (named.empty())
        return notFound(QObject::tr("There is no entry %1 in this scope.").arg(name));
    entryRef = named.front().ref();
    if (entryRef != named.back().ref())
        return invalidInput(
            QObject::tr("Both %1 and %2 have that id. Name one of them.").arg(entryRef, named.back().ref()));
    noteIds = noteIdsBehind(db, entryRef);
    return {};
}

void ForgetPlan::addTurn(Database &db, const Message &message)
{
    const std::vector<qint64> ids = turnOf(db, message);
    add(db, ids);
    partFor(db, message.sessionId).turnOpeners.push_back(ids.front());
    const auto [from, until] = timeOfTurn(db, message);
    spans.push_back({partFor(db, message.sessionId).session.header.name, from, until});
    // Hermes makes a session's title from its first turn.
    partFor(db, message.sessionId).losesTitle |= messageIds.contains(allMessageIds(db, message.sessionId).front());
}

void ForgetPlan::addSession(Database &db, qint64 id)
{
    add(db, allMessageIds(db, id));
    partFor(db, id).isWhole = true;
}

void ForgetPlan::addMentions(Database &db, TextTest test)
{
    holds = std::move(test);
    const std::vector<qint64> mentioning = factIdsMentioning(db, scopeIds, holds);
    const std::set<qint64> pending(mentioning.begin(), mentioning.end());
    for (const qint64 id : messageIdsWhere(db, scopeIds, holds)) {
        MessageCut cut{findMessage(db, id).value_or(Message())};
        cut.sentences = sentencesHolding(cut.message.text, holds);
        spareOtherClauses(db, cut, pending, holds);
        if (!cut.spared.empty() && holds(cut.keptText()))
            cut.spared.clear();
        addCut(db, std::move(cut));
    }
    for (const qint64 id : sessionIdsWhereTitle(db, scopeIds, holds))
        partFor(db, id).losesTitle = true;
}

void ForgetPlan::addPerson(Database &db, const Person &found)
{
    person = found;
    phrases = found.names + found.shortNames.theirs;
    factIds.insert(found.factIds.begin(), found.factIds.end());
    for (const qint64 id : found.sessionIds)
        addSession(db, id);
    for (const qint64 id : found.spokenIds) {
        if (const auto message = messageIds.contains(id) ? std::nullopt : findMessage(db, id))
            addTurn(db, *message);
    }
    if (!phrases.isEmpty())
        addMentions(db, testForPhrases(phrases, true));
}

void ForgetPlan::addFact(Database &db, const Fact &fact)
{
    std::vector<Fact> twins = factsWithContent(db, fact.scopeId, fact.content);
    twins.push_back(keeperOf(db, fact));
    for (size_t next = 0; next < twins.size(); ++next) {
        const Fact twin = twins[next];
        if (twin.mayBeBy(fact.author) && twin.project == fact.project && factIds.insert(twin.id).second)
            std::ranges::move(findFacts(db, mergedIds(db, twin.id)), std::back_inserter(twins));
    }
    for (const Fact &twin : findFacts(db, {factIds.begin(), factIds.end()})) {
        for (const FactSource &source : sourcesOf(db, twin.id))
            addSource(db, twin, source);
    }
    const ContentTerms said(fact.content);
    for (const qint64 id :
         messageIdsWhere(db, scopeIds, [&](const QString &text) { return !sentencesRepeating(text, said).empty(); })) {
        if (const auto message = findMessage(db, id); message && message->role != Role::User)
            addCut(db, {*message, sentencesRepeating(message->text, said)});
    }
}

void ForgetPlan::addSource(Database &db, const Fact &fact, const FactSource &source)
{
    constexpr double minShare = 0.5;
    const auto message = findMessage(db, source.messageId);
    if (!message)
        return;
    const ContentTerms said(earlierContents(db, fact.id).join(' ') + ' ' + fact.content);
    const auto saysIt = [&](const QString &words) { return ContentTerms(words).shareIn(said) >= minShare; };
    const qsizetype begin = source.quote.isEmpty() ? -1 : message->text.indexOf(source.quote);
    std::vector<TextRange> quoted = sentencesOf(message->text);
    std::erase_if(quoted,
                  [&](TextRange each) { return begin < 0 || !each.overlaps({begin, begin + source.quote.size()}); });
    // A model may quote more than the fact needs, and the user may say it twice.
    MessageCut cut{*message, sentencesWhere(message->text, [&](const QString &sentence) {
                       const ContentTerms words(sentence);
                       return ContentTerms(fact.content).isWithin(words) ||
                              (words.countIn(said) > 0 &&
                               (begin < 0 ? saysIt(sentence) : source.quote.contains(sentence)));
                   })};
    if (cut.sentences.empty() || quoted.size() == 1)
        std::ranges::copy_if(quoted, std::back_inserter(cut.sentences),
                             [&](TextRange each) { return std::ranges::count(cut.sentences, each) == 0; });
    std::ranges::sort(cut.sentences);
    spareOtherClauses(db, cut, factIds, saysIt);
    if (message->role == Role::User && (cut.sentences.empty() || !saysAnything(cut.keptText())))
        return addTurn(db, *message);

    const LostWords lost(cut.lostText(), cut.keptText());
    addCut(db, std::move(cut));
    for (const qint64 id : turnOf(db, *message)) {
        if (const auto other = findMessage(db, id); other && other->position > message->position)
            addCut(db, {*other, lost.sentencesIn(other->text)});
    }
    Part &part = partFor(db, message->sessionId);
    part.losesTitle |= lost.areIn(part.session.header.title);
}

} // namespace mos
