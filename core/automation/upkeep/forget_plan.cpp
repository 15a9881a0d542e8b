#include "automation/upkeep/forget_plan.h"

#include "automation/curation/sources.h"
#include "layers/facts/clause_sparing.h"
#include "layers/facts/records/fact_reader.h"
#include "layers/sessions/records/session_reader.h"
#include "layers/wiki/records/page_table.h"
#include "store/scopes.h"
#include "text/comparable.h"
#include "text/secrets.h"

#include <algorithm>
#include <ranges>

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
        plan.wholePageText = pageText(db, request.pageId);
    } else if (!comparableText(request.person).isEmpty()) {
        const auto person = Person::find(db, request.person.simplified());
        if (!person)
            return person.error();
        plan.addPerson(db, *person);
    } else if (plan.phrases.isEmpty()) {
        if (request.recordId == 0)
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
           std::ssize(entries.trimmed) + std::ssize(pages) + std::ssize(curatedPages) + std::ssize(records);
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
    if (cut.leavesNothing())
        return add(db, {id});
    note(db, cut.message, cut.lostText());
    cuts[id] = std::move(cut);
}

Result<> ForgetPlan::addRecords(Database &db, const LayerRegistry &layers, const ForgetRequest &request)
{
    Tombstones unswept(db, Tombstones::View::Unswept);
    for (const auto &layer : layers.all()) {
        for (TextRecord &record : layer->records(db)) {
            const bool isNamed = request.source == layer->source() && request.recordId == record.id;
            if (std::ranges::count(scopeIds, record.scopeId) > 0 &&
                (isNamed || contains(record.text) ||
                 (person && person->users.contains(scopeWithId(db, record.scopeId).user)) ||
                 layer->wasForgotten(db, unswept, record)))
                records.emplace_back(layer->source(), std::move(record));
        }
    }
    if (request.recordId != 0 && records.empty())
        return notFound(QObject::tr("There is no record %1 of %2 in this scope.")
                            .arg(request.recordId)
                            .arg(sourceName(request.source)));
    return {};
}

ForgetPlan::RecordIds ForgetPlan::erasedRecords() const
{
    RecordIds erased;
    const auto addAll = [&](Source source, auto &&ids) {
        for (const qint64 id : ids)
            erased.emplace(source, id);
    };
    addAll(sessionSource, messageIds);
    addAll(sessionSource, std::views::keys(cuts));
    addAll(factSource, factIds);
    addAll(fabricSource, entries.ids);
    for (const auto *list : {&pages, &curatedPages})
        addAll(wikiSource, *list | std::views::transform(&PageHead::id));
    if (wholePage)
        erased.emplace(wikiSource, wholePage->id);
    for (const auto &[source, record] : records)
        erased.emplace(source, record.id);
    return erased;
}

bool ForgetPlan::isQuotedBy(const Trace &trace, const RecordIds &erased) const
{
    const bool inScope = everywhere || std::ranges::count(scopes, trace.scope) > 0;
    const auto isErased = [&](const Candidate &candidate) {
        // A file may have said so before it was edited.
        const RecallPolicy &policy = policyOf(candidate.source);
        return erased.contains({candidate.source, candidate.recordId}) ||
               (policy.isFile && (policy.isReference ? reachesWiki() : inScope) &&
                (contains(candidate.text) || contains(candidate.label)));
    };
    if (std::ranges::any_of(trace.candidates, isErased) || (person && person->users.contains(trace.scope.user)))
        return true;

    return inScope && ((!wholeSession.isEmpty() && trace.session == wholeSession) ||
                       prompts.contains({trace.session, trace.promptKey}) || contains(trace.prompt) ||
                       contains(trace.project) || std::ranges::any_of(trace.candidates, [&](const Candidate &each) {
                           return contains(each.label.section(", in ", 1));
                       }));
}

bool ForgetPlan::takes(const Lesson &lesson, const RecordIds &erased) const
{
    // A record that only loses other words keeps its lessons.
    const auto cut = cuts.find(messageIdOf(lesson.item.source, lesson.item.recordId));
    const bool staysInPart = cut != cuts.end()
                                 ? cut->second.keptText().contains(lesson.item.text)
                                 : lesson.item.source == wikiSource && holds &&
                                       std::ranges::count(curatedPages, lesson.item.recordId, &PageHead::id) == 0;
    // A vague prompt has its subject from the turns before it.
    const bool borrows =
        !lesson.prompt.contains(lesson.subject.text) &&
        std::ranges::any_of(parts, [&](const auto &part) { return part.second.session.header.name == lesson.session; });
    const bool isInScope = everywhere || std::ranges::count(scopes, lesson.scope) > 0;
    return borrows || (isInScope && contains(lesson.item.text)) ||
           isQuotedBy(lesson.asTrace(), staysInPart ? RecordIds() : erased);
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
                         wholePageText,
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
    phrases = found.names;
    factIds.insert(found.factIds.begin(), found.factIds.end());
    for (const qint64 id : found.sessionIds)
        addSession(db, id);
    for (const qint64 id : found.spokenIds) {
        if (const auto message = messageIds.contains(id) ? std::nullopt : findMessage(db, id))
            addTurn(db, *message);
    }
    if (!phrases.isEmpty())
        addMentions(db, testForPhrases(phrases, true));
    for (const auto &[id, names] : found.shortNames.theirs) {
        const Message message = findMessage(db, id).value_or(Message());
        const TextTest namesThem = testForPhrases(names, true);
        addCut(db, {message, sentencesHolding(message.text, namesThem)});
        Part &part = partFor(db, message.sessionId);
        part.losesTitle |= namesThem(part.session.header.title);
    }
}

} // namespace mos
