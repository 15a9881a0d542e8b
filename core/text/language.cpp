#include "text/language.h"

#include "text/stemmer.h"

#include <algorithm>
#include <span>

namespace mos {
namespace {

constexpr size_t maxTokensRead = 24;
constexpr int plainlyEnglish = 7;

const Lexicon &lexiconNamed(QStringView code)
{
    const auto &all = Lexicon::all();
    const auto found = std::ranges::find_if(all, [&](const Lexicon &lexicon) { return lexicon.code == code; });
    return found == all.end() ? all.front() : *found;
}

const Lexicon &languageOfUnspaced(QStringView text)
{
    const auto uses = [&](QChar::Script script) {
        return std::ranges::any_of(text, [script](QChar c) { return c.script() == script; });
    };
    if (uses(QChar::Script_Hiragana) || uses(QChar::Script_Katakana))
        return lexiconNamed(u"ja");
    return lexiconNamed(uses(QChar::Script_Hangul) ? u"ko" : u"zh");
}

// A name keeps its letters in any language, so only a word in lower case tells.
bool hasLetterOf(const Lexicon &lexicon, QStringView word)
{
    return std::ranges::any_of(word, [&](QChar c) { return c.unicode() >= 0x80 && lexicon.letters.contains(c); }) &&
           word.front().isLower();
}

// A short one may be an abbreviation.
bool isNotEnglish(const Token &token)
{
    return static_cast<unsigned char>(token.word.front()) >= 0x80 ||
           (token.word.size() >= 4 && !token.traits.englishRoles && !token.traits.isEnglishWord);
}

// How much speaks for a language. "Die", "war" and "son" are topics in English, so one such word decides nothing,
// while a greeting, or a word that English does not have, does.
int signsOf(const Lexicon &lexicon, QStringView text, std::span<const Token> tokens)
{
    const quint32 bit = 1U << (&lexicon - Lexicon::all().data());
    int signs = 0;
    for (const Token &token : tokens) {
        const WordRoles roles = (token.traits.lexicons & bit) != 0 ? lexicon.rolesOf(token.word) : WordRoles();
        const bool telling = roles && ((roles & WordRole::Social) || isNotEnglish(token));
        if (telling || hasLetterOf(lexicon, text.sliced(token.begin, token.end - token.begin)))
            signs += 2;
        else if (roles)
            ++signs;
    }
    return signs;
}

} // namespace

const Lexicon &languageOf(QStringView text, const std::vector<Token> &tokens)
{
    if (std::ranges::any_of(tokens, &Token::isUnspaced))
        return languageOfUnspaced(text);
    const std::span<const Token> sample(tokens.data(), std::min(tokens.size(), maxTokensRead));
    const Lexicon *best = &Lexicon::english();
    int maxSigns = std::max(signsOf(*best, text, sample), 1);
    if (maxSigns >= plainlyEnglish || maxSigns * 2 > std::ssize(sample) + 2)
        return *best;
    for (const Lexicon &lexicon : std::span(Lexicon::all()).subspan(1)) {
        if (const int signs = signsOf(lexicon, text, sample); signs > maxSigns) {
            best = &lexicon;
            maxSigns = signs;
        }
    }
    return *best;
}

std::string nativeStem(QStringView text, const Token &token, const Lexicon &language)
{
    if (&language == &Lexicon::english() || token.kind != Token::Kind::Word || token.term.empty() ||
        text[token.begin].script() != QChar::Script_Latin || (language.rolesOf(token.word) & grammarRoles))
        return {};
    std::string stem = stemIn(language, text.sliced(token.begin, token.end - token.begin));
    return stem == token.term ? std::string() : stem;
}

} // namespace mos
