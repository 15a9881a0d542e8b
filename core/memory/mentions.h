#pragma once

#include "memory/projects.h"
#include "text/tokenized_text.h"

namespace mos {

// A known project that a text names.
struct ProjectMention
{
    QString label;
    std::vector<std::string> terms; // that spell it there
    bool isSure = false;            // "I went to the shop" may not mean the project of that name
    bool isSubject = false;         // it stands among the first words
};

std::vector<ProjectMention> projectsMentioned(const TokenizedText &reading, const Projects &projects);

// What a message makes the conversation be about: "blog" for "This is a different project, the blog". Empty if it
// changes nothing. In an agent's folder, a mere mention of another project does not.
QString projectTurnedTo(const QString &message, const Projects &projects, bool isInFolder);

} // namespace mos
