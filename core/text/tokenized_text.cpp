#include "text/tokenized_text.h"

#include "text/language.h"

#include <algorithm>

namespace mos {
namespace {

constexpr WordRoles vagueRoles = WordRole::Social | WordRole::Generic | WordRole::Recollection;
constexpr qsizetype maxUnspacedEntryLength = 10;

// Without spaces there are no words to look up, so each character takes the roles of the longest entry over it.
std::vector<WordRoles> rolesByCharacter(QStringView text, const Lexicon &lexicon)
{
    std::vector<WordRoles> roles(static_cast<size_t>(text.size()));
    for (qsizetype at = 0; at < text.size();) {
        qsizetype length =
            isUnspacedScript(text[at].unicode()) ? std::min(maxUnspacedEntryLength, text.size() - at) : 0;
        for (; length > 0; --length) {
            if (const WordRoles found = lexicon.rolesOf(text.sliced(at, length).toUtf8().toStdString())) {
                std::fill_n(roles.begin() + at, length, found);
                break;
            }
        }
        at += std::max<qsizetype>(length, 1);
    }
    return roles;
}

bool looksLikeVerb(const Token &token)
{
    return token.word.ends_with("ed") || token.word.ends_with("ing");
}

bool onlySpaceBetween(const TokenizedText &reading, size_t first, size_t second)
{
    const int from = reading.tokens[first].end;
    const QStringView gap = QStringView(reading.text).mid(from, std::max(reading.tokens[second].begin - from, 0));
    return std::ranges::all_of(gap, [](QChar c) { return c == ' ' || c == '-' || c == '_' || c == '\'' || c == u'’'; });
}

} // namespace

TokenizedText::TokenizedText(QStringView source) : text(source.toString()), tokens(analyze(text)), roles(tokens.size())
{
    const bool unspaced = std::ranges::any_of(tokens, &Token::isUnspaced);
    language = &languageOf(text, tokens);
    const std::vector<WordRoles> byCharacter = unspaced ? rolesByCharacter(text, *language) : std::vector<WordRoles>();
    const bool isSpacedEnglish = unspaced || language == &Lexicon::english();
    for (size_t at = 0; at < tokens.size(); ++at) {
        const Token &token = tokens[at];
        if (token.isUnspaced())
            roles[at] = byCharacter[static_cast<size_t>(token.begin)] | byCharacter[static_cast<size_t>(token.end - 1)];
        else if (!isSpacedEnglish)
            roles[at] = language->rolesOf(token.word);
        else
            roles[at] =
                !token.traits.englishRoles && token.traits.isVague ? WordRole::Generic : token.traits.englishRoles;
    }
}

bool TokenizedText::isTopical(size_t at) const
{
    return !isGrammar(at) && !(roles[at] & vagueRoles);
}

int TokenizedText::topicalWordCount() const
{
    int count = 0;
    for (size_t at = 0; at < tokens.size(); ++at)
        count += isTopical(at) && tokens[at].isInSequence() ? 1 : 0;
    return count;
}

bool TokenizedText::isEnglish() const
{
    int balance = 1; // one rare word says nothing
    for (size_t at = 0; language == &Lexicon::english() && at < tokens.size(); ++at) {
        const Token &token = tokens[at];
        if (text[token.begin].unicode() >= 0x80 && text[token.begin].isLetter() &&
            text[token.begin].script() != QChar::Script_Latin)
            balance -= 2;
        else if (token.kind == Token::Kind::Word && (token.word.size() > 2 || roles[at]))
            balance += roles[at] || token.traits.isEnglishWord ? 1 : -1;
    }
    return language == &Lexicon::english() && balance >= 0;
}

bool TokenizedText::isSmallTalk() const
{
    for (size_t at = 0; at < tokens.size(); ++at) {
        const bool isWhole = tokens[at].kind != Token::Kind::Identifier && tokens[at].kind != Token::Kind::Hump;
        const WordRoles either = roles[at] | tokens[at].traits.englishRoles; // "ok" is everyone's
        if (isWhole && !isGrammar(at) && !(either & WordRole::Social))
            return false;
    }
    return true;
}

bool TokenizedText::isPastForm(size_t at) const
{
    const Token &token = tokens[at];
    return (token.word.ends_with("ed") && token.word != token.term) || language->baseForms.contains(token.word);
}

bool TokenizedText::startsSentence(size_t at) const
{
    for (int position = tokens[at].begin - 1; position >= 0; --position) {
        const QChar c = text[position];
        if (c.isLetterOrNumber() || c == ',')
            return false;
        if (QStringView(u".?!:\n").contains(c))
            return true;
    }
    return true;
}

std::optional<size_t> TokenizedText::before(size_t at) const
{
    for (size_t earlier = at; earlier-- > 0;) {
        if (tokens[earlier].isInSequence() && tokens[earlier].begin < tokens[at].begin)
            return onlySpaceBetween(*this, earlier, at) ? std::optional(earlier) : std::nullopt;
    }
    return std::nullopt;
}

std::optional<size_t> TokenizedText::after(size_t at) const
{
    for (size_t later = at + 1; later < tokens.size(); ++later) {
        if (tokens[later].isInSequence())
            return onlySpaceBetween(*this, at, later) ? std::optional(later) : std::nullopt;
    }
    return std::nullopt;
}

bool TokenizedText::headsPhrase(size_t at, WordRoles opener) const
{
    // In English the last noun is the thing: "my time management skills" are not "my time".
    const auto next = after(at);
    const bool isLast = language != &Lexicon::english() || !next || !isTopical(*next) || isCapitalised(*next) ||
                        looksLikeVerb(tokens[*next]);
    std::optional<size_t> earlier = before(at);
    for (int steps = 0; earlier && steps < 3; ++steps, earlier = before(*earlier)) {
        // Chinese needs no 的 in 我妈妈.
        const bool bare = tokens[at].isUnspaced() && opener == WordRole::Possessive &&
                          (roles[*earlier] & WordRole::Self) && steps == 0;
        if ((roles[*earlier] & opener) || bare) {
            // But in "where does my sister live" the last word is the verb.
            const auto lead = before(*earlier);
            const bool asked =
                lead && (tokens[*lead].word == "do" || tokens[*lead].word == "does" || tokens[*lead].word == "did");
            return asked ? steps == 0 : isLast;
        }
        if (isGrammar(*earlier) && !(roles[*earlier] & WordRole::Modifier))
            break;
    }
    return false;
}

bool TokenizedText::sentenceStatesRule(size_t at) const
{
    size_t first = at;
    while (first > 0 && !startsSentence(first))
        --first;
    for (size_t word = first; word < tokens.size() && (word <= at || !startsSentence(word)); ++word) {
        // "Have never" and "is always" tell how things are, not how they must be.
        const auto earlier = before(word);
        if ((roles[word] & WordRole::Rule) && !(earlier && (roles[*earlier] & WordRole::Stative)))
            return true;
    }
    return false;
}

} // namespace mos
