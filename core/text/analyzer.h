#pragma once

#include "text/word_traits.h"

#include <QString>

#include <string>
#include <vector>

namespace mos {

struct Token
{
    enum class Kind : quint8 {
        Word,
        Bigram,     // two characters of a script written without spaces
        Character,  // one such character, where that can be a word
        Identifier, // "edge-proxy" or "v2.4.1" whole; its words come just before it
        Hump,       // a part of "fetchMore"; the whole word comes just before it
    };

    std::string word; // folded
    std::string term; // what the indexes hold; empty for a stop word
    int begin = 0;
    int end = 0;
    Kind kind = Kind::Word;
    WordTraits traits{}; // of a word or hump

    // Whether it is a step in the running text, not another reading of the same characters.
    [[nodiscard]] bool isInSequence() const { return kind == Kind::Word || kind == Kind::Bigram; }
    [[nodiscard]] bool isUnspaced() const { return kind == Kind::Bigram || kind == Kind::Character; }
};

// The one way that text becomes terms, for both lexical indexes and for queries.
std::vector<Token> analyze(QStringView text);

// Chinese, Japanese, Korean, Thai and their like.
bool isUnspacedScript(char32_t codePoint);

// Changes when the same text might give other terms, which means that stored terms must be rebuilt.
qint64 analyzerFingerprint();

} // namespace mos
