#include "layers/sessions/browse_service.h"

#include "base/files.h"
#include "layers/sessions/session_markdown.h"
#include "memory/projects.h"
#include "recall/recaller.h"
#include "recall/trace_log.h"
#include "search/passage_index.h"
#include "store/scopes.h"
#include "store/store.h"
#include "text/unicode.h"

#include <algorithm>

namespace mos {
namespace {

constexpr qsizetype maxOpeningLength = 200;
constexpr qsizetype minIdPartLength = 6;
constexpr int maxNamedSessions = 200; // the latest; an older one is found by its hits

// Those that are named by the words, or by a part of their id.
std::vector<Session> namedSessions(Database &db, const SessionFilter &filter, const TypedWords &words,
                                   const QString &idPart)
{
    constexpr qsizetype lettersOfStem = 3; // the end of a stem may not be in the word: "happi"
    const bool mayBeId = idPart.size() >= minIdPartLength && !idPart.contains(' ');
    std::vector<qint64> ids = mayBeId ? sessionIdsWithNamePart(db, idPart) : std::vector<qint64>();
    if (!words.isEmpty()) {
        const TypedWords::Word &first = words.words().front();
        const QString letters = QString::fromStdString(first.prefix.empty() ? first.terms.front() : first.prefix);
        std::ranges::copy(
            sessionIdsWithTitleLike(db, letters.left(std::max(lettersOfStem, letters.size() - lettersOfStem))),
            std::back_inserter(ids));
    }
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    const SessionPicker picker{std::move(ids), [&](const Session &session) {
                                   return (mayBeId && session.header.name.contains(idPart)) ||
                                          words.allStandIn(session.header.title);
                               }};
    return sessionsAfter(db, filter, {}, maxNamedSessions, &picker);
}

std::vector<SessionEntry> bestSessions(Database &db, const SessionFilter &filter, const QString &typed,
                                       const ConversationMatches &matches, SessionKey after, int limit)
{
    constexpr double rankOfName = 1e6;
    std::unordered_map<qint64, double> ranks;
    for (const auto &[conversation, match] : matches) {
        if (const auto id = conversationIdIn(sessionSource, conversation))
            ranks[*id] = match.count;
    }
    for (const Session &session : namedSessions(db, filter, TypedWords(typed), typed.trimmed()))
        ranks[session.id] += rankOfName;
    std::vector<SessionKey> order;
    for (const auto &[id, rank] : ranks) {
        if (SessionKey{rank, id} < after)
            order.push_back({rank, id});
    }
    std::ranges::sort(order, std::greater());
    std::vector<SessionEntry> entries;
    // In parts, since the filter may pass few.
    for (auto next = order.begin(); next != order.end() && std::ssize(entries) < limit;) {
        SessionPicker part{{}, [](const Session &) { return true; }};
        for (; next != order.end() && std::ssize(part.candidates) < limit; ++next)
            part.candidates.push_back(next->id);
        std::ranges::sort(part.candidates);
        for (const Session &session : sessionsAfter(db, filter, {}, limit, &part))
            entries.push_back({.session = session, .opening = {}, .rank = ranks[session.id]});
    }
    std::ranges::sort(entries, std::greater(), &SessionEntry::key);
    entries.resize(std::min(entries.size(), static_cast<size_t>(limit)));
    return entries;
}

// A trace is made before its turn is stored. Its message is the first with the prompt's text after the one that was
// then the session's last.
QHash<qint64, TurnInjection> injectionsByMessage(const std::vector<Message> &messages, const std::vector<Trace> &traces)
{
    QHash<qint64, TurnInjection> injections;
    for (const Trace &trace : traces) {
        const auto last = std::ranges::find(messages, trace.afterMessageId, &Message::id);
        const auto message = std::find_if(last == messages.end() ? messages.begin() : last + 1, messages.end(),
                                          [&](const Message &each) { return each.matchKey == trace.promptKey; });
        if (message == messages.end())
            continue;
        TurnInjection injection{trace.id, {}};
        std::ranges::copy_if(trace.candidates, std::back_inserter(injection.items), &Candidate::injected);
        injections.insert(message->id, injection);
    }
    return injections;
}

OriginFacets originsOfSessions(Database &db)
{
    OriginFacets facets;
    for (const ClientUse &use : clientUse(db))
        facets.clients << use.client;
    facets.clients.removeAll(QString());
    const Projects projects(db, allScopeIds(db));
    for (const Projects::Name &name : projects.names())
        facets.projects.insert(name.given, name.label);
    return facets;
}

} // namespace

Result<std::vector<SessionEntry>> BrowseService::sessions(const SessionFilter &filter, const QString &typed,
                                                          SessionKey after, int limit)
{
    return m_parts.store.read([&](Database &db) {
        const TypedWords words(typed);
        ConversationMatches matches;
        for (const Visibility visibility : {Visibility::Recallable, Visibility::SearchOnly}) {
            if (!words.isEmpty())
                m_parts.index.searcher(db, partitionsOf(allScopeIds(db), visibility))->matchAll(words, matches);
        }
        std::vector<SessionEntry> entries;
        if (!typed.trimmed().isEmpty())
            entries = bestSessions(db, filter, typed, matches, after, limit);
        else
            std::ranges::transform(sessionsAfter(db, filter, after, limit), std::back_inserter(entries),
                                   [](const Session &session) { return SessionEntry{session, {}}; });
        for (SessionEntry &entry : entries) {
            const qint64 id = entry.session.id;
            const ConversationMatch match = matches[conversationKey(sessionSource, id)];
            entry.opening =
                safeLeft(firstMessage(db, id).value_or(Message()).text, maxOpeningLength).toString().simplified();
            entry.hits = match.count;
            entry.excerpt = findPassage(db, match.firstPassageId).value_or(Passage()).text.simplified();
            entry.projects = projectsOfSession(db, id);
        }
        return entries;
    });
}

Result<SessionFacets> BrowseService::facets()
{
    return m_parts.store.read([](Database &db) {
        return SessionFacets{knownPlatforms(db), knownProfiles(db), knownSenders(db),
                             !sessionsAfter(db, {.automatedToo = true}, {}, 1).empty(), originsOfSessions(db)};
    });
}

Result<OriginFacets> BrowseService::origins()
{
    const auto traced = m_parts.traces.origins();
    if (!traced)
        return traced.error();
    return m_parts.store.read([&](Database &db) {
        OriginFacets facets = originsOfSessions(db);
        const Projects projects(db, allScopeIds(db));
        for (const auto &[client, project] : *traced) {
            if (!client.isEmpty() && !facets.clients.contains(client))
                facets.clients << client;
            if (!project.isEmpty() && !facets.projects.contains(project))
                facets.projects.insert(project, projects.labelOf(project));
        }
        return facets;
    });
}

Result<Conversation> BrowseService::conversation(qint64 sessionId)
{
    auto conversation = m_parts.store.read([&](Database &db) -> Result<Conversation> {
        const auto session = findSession(db, sessionId);
        if (!session)
            return notFound(QObject::tr("That session is no longer stored."));
        return Conversation{*session,
                            isOwnerOrAlias(db, session->header.scope),
                            messagesOf(db, sessionId),
                            {},
                            projectsOfSession(db, sessionId)};
    });
    if (!conversation)
        return conversation;
    const SessionHeader &header = conversation->session.header;
    const auto traces = m_parts.traces.injectionsOf(header.scope, header.name);
    if (!traces)
        return traces.error();
    conversation->injections = injectionsByMessage(conversation->messages, *traces);
    return conversation;
}

Result<qint64> BrowseService::sessionOfMessage(qint64 messageId)
{
    return m_parts.store.read([&](Database &db) -> Result<qint64> {
        const auto message = findMessage(db, messageId);
        if (!message || isRetracted(db, messageId))
            return notFound(message ? QObject::tr("That turn was undone in the agent.")
                                    : QObject::tr("That message is no longer stored."));
        return message->sessionId;
    });
}

Result<qint64> BrowseService::messageAt(const QString &session, double time)
{
    return m_parts.store.read([&](Database &db) -> Result<qint64> {
        const auto id = db.integer("SELECT id FROM messages WHERE session_id IN (SELECT value FROM json_each(?)) AND "
                                   "retracted_at IS NULL ORDER BY abs(time - ?), position",
                                   idList(sessionIdsNamed(db, allScopeIds(db), session)), time);
        return id ? Result(*id) : notFound(QObject::tr("That session is no longer stored."));
    });
}

Result<> BrowseService::exportMarkdown(qint64 sessionId, const QString &path)
{
    const auto stored = conversation(sessionId);
    return stored ? writeFileAtomically(path, sessionAsMarkdown(stored->session, stored->messages).toUtf8())
                  : stored.error();
}

Result<Explanation> BrowseService::whyNot(const Trace &trace, Source source, qint64 recordId)
{
    return m_parts.store.read([&](Database &db) {
        return explain(db, m_parts.indexes, m_parts.recaller.contextOf(db, trace.scope, trace.session), trace, source,
                       recordId);
    });
}

} // namespace mos
