#pragma once

#include "base/home.h"
#include "base/names.h"
#include "layers/workspace/records/creative_text.h"

namespace mos {

enum class WorkspaceFile { Memory, User, Creative, GroundTruth };

inline const Names<WorkspaceFile> workspaceFileNames = {"memory", "user", "creative", "ground_truth"};

// Where the agent that a profile belongs to keeps its files.
struct WorkspacePlace
{
    QString folder{}; // empty if none is connected
    int memoryLimit = 2200;
    int userLimit = 1375;
};

struct WorkspaceText
{
    QString path; // empty for a file of the agent's while none is connected
    QString text;
    int limit = 0; // in code points
    bool operator==(const WorkspaceText &) const = default;
};

// The files whose text stands in the system prompt. Thread-safe.
class Workspace
{
public:
    using Locate = std::function<Result<WorkspacePlace>(const QString &profile)>;

    Workspace(Home home, Locate locate) : m_home(std::move(home)), m_locate(std::move(locate)) {}

    // What would be written for this text.
    static QString tidied(WorkspaceFile file, const QString &text);
    static QString defaultGroundTruth();

    [[nodiscard]] Result<WorkspaceText> read(const QString &profile, WorkspaceFile file) const;
    // `base` is what the edit began from. What the agent or learning has changed since is kept.
    Result<WorkspaceText> save(const QString &profile, WorkspaceFile file, const QString &text,
                               const std::optional<QString> &base) const;
    // Writes only if the edit changes something.
    Result<> changeCreative(const QString &profile, const std::function<void(CreativeText &)> &edit) const;

    // Once an agent is connected, what was kept in our home moves into its CREATIVE.md.
    Result<> handOverCreative(const QString &profile) const;

private:
    [[nodiscard]] Result<WorkspaceText> locate(const QString &profile, WorkspaceFile file) const;
    [[nodiscard]] QString ownCreativePath(const QString &profile) const;
    Result<WorkspaceText> rewrite(const QString &profile, WorkspaceFile file,
                                  const std::function<Result<QString>(const WorkspaceText &)> &edit) const;

    Home m_home;
    Locate m_locate;
};

} // namespace mos
