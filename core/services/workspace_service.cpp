#include "services/workspace_service.h"

#include "hermes/homes.h"
#include "services/core.h"
#include "store/scopes.h"
#include "text/secrets.h"
#include "text/unicode.h"
#include "workspace/creative_text.h"

namespace mos {

Result<WorkspaceText> WorkspaceService::read(const QString &profile, WorkspaceFile file)
{
    if (file == WorkspaceFile::Creative)
        m_core.learner.updateCreative();
    return m_core.workspace.read(profile, file);
}

Result<WorkspaceText> WorkspaceService::save(const QString &profile, WorkspaceFile file, const QString &text,
                                             const std::optional<QString> &base)
{
    return m_core.workspace.save(profile, file, text, base);
}

Result<QStringList> WorkspaceService::profiles()
{
    return m_core.store.read([](Database &db) {
        QStringList profiles = {defaultProfile};
        for (const KnownHome &home : knownHomes(db)) {
            if (home.connected && !profiles.contains(home.profile))
                profiles << home.profile;
        }
        return profiles;
    });
}

Result<QString> WorkspaceService::standingText(const SessionHeader &session, bool forHermes)
{
    const Scope &scope = session.scope;
    const auto textOf = [&](WorkspaceFile file) {
        const auto stored = read(scope.profile, file);
        if (!stored)
            qWarning("%s", qPrintable(stored.error().message));
        // One that was edited by hand may be of any size.
        return stored ? abridged(maskSecrets(abridged(stored->text, qsizetype(stored->limit) * 20)),
                                 qsizetype(stored->limit) * 2)
                      : QString();
    };
    const auto isOwner = m_core.store.read([&](Database &db) { return isOwnerOrAlias(db, scope); });
    if (!isOwner)
        return isOwner.error();

    QStringList parts = {textOf(WorkspaceFile::GroundTruth)};
    QStringList known;
    if (const QString creative = *isOwner ? textOf(WorkspaceFile::Creative) : QString();
        CreativeText(creative).saysAnything()) {
        parts << "Notes from earlier sessions, for reference (CREATIVE.md):\n" + creative;
        known << creative;
    }
    for (const auto &[file, heading] : {std::pair(WorkspaceFile::Memory, "Your notes (MEMORY.md):\n"),
                                        std::pair(WorkspaceFile::User, "About the user (USER.md):\n")}) {
        const QString text = *isOwner ? textOf(file) : QString();
        known << text;
        if (!text.isEmpty() && !forHermes)
            parts << heading + text;
    }
    if (const auto noted = m_core.recaller.setSystemPrompt(scope, session.name, SystemPrompt(known)); !noted)
        return noted.error();
    parts.removeAll(QString());
    return parts.join("\n\n");
}

} // namespace mos
