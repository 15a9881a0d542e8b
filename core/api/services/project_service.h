#pragma once

#include "base/result.h"
#include "base/scope.h"
#include "memory/forward.h"

#include <QStringList>

namespace mos {

struct ProjectSummary
{
    Scope scope;
    QString label;
    std::vector<qint64> ids{};
    QStringList otherNames{}; // under which it has come too
    qint64 sessions = 0;
    qint64 facts = 0; // current ones
    double lastAt = 0;
};

class ProjectService
{
public:
    struct Parts
    {
        CoreEvents &events;
        Store &store;
    };

    explicit ProjectService(const Parts &parts) : m_parts(parts) {}

    // Latest first.
    Result<std::vector<ProjectSummary>> list(const Scope &scope);
    // For the owner at the window: those of every scope.
    Result<std::vector<ProjectSummary>> listAll();

    // An agent that still sends the old name goes on reaching it.
    Result<> rename(const Scope &scope, const QString &project, const QString &name);
    Result<> merge(const Scope &scope, const QString &project, const QString &into);
    // One of a project's names becomes a project of its own again, with all that came under that name.
    Result<> split(const Scope &scope, const QString &name);
    // Takes any of these back, for the project as it was listed before.
    Result<> restore(const ProjectSummary &project);

private:
    Parts m_parts;
};

} // namespace mos
