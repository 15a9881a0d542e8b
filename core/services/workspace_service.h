#pragma once

#include "recall/profile.h"
#include "sessions/message.h"
#include "workspace/workspace.h"

namespace mos {

struct Core;

// The text that stands in an agent's system prompt.
class WorkspaceService
{
public:
    explicit WorkspaceService(Core &core) : m_core(core) {}

    Result<WorkspaceText> read(const QString &profile, WorkspaceFile file);
    Result<WorkspaceText> save(const QString &profile, WorkspaceFile file, const QString &text,
                               const std::optional<QString> &base);
    // The default one, and those of connected Hermes homes.
    Result<QStringList> profiles();

    // For a session that starts, and remembers what it has been given. A file that cannot be read is left out.
    Result<QString> standingText(const SessionHeader &session, bool forHermes);
    // As a session of that scope and project would open with it.
    Result<Profile> profile(const SessionHeader &session);

private:
    struct Opening
    {
        QStringList parts;
        QStringList known; // all that the model has of memory, whoever gives it
        Profile profile;
    };

    QString textOf(const QString &profile, WorkspaceFile file);
    Result<Opening> standingFor(const SessionHeader &session, bool forHermes);

    Core &m_core;
};

} // namespace mos
