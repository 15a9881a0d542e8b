#pragma once

#include <QFlags>
#include <QString>

#include <string>
#include <unordered_map>
#include <vector>

namespace mos {

// The sections of a file in resources/lexicon.
enum class WordRole {
    Function = 1 << 0,
    Self = 1 << 1,
    Possessive = 1 << 2,
    Addressee = 1 << 3,
    Definite = 1 << 4,
    Social = 1 << 5,
    Generic = 1 << 6,
    Recollection = 1 << 7,
    Past = 1 << 8,
    Question = 1 << 9,
    Modal = 1 << 10,
    Rule = 1 << 11,
    Contrast = 1 << 12,
    Modifier = 1 << 13,
    Stative = 1 << 14,
    Anaphor = 1 << 15,
};
Q_DECLARE_FLAGS(WordRoles, WordRole)

} // namespace mos

// Inside the namespace these would hide Qt's own, and Qt::ALT | Qt::Key_Left would no longer be a key combination.
Q_DECLARE_OPERATORS_FOR_FLAGS(mos::WordRoles)

namespace mos {

// Words that carry grammar, not a topic.
inline constexpr WordRoles grammarRoles =
    WordRole::Function | WordRole::Self | WordRole::Possessive | WordRole::Addressee;

// In the language at large, which a small store cannot tell.
enum class Commonness { Common, Familiar, Rare };

// One language's word lists. All keys are folded UTF-8.
struct Lexicon
{
    QString code;
    std::unordered_map<std::string, WordRoles> roles;
    std::unordered_map<std::string, int> months; // 1 to 12
    std::unordered_map<std::string, std::string> baseForms;
    std::unordered_map<std::string, std::string> timeWords; // to the English word that recall/dates.cpp knows
    QString letters;                                        // that give the language away; not folded
    std::vector<std::pair<std::string, QString>> endings;   // and what replaces each before stemming; first match wins

    [[nodiscard]] WordRoles rolesOf(const std::string &word) const;
    [[nodiscard]] Commonness commonnessOf(const std::string &word) const;
    [[nodiscard]] Commonness commonnessOfUnlisted(const std::string &word) const;

    static const std::unordered_map<std::string, Commonness> &englishFrequencies(); // of the words that are not rare
    static const std::vector<Lexicon> &all();                                       // English first
    static const Lexicon &english() { return all().front(); }
};

} // namespace mos
