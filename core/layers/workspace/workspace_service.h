#pragma once

#include "layers/sessions/records/message.h"
#include "layers/workspace/records/workspace.h"
#include "memory/forward.h"
#include "recall/profile.h"

namespace mos {

// The text that stands in an agent's system prompt.
class WorkspaceService
{
public:
    struct Parts
    {
        Settings &settings;
        Store &store;
        const AgentRegistry &agents;
        Recaller &recaller;
        Workspace &workspace;
        Learner &learner;
    };

    struct Standing
    {
        [[nodiscard]] QString text() const { return parts.join("\n\n"); }

        QStringList parts{};
        QStringList known{}; // all that the model has of memory, whoever gives it
        Profile profile{};
        std::map<WorkspaceFile, QString> files{}; // of these, the part that it has
        std::vector<LeftOff> leftOff{};
    };

    explicit WorkspaceService(const Parts &parts) : m_parts(parts) {}

    Result<WorkspaceText> read(const QString &profile, WorkspaceFile file);
    Result<WorkspaceText> save(const QString &profile, WorkspaceFile file, const QString &text,
                               const std::optional<QString> &base);
    // The default one, and those of connected Hermes homes.
    Result<QStringList> profiles();

    // For a session that starts, and remembers what it has been given. A file that cannot be read is left out.
    Result<QString> standingText(const SessionHeader &session, bool hasAgentFiles);
    // As a session of that scope and project would open with it.
    Result<Profile> profile(const SessionHeader &session);

    Result<Standing> standingFor(const SessionHeader &session, bool hasAgentFiles);

private:
    QString textOf(const QString &profile, WorkspaceFile file);

    Parts m_parts;
};

} // namespace mos
