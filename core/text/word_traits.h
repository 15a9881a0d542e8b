#pragma once

#include "text/lexicon.h"

namespace mos {

// What the word lists say of a word, whatever stands around it.
struct WordTraits
{
    WordRoles englishRoles;
    quint32 lexicons = 0;       // a bit for each of Lexicon::all() that lists it
    bool isEnglishWord = false; // and not a rare one
    bool isVague = false;       // a form of an English word that fits any request
};

struct KnownWord
{
    std::string term;
    WordTraits traits;
};

// For a folded word that is not empty.
KnownWord lookUpWord(const std::string &word);

} // namespace mos
