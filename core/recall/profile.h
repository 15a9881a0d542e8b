#pragma once

#include "base/scope.h"
#include "layers/facts/records/fact.h"
#include "layers/sessions/records/left_off.h"
#include "recall/system_prompt.h"
#include "store/database.h"

namespace mos {

// What a session opens with about the user and their project. It may instruct, so it holds only what the user said or
// accepted, and what the owner typed or pinned.
struct Profile
{
    enum class Section { Rules, Vital, Pinned, ProjectRules, ProjectFacts };

    struct Line
    {
        Section section = Section::Rules;
        Fact fact;
        std::optional<FactSource> source{};
        QString text{};
        bool isEarlier = false; // a later fact disagrees, and the owner has not decided yet
    };

    struct Request
    {
        Scope scope;
        QString project{};
        int budget = 0;
        SystemPrompt known{}; // what the workspace files say
    };

    static Profile of(Database &db, const Request &request);

    // The same facts always give the same text, so that a prompt cache holds.
    [[nodiscard]] QString text() const;

    QString project;
    int budget = 0;
    std::vector<Line> lines{};
    std::vector<Line> leftOut{}; // for want of room; a prompt can still recall them
};

inline const Names<Profile::Section> profileSectionNames = {"rules", "vital", "pinned", "project_rules",
                                                            "project_facts"};

// Where the project was left, in the user's own words. None if it has no sessions but these.
std::vector<LeftOff> leftOffLines(Database &db, const Scope &scope, const QString &project,
                                  const std::vector<qint64> &exceptSessionIds);
QString leftOffText(const std::vector<LeftOff> &lines);

} // namespace mos
