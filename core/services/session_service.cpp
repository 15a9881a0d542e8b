#include "services/session_service.h"

#include "backup/backup.h"
#include "base/text_file.h"
#include "hermes/homes.h"
#include "recall/project_view.h"
#include "services/core.h"
#include "store/outside_copies.h"
#include "store/scopes.h"
#include "text/comparable.h"

#include <QDir>
#include <QDirIterator>

namespace mos {

Result<std::vector<SearchResult>> SessionService::search(const SearchRequest &request)
{
    return m_core.store.read([&](Database &db) { return searchPassages(db, m_core.indexes(), request, m_core.now()); });
}

Result<std::vector<Advice>> SessionService::check(const Scope &scope, const QString &action)
{
    constexpr int budget = 12'000;
    constexpr int hits = 60;
    m_core.awaitFabric();
    const auto recalled = m_core.recaller.recall({.scope = scope, .prompt = action, .budget = budget});
    if (!recalled)
        return recalled.error();
    return m_core.store.read([&](Database &db) {
        return adviceAmong(
            db, scope, action, *recalled,
            searchPassages(db, m_core.indexes(), {.scope = scope, .text = action, .limit = hits}, m_core.now()));
    });
}

Result<std::vector<SessionOutline>> SessionService::recent(const SearchRequest &request)
{
    return m_core.store.read([&](Database &db) {
        const auto threads =
            request.project.isEmpty()
                ? std::nullopt
                : std::optional(threadsOfProject(db, visibleScopeIds(db, request.scope), request.project));
        const auto isOfProject = [&](const Session &session) {
            return !threads || threads->contains(threadKey(Source::Sessions, session.id));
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
    return m_core.store.read([&](Database &db) -> Result<Excerpt> {
        const auto message = findMessage(db, messageId);
        const auto session = message ? findSession(db, message->sessionId) : std::nullopt;
        // Behind a wall and absent must look the same.
        if (!message || !session || std::ranges::count(visibleScopeIds(db, scope), session->scopeId) == 0)
            return notFound(QObject::tr("There is no message %1.").arg(messageId));
        return Excerpt{*session, messagesAround(db, *message, eachSide)};
    });
}

Result<ForgetReport> SessionService::forget(const ForgetRequest &request)
{
    auto report = m_core.forgetter.forget(request);
    if (!request.dryRun) {
        emit m_core.events.forgotten();
        emit m_core.events.sessionsChanged();
        emit m_core.events.factsChanged();
        emit m_core.events.fabricChanged();
    }
    if (report)
        report->remainingCopies += outsideCopies(request.text + request.person).valueOr({}) +
                                   (request.dryRun ? QStringList() : m_core.meaning.purgeServers());
    return report;
}

Result<QStringList> SessionService::outsideCopies(const QString &text)
{
    return m_core.store.read([&](Database &db) {
        QStringList paths;
        const auto addIfItHoldsText = [&](const QString &path) {
            if (!text.isEmpty() && comparableText(legibleTextIn(path)).contains(comparableText(text)))
                paths << path;
        };
        addIfItHoldsText(m_core.workspace.read({}, WorkspaceFile::GroundTruth).valueOr({}).path);
        for (const QFileInfo &draft : QDir(m_core.options.plugin.home.draftsPath()).entryInfoList(QDir::Files))
            addIfItHoldsText(draft.filePath());
        for (const KnownHome &home : knownHomes(db)) {
            paths << home.path + "/state.db";
            for (const QString name : {"MEMORY.md", "USER.md", "CREATIVE.md"})
                addIfItHoldsText(home.path + "/memories/" + name);
            const QString spool = PluginInstall(home.path, m_core.options.plugin).spoolFolder();
            if (QDirIterator(spool, {"*.json"}, QDir::Files, QDirIterator::Subdirectories).hasNext())
                paths << spool;
        }
        paths << notedOutsideCopies(db);
        for (const Backup &backup : listBackups(m_core.options.plugin.home))
            paths << backup.path;
        paths.removeDuplicates();
        paths.removeIf([](const QString &path) { return !QFileInfo::exists(path); });
        return paths;
    });
}

Result<std::vector<Sender>> SessionService::senders()
{
    return m_core.store.read(knownSenders);
}

Result<> SessionService::setOwner(const QString &user, bool isOwner)
{
    auto changed = m_core.store.write(
        Priority::Hook, [&](Database &db) { return isOwner ? addOwnerAlias(db, user) : removeOwnerAlias(db, user); });
    emit m_core.events.sessionsChanged();
    return changed;
}

Result<bool> SessionService::maySee(const Scope &asking, const Scope &other)
{
    return m_core.store.read([&](Database &db) { return std::ranges::count(visibleScopes(db, asking), other) > 0; });
}

} // namespace mos
