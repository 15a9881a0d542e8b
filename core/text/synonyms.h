#pragma once

#include "text/analyzer.h"

namespace mos {

// The terms that a passage may have in place of this word: what resources/synonyms.txt lists, in any of its languages.
// In a project, "ship" also means "deploy", and "database" means "Postgres".
std::vector<std::string> synonymsOf(const Token &token, bool isInProject);

} // namespace mos
