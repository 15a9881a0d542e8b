#pragma once

#include "store/database.h"

// A project is the repository or folder that an agent works in, or one that the talk names. Records point at the name
// that they came with, and renaming or merging changes only what that name is shown as.
namespace mos {

// The name of what a caller gives as a name or as a folder's path. Empty for a folder that is none, such as a home.
QString projectNameOf(const QString &nameOrPath);

// The repository that a folder of this machine is in, a worktree standing for its main one; else the folder itself.
QString projectFolderOf(const QString &folder);

// Whatever their case and punctuation. Two empty names, which stand for the person, are the same too.
bool isSameProject(const QString &first, const QString &second);

// 0 for an empty name.
qint64 ensureProject(Database &db, qint64 scopeId, const QString &name);
QString labelOfProject(Database &db, qint64 id);
QString givenNameOfProject(Database &db, qint64 id);

// From this message on the session is about that project, or with 0 about none. Message 0 gives the agent's folder.
void setProjectFrom(Database &db, qint64 sessionId, qint64 messageId, qint64 projectId);
qint64 projectIdAt(Database &db, qint64 sessionId, qint64 messageId);

// The projects of some scopes.
class Projects
{
public:
    struct Name
    {
        qint64 id = 0;
        QString given;
        QString label;
    };

    Projects() = default;
    Projects(Database &db, const std::vector<qint64> &scopeIds);

    [[nodiscard]] const std::vector<Name> &names() const { return m_names; }
    // What a name is shown as, which for an unknown one is the name itself.
    [[nodiscard]] QString labelOf(const QString &name) const;
    [[nodiscard]] QString labelOf(qint64 id) const;
    [[nodiscard]] std::vector<qint64> idsOf(const QString &name) const;

private:
    std::vector<Name> m_names;
};

// Latest first.
std::vector<qint64> sessionIdsOfProjects(Database &db, const std::vector<qint64> &projectIds, int limit = -1);

void setProjectLabel(Database &db, qint64 id, const QString &label);
// After forgetting: the names that match, if there is a test, and those that nothing has any more.
void eraseProjects(Database &db, const std::vector<qint64> &scopeIds,
                   const std::function<bool(const QString &)> &matches);

// The rows that `sql` gives for each id of the project, and a limit.
std::vector<qint64> idsInProject(Database &db, const std::string &sql, const std::vector<qint64> &projectIds,
                                 int limit);

} // namespace mos
