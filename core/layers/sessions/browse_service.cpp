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

SessionPicker pickerFor(Database &db, const TypedWords &words, const QString &idPart,
                        const ConversationMatches &matches)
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
    for (const auto &[conversation, match] : matches) {
        if (const auto id = conversationIdIn(sessionSource, conversation))
            ids.push_back(*id);
    }
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return {std::move(ids), [&, mayBeId](const Session &session) {
                return matches.contains(conversationKey(sessionSource, session.id)) ||
                       (mayBeId && session.header.name.contains(idPart)) || words.allStandIn(session.header.title);
            }};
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
        const QString idPart = typed.trimmed();
        ConversationMatches matches;
        for (const Visibility visibility : {Visibility::Recallable, Visibility::SearchOnly}) {
            if (!words.isEmpty())
                m_parts.index.searcher(db, partitionsOf(allScopeIds(db), visibility))->matchAll(words, matches);
        }
        const auto picker = idPart.isEmpty() ? std::nullopt : std::optional(pickerFor(db, words, idPart, matches));

        std::vector<SessionEntry> entries;
        for (const Session &session : sessionsAfter(db, filter, after, limit, picker ? &*picker : nullptr)) {
            const QString opening = firstMessage(db, session.id).value_or(Message()).text;
            const ConversationMatch match = matches[conversationKey(sessionSource, session.id)];
            entries.push_back({session, safeLeft(opening, maxOpeningLength).toString().simplified(), match.count,
                               findPassage(db, match.firstPassageId).value_or(Passage()).text.simplified(),
                               projectsOfSession(db, session.id)});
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
