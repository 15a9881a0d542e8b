#pragma once

#include "api/services.h"
#include "layers/facts/fact_browser.h"
#include "layers/workspace/workspace_service.h"

namespace mos {

// What a new session is told of a person and a project, line by line, and what else is known of them.
struct AboutMe
{
    enum class Group { Rules, Vital, Pinned, ProjectRules, ProjectFacts, File, LeftOff, NoRoom, Others, Hidden };

    struct Subject
    {
        Scope scope;
        QString project{};
        bool hasOwnFiles = false; // the agent reads MEMORY.md and USER.md itself, as Hermes does

        bool operator==(const Subject &) const = default;
    };

    struct Line
    {
        Group group = Group::Others;
        QString text;
        std::optional<FactDetail> fact{};
        WorkspaceFile file = WorkspaceFile::User;
        qint64 messageId = 0; // that it was said in
        double time = 0;
    };

    static Result<AboutMe> of(Services &services, const Subject &subject);

    std::vector<Line> lines{};
    std::vector<FactDetail> suggestions{};
    QString opening{}; // as the agent gets it
    qsizetype used = 0;
    int budget = 0;
};

} // namespace mos
