#pragma once

#include "text/analyzer.h"
#include "text/lexicon.h"

namespace mos {

// A text's tokens, its likely language, and the role of each token in that language.
struct TokenizedText
{
    explicit TokenizedText(QStringView source);

    [[nodiscard]] bool isGrammar(size_t at) const { return tokens[at].term.empty() || (roles[at] & grammarRoles); }

    // Whether the token says what the text is about: not grammar, courtesy or a word that fits any request.
    [[nodiscard]] bool isTopical(size_t at) const;

    [[nodiscard]] int topicalWordCount() const;

    // Greetings, thanks and bare steering such as "try again", in any one language.
    [[nodiscard]] bool isSmallTalk() const;

    // English is also the guess for a language that has no lexicon. This asks that about half of the words be English
    // ones.
    [[nodiscard]] bool isEnglish() const;

    [[nodiscard]] bool isPastForm(size_t at) const;
    [[nodiscard]] bool isCapitalised(size_t at) const { return text[tokens[at].begin].isUpper(); }
    [[nodiscard]] bool startsSentence(size_t at) const;

    // The step before or after in the running text, if no punctuation lies between.
    [[nodiscard]] std::optional<size_t> before(size_t at) const;
    [[nodiscard]] std::optional<size_t> after(size_t at) const;

    // Whether the token is the noun of a phrase that opens with such a word: "my old cat" for a possessive.
    [[nodiscard]] bool headsPhrase(size_t at, WordRoles opener) const;

    // Whether the token's sentence lays down a "never", "always" or "must".
    [[nodiscard]] bool sentenceStatesRule(size_t at) const;

    QString text;
    std::vector<Token> tokens;
    const Lexicon *language;
    std::vector<WordRoles> roles;
};

} // namespace mos
