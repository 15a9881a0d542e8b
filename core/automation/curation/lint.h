#pragma once

#include "automation/curation/survey.h"
#include "base/names.h"

namespace mos {

struct LintProblem
{
    enum class Kind { Frontmatter, BrokenLink, BrokenHeading, UnlistedTag, Orphan, DeadEnd };

    [[nodiscard]] QString description() const;
    // What the fix does; empty if there is none.
    [[nodiscard]] QString remedy() const;
    // Of the text of `fixFile`.
    [[nodiscard]] QString fixed(QString text) const;

    Kind kind = Kind::Frontmatter;
    QString file{};
    QString subject{}; // the link, the tag or the fault
    QString fixFile{};
    QString replacement{}; // a link's target, or a tag
};

inline const Names<LintProblem::Kind> lintKindNames = {"frontmatter",  "broken_link", "broken_heading",
                                                       "unlisted_tag", "orphan",      "dead_end"};

// By kind, then by file.
std::vector<LintProblem> lint(Database &db, const Survey &survey);

} // namespace mos
