#pragma once

#include "text/lexicon.h"

#include <string>

namespace mos {

// The index term for a folded UTF-8 word, by the Snowball stemmer of its script; empty for an English stop word.
// Latin script always gets the English stemmer, so that a term does not depend on the words around it.
std::string termOf(const std::string &word);

// A word's folded stem by one language's own rules: the endings in its lexicon, then its Snowball stemmer.
std::string stemIn(const Lexicon &language, QStringView word);

} // namespace mos
