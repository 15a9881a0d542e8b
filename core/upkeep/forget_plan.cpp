#include "upkeep/forget_plan.h"

#include "curation/sources.h"
#include "facts/fact_reader.h"
#include "sessions/session_reader.h"
#include "store/scopes.h"
#include "text/comparable.h"
#include "text/secrets.h"
#include "text/splitting.h"
#include "text/substance.h"
#include "upkeep/learned.h"
#include "wiki/page_table.h"

#include <algorithm>

namespace mos {
namespace {

// A sentence with a secret in it was stored masked. The mask alone would match every other secret's place.
QStringList phrasesFor(const QString &text)
{
    constexpr qsizetype shortestMaskedPhrase = 16;
    const QString masked = comparableText(maskSecrets(text));
    QStringList phrases = {comparableText(text), masked.size() >= shortestMaskedPhrase ? masked : QString()};
    phrases.removeAll(QString());
    phrases.removeDuplicates();
    return phrases;
}

bool repeats(const QString &text, const Substance &statement)
{
    constexpr qsizetype lettersOfStem = 3; // a quick first cut, before the text is analyzed
    if (statement.terms.size() < 2 ||
        !comparableText(text).contains(QString::fromStdString(statement.terms.back()).left(lettersOfStem)))
        return false;
    return std::ranges::any_of(splitSentences(text, text.size()),
                               [&](QStringView sentence) { return statement.isWithin(Substance(sentence)); });
}

} // namespace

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
        plan.addTurn(db, *message);
    } else if (request.factId != 0) {
        const auto fact = findFact(db, plan.scopeIds, request.factId);
        if (!fact)
            return notFound(QObject::tr("There is no fact %1 in this scope.").arg(request.factId));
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
        plan.addMentions(db);
    }
    plan.factIds = Learned::from(db, plan.matter()).factIds;
    for (const Fact &fact : findFacts(db, {plan.factIds.begin(), plan.factIds.end()}))
        plan.citations << citationOfFact(fact);
    plan.entries = fabric.find(db, plan.matter());
    plan.findPages(db);
    return plan;
}

ForgetPlan::Part &ForgetPlan::partFor(Database &db, qint64 sessionId)
{
    Part &part = parts[sessionId];
    if (part.session.id == 0)
        part.session = findSession(db, sessionId).value_or(Session());
    return part;
}

void ForgetPlan::add(Database &db, const std::vector<qint64> &ids)
{
    for (const qint64 id : ids) {
        const Message message = findMessage(db, id).value_or(Message());
        Part &part = partFor(db, message.sessionId);
        part.messageIds.push_back(id);
        messageIds.insert(id);
        if (message.role == Role::User)
            prompts.emplace(part.session.header.name, message.matchKey);
        if (sample.size() < sampleSize)
            sample.push_back(message);
    }
}

bool ForgetPlan::contains(const QString &text) const
{
    const QString comparable = phrases.isEmpty() ? QString() : comparableText(text);
    return std::ranges::any_of(phrases, [&](const QString &phrase) {
        qsizetype at = comparable.indexOf(phrase);
        while (person && at >= 0 && !standsAlone(comparable, at, phrase.size()))
            at = comparable.indexOf(phrase, at + 1);
        return at >= 0;
    });
}

bool ForgetPlan::isQuotedBy(const Trace &trace) const
{
    const bool inScope = everywhere || std::ranges::count(scopes, trace.scope) > 0;
    const auto isErased = [&](const Candidate &candidate) {
        if (candidate.source == Source::Wiki)
            return (wholePage && wholePage->id == candidate.recordId) ||
                   (reachesWiki() &&
                    (contains(candidate.text) || contains(candidate.label) ||
                     (!phrases.isEmpty() && std::ranges::count(pages, candidate.recordId, &PageHead::id) > 0)));
        if (candidate.source == Source::Fabric) // it may have said so before it was edited
            return entries.ids.contains(candidate.recordId) || (inScope && contains(candidate.text));
        return (candidate.source == Source::Facts ? factIds : messageIds).contains(candidate.recordId);
    };
    if (std::ranges::any_of(trace.candidates, isErased) || (person && person->users.contains(trace.scope.user)))
        return true;

    return inScope && (trace.session == wholeSession || prompts.contains({trace.session, trace.promptKey}) ||
                       contains(trace.prompt) || contains(trace.project) ||
                       std::ranges::any_of(trace.candidates, [&](const Candidate &each) {
                           return contains(each.label.section(", in ", 1));
                       }));
}

ForgottenMatter ForgetPlan::matter() const
{
    ForgottenMatter all{
        scopeIds, messageIds, factIds, spans, {}, scopes, entryRef, noteIds, person ? person->users : QStringList()};
    if (!phrases.isEmpty())
        all.holdsText = [this](const QString &text) { return contains(text); };
    return all;
}

bool ForgetPlan::reachesWiki() const
{
    return std::ranges::count(scopes, sharedScope) > 0;
}

ForgottenForWiki ForgetPlan::forWiki() const
{
    ForgottenForWiki all{{},
                         factIds,
                         citations,
                         wholePage ? wholePage->file : QString(),
                         wholePage ? wholePage->id : 0,
                         [this](const QString &session, double time) {
                             return std::ranges::any_of(spans, [&](const SessionSpan &span) {
                                 return span.session.simplified() == session && span.holds(time);
                             });
                         }};
    for (const auto &[id, part] : parts)
        all.sessions << part.session.header.name.simplified();
    return all;
}

void ForgetPlan::findPages(Database &db)
{
    if (phrases.isEmpty() || !reachesWiki())
        return;
    pages.clear();
    for (const qint64 id : pageIdsWhere(db, [this](const QString &text) { return contains(text); }))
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
    std::vector<qint64> ids = turnOf(db, message);
    std::erase_if(ids, [&](qint64 id) { return messageIds.contains(id); });
    mark = Mark::Turn;
    add(db, ids);
    const auto [from, until] = timeOfTurn(db, message);
    spans.push_back({partFor(db, message.sessionId).session.header.name, from, until});
    // Hermes makes a session's title from its first turn.
    partFor(db, message.sessionId).losesTitle = messageIds.contains(allMessageIds(db, message.sessionId).front());
}

void ForgetPlan::addSession(Database &db, qint64 id)
{
    add(db, allMessageIds(db, id));
    partFor(db, id).isWhole = true;
}

void ForgetPlan::addMentions(Database &db)
{
    const auto matches = [&](const QString &text) { return contains(text); };
    std::vector<qint64> ids = messageIdsWhere(db, scopeIds, matches);
    std::erase_if(ids, [&](qint64 id) { return messageIds.contains(id); });
    add(db, ids);
    for (const qint64 id : sessionIdsWhereTitle(db, scopeIds, matches))
        partFor(db, id).losesTitle = true;
}

void ForgetPlan::addPerson(Database &db, const Person &found)
{
    person = found;
    phrases = found.names;
    factIds = found.factIds;
    for (const qint64 id : found.sessionIds)
        addSession(db, id);
    for (const qint64 id : found.spokenIds) {
        if (const auto message = messageIds.contains(id) ? std::nullopt : findMessage(db, id))
            addTurn(db, *message);
    }
    if (!phrases.isEmpty())
        addMentions(db);
    mark = Mark::Message;
}

void ForgetPlan::addFact(Database &db, const Fact &fact)
{
    std::vector<Fact> twins = factsWithContent(db, fact.scopeId, fact.content);
    twins.push_back(keeperOf(db, fact));
    for (size_t next = 0; next < twins.size(); ++next) {
        const Fact twin = twins[next];
        if (!twin.mayBeBy(fact.author) || twin.project != fact.project || factIds.contains(twin.id))
            continue;
        std::ranges::move(findFacts(db, mergedIds(db, twin.id)), std::back_inserter(twins));
        factIds.insert(twin.id);
        for (const FactSource &source : sourcesOf(db, twin.id)) {
            if (const auto message = findMessage(db, source.messageId))
                addTurn(db, *message);
        }
    }
    std::vector<qint64> echoes = messageIdsWhere(
        db, scopeIds, [&, said = Substance(fact.content)](const QString &text) { return repeats(text, said); });
    std::erase_if(echoes, [&](qint64 id) {
        return messageIds.contains(id) || findMessage(db, id).value_or(Message()).role == Role::User;
    });
    add(db, echoes);
}

} // namespace mos
