#include "api/services/session_service.h"

#include "automation/backup/ledger.h"
#include "base/home.h"
#include "layers/fabric/records/scanner.h"
#include "layers/facts/clause_sparing.h"
#include "layers/facts/records/fact_reader.h"
#include "memory/core_events.h"
#include "recall/project_view.h"
#include "recall/recaller.h"
#include "store/scopes.h"
#include "store/store.h"
#include "text/content_terms.h"

namespace mos {

Result<std::vector<SearchResult>> SessionService::search(const SearchRequest &request)
{
    return m_parts.store.read(
        [&](Database &db) { return searchPassages(db, m_parts.indexes, request, m_parts.clock()); });
}

Result<std::vector<Advice>> SessionService::check(const Scope &scope, const QString &action)
{
    constexpr int budget = 12'000;
    constexpr int hits = 60;
    m_parts.scanner.waitUntilCurrent();
    const auto recalled = m_parts.recaller.recall({.scope = scope, .prompt = action, .budget = budget});
    if (!recalled)
        return recalled.error();
    return m_parts.store.read([&](Database &db) {
        return adviceAmong(
            db, m_parts.indexes.layers, scope, action, *recalled,
            searchPassages(db, m_parts.indexes, {.scope = scope, .text = action, .limit = hits}, m_parts.clock()));
    });
}

Result<std::vector<SessionOutline>> SessionService::recent(const SearchRequest &request)
{
    return m_parts.store.read([&](Database &db) {
        const auto conversations =
            request.project.isEmpty()
                ? std::nullopt
                : std::optional(conversationsOfProject(db, m_parts.indexes.layers, visibleScopeIds(db, request.scope),
                                                       request.project));
        const auto isOfProject = [&](const Session &session) {
            return !conversations || conversations->contains(conversationKey(sessionSource, session.id));
        };
        std::vector<SessionOutline> outlines;
        for (const Session &session :
             recentSessions(db, visibleScopeIds(db, request.scope),
                            {request.since, request.until, nullIfEmpty(request.platform)}, request.limit, isOfProject))
            outlines.push_back({session, firstMessage(db, session.id).value_or(Message())});
        return outlines;
    });
}

Result<Excerpt> SessionService::around(const Scope &scope, qint64 messageId, int eachSide)
{
    return m_parts.store.read([&](Database &db) -> Result<Excerpt> {
        const auto message = findMessage(db, messageId);
        const auto session = message ? findSession(db, message->sessionId) : std::nullopt;
        // Behind a wall and absent must look the same.
        if (!message || !session || std::ranges::count(visibleScopeIds(db, scope), session->scopeId) == 0)
            return notFound(QObject::tr("There is no message %1.").arg(messageId));
        return Excerpt{*session, messagesAround(db, *message, eachSide)};
    });
}

Result<QString> SessionService::withoutDeletedFacts(qint64 messageId, const QString &text)
{
    return m_parts.store.read([&](Database &db) {
        constexpr double minShare = 0.5;
        const auto message = findMessage(db, messageId);
        std::set<qint64> deleted;
        std::vector<ContentTerms> said;
        for (const qint64 id : message ? turnOf(db, *message) : std::vector<qint64>()) {
            for (const Fact &fact : findFacts(db, factIdsFromMessage(db, id))) {
                if (fact.state == FactState::Deleted && fact.doubt != Doubt::Suggestion &&
                    deleted.insert(fact.id).second)
                    said.emplace_back(fact.content);
            }
        }
        const auto saysOne = [&](const QString &words) {
            return std::ranges::any_of(said, [part = ContentTerms(words)](const ContentTerms &fact) {
                return fact.isWithin(part) || (part.shareIn(fact) >= minShare && fact.shareIn(part) > minShare);
            });
        };
        if (!message || said.empty())
            return text;
        MessageCut cut{*message, sentencesWhere(text, saysOne)};
        cut.message.text = text;
        spareOtherClauses(db, cut, deleted, saysOne);
        return cut.keptText();
    });
}

Result<std::vector<Sender>> SessionService::senders()
{
    return m_parts.store.read(knownSenders);
}

Result<> SessionService::setOwner(const QString &user, bool isOwner)
{
    auto changed = m_parts.store.write(Priority::Hook, [&](Database &db) {
        return isOwner ? addOwnerAlias(db, user) : removeOwnerAlias(db, user, m_parts.clock());
    });
    emit m_parts.events.sessionsChanged();
    return changed ? saveLedger(m_parts.store, m_parts.home) : changed;
}

Result<bool> SessionService::maySee(const Scope &asking, const Scope &other)
{
    return m_parts.store.read([&](Database &db) { return std::ranges::count(visibleScopes(db, asking), other) > 0; });
}

} // namespace mos
