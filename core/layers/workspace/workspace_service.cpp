#include "layers/workspace/workspace_service.h"

#include "agents/agent_registry.h"
#include "automation/learning/learner.h"
#include "automation/learning/notes.h"
#include "base/settings.h"
#include "layers/facts/records/fact_reader.h"
#include "layers/sessions/records/session_reader.h"
#include "layers/workspace/records/creative_text.h"
#include "memory/projects.h"
#include "recall/recaller.h"
#include "store/scopes.h"
#include "store/store.h"
#include "text/secrets.h"
#include "text/unicode.h"

namespace mos {
namespace {

// One project's decisions are not another's.
QString withoutOtherProjects(Database &db, const SessionHeader &session, const QString &text)
{
    const Projects projects(db, visibleScopeIds(db, session.scope));
    QStringList foreign;
    for (const Note &note : bulletedNotes(db)) {
        const auto fact = findFact(db, note.factId);
        const qint64 sessionId = findMessage(db, note.messageId).value_or(Message()).sessionId;
        const QString project = fact ? fact->project : projects.labelOf(projectIdAt(db, sessionId, note.messageId));
        if (!project.isEmpty() && !isSameProject(project, projects.labelOf(session.project)))
            foreign << CreativeText::bulletFor(note.summary);
    }
    CreativeText creative(text);
    creative.removeIf([&](const QString &bullet) { return foreign.contains(bullet); });
    if (!creative.saysAnything())
        return {};
    return foreign.isEmpty() ? text : creative.text();
}

} // namespace

Result<WorkspaceText> WorkspaceService::read(const QString &profile, WorkspaceFile file)
{
    if (file == WorkspaceFile::Creative)
        m_parts.learner.updateCreative();
    return m_parts.workspace.read(profile, file);
}

Result<WorkspaceText> WorkspaceService::save(const QString &profile, WorkspaceFile file, const QString &text,
                                             const std::optional<QString> &base)
{
    return m_parts.workspace.save(profile, file, text, base);
}

Result<QStringList> WorkspaceService::profiles()
{
    return m_parts.store.read([this](Database &db) {
        QStringList profiles = {defaultProfile};
        for (const auto &agent : m_parts.agents.all()) {
            for (const KnownHome &home : agent->homes(db)) {
                if (home.connected && !profiles.contains(home.profile))
                    profiles << home.profile;
            }
        }
        return profiles;
    });
}

QString WorkspaceService::textOf(const QString &profile, WorkspaceFile file)
{
    const auto stored = read(profile, file);
    if (!stored)
        qWarning("%s", qPrintable(stored.error().message));
    // One that was edited by hand may be of any size.
    return stored ? abridged(maskSecrets(abridged(stored->text, qsizetype(stored->limit) * 20)),
                             qsizetype(stored->limit) * 2)
                  : QString();
}

Result<WorkspaceService::Standing> WorkspaceService::standingFor(const SessionHeader &session, bool hasAgentFiles)
{
    const Scope &scope = session.scope;
    const auto isOwner = m_parts.store.read([&](Database &db) { return isOwnerOrAlias(db, scope); });
    if (!isOwner)
        return isOwner.error();
    const auto ownersText = [&](WorkspaceFile file) { return *isOwner ? textOf(scope.profile, file) : QString(); };
    const QString groundTruth = textOf(scope.profile, WorkspaceFile::GroundTruth);
    const QString wholeCreative = ownersText(WorkspaceFile::Creative);
    const QString memory = ownersText(WorkspaceFile::Memory);
    const QString user = ownersText(WorkspaceFile::User);
    const auto headed = [](const char *heading, const QString &text) {
        return text.isEmpty() ? text : QString(heading + text);
    };
    return m_parts.store.read([&](Database &db) {
        const QString creative = withoutOtherProjects(db, session, wholeCreative);
        Standing standing{.known = {creative, memory, user},
                          .files = {{WorkspaceFile::Memory, memory},
                                    {WorkspaceFile::User, user},
                                    {WorkspaceFile::Creative, creative}}};
        const int budget = m_parts.settings.integer(setting::profileBudget);
        standing.profile = Profile::of(db, {scope, session.project, budget, SystemPrompt(standing.known)});
        for (const Profile::Line &line : standing.profile.lines)
            standing.known << (line.isEarlier ? QString() : line.text);
        const std::vector<qint64> own = sessionIdsNamed(db, visibleScopeIds(db, scope), session.name);
        if (budget > 0)
            standing.leftOff = leftOffLines(db, scope, session.project, own);
        // What changes least comes first, for a prompt cache.
        standing.parts = {groundTruth,
                          standing.profile.text(),
                          headed("Notes from earlier sessions, for reference (CREATIVE.md):\n", creative),
                          hasAgentFiles ? QString() : headed("Your notes (MEMORY.md):\n", memory),
                          hasAgentFiles ? QString() : headed("About the user (USER.md):\n", user),
                          leftOffText(standing.leftOff)};
        standing.parts.removeAll(QString());
        return standing;
    });
}

Result<Profile> WorkspaceService::profile(const SessionHeader &session)
{
    const auto standing = standingFor(session, true);
    return standing ? Result(standing->profile) : standing.error();
}

Result<QString> WorkspaceService::standingText(const SessionHeader &session, bool hasAgentFiles)
{
    const auto standing = standingFor(session, hasAgentFiles);
    const auto noted =
        standing ? m_parts.recaller.setSystemPrompt(session.scope, session.name, SystemPrompt(standing->known))
                 : standing.error();
    return noted ? Result(standing->text()) : noted.error();
}

} // namespace mos
