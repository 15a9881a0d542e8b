#pragma once

#include "text/analyzer.h"
#include "text/lexicon.h"

namespace mos {

// The likeliest of the languages that have a lexicon, by script, common words and telling letters. English if nothing
// speaks for another.
const Lexicon &languageOf(QStringView text, const std::vector<Token> &tokens);

// A token's stem in the language of its text, which the index holds beside its term. Empty if it adds nothing to that.
std::string nativeStem(QStringView text, const Token &token, const Lexicon &language);

} // namespace mos
