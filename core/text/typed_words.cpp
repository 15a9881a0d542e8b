#include "text/typed_words.h"

#include "text/analyzer.h"
#include "text/stemmer.h"
#include "text/unicode.h"

#include <algorithm>

namespace mos {
namespace {

constexpr size_t maxWords = 32;
constexpr qsizetype maxTextLength = 1000;

bool matches(const TypedWords::Word &word, const Token &token)
{
    if (token.term.empty())
        return false;
    return std::ranges::count(word.terms, token.term) > 0 ||
           (!word.prefix.empty() && (token.word.starts_with(word.prefix) || token.term.starts_with(word.prefix)));
}

// An unfinished word can be longer than its stem: "runni" is on its way to "running", whose term is "run".
TypedWords::Word unfinishedWord(const Token &token)
{
    constexpr size_t minStemLength = 3;
    TypedWords::Word word{{token.term.empty() ? token.word : token.term}, token.word};
    for (const char *ending :
         {"g", "ng", "ing", "d", "s", "es", "ss", "ess", "n", "on", "ion", "t", "nt", "ent", "y", "ly"}) {
        const std::string stem = termOf(token.word + ending);
        if (stem.size() >= minStemLength && stem.size() < token.word.size() && token.word.starts_with(stem) &&
            std::ranges::count(word.terms, stem) == 0)
            word.terms.push_back(stem);
    }
    return word;
}

} // namespace

TypedWords::TypedWords(const QString &text)
{
    const std::vector<Token> tokens = analyze(safeLeft(text, maxTextLength));
    for (const Token &token : tokens) {
        const auto covers = [&](const Token &other) {
            return other.kind == Token::Kind::Bigram && other.begin <= token.begin && token.end <= other.end;
        };
        const bool standsAlone = token.kind == Token::Kind::Character && std::ranges::none_of(tokens, covers);
        const bool unfinished = token.end == text.size() && token.kind != Token::Kind::Bigram;
        if ((token.isInSequence() || standsAlone) && (unfinished || !token.term.empty()) && m_words.size() < maxWords)
            m_words.push_back(unfinished ? unfinishedWord(token) : Word{{token.term}, {}});
    }
    // "Dinner with" should not lose its hits on the way to the next word.
    if (m_words.size() > 1 && tokens.back().term.empty() && m_words.back().prefix.size() > 1)
        m_words.pop_back();
}

std::vector<TypedWords::Span> TypedWords::spansIn(QStringView text) const
{
    std::vector<Span> spans;
    for (const Token &token : isEmpty() ? std::vector<Token>() : analyze(text)) {
        if (token.kind == Token::Kind::Identifier ||
            std::ranges::none_of(m_words, [&](const Word &word) { return matches(word, token); }))
            continue;
        if (!spans.empty() && token.begin <= spans.back().end)
            spans.back().end = std::max(spans.back().end, token.end);
        else
            spans.push_back({token.begin, token.end});
    }
    return spans;
}

bool TypedWords::allStandIn(QStringView text) const
{
    const std::vector<Token> tokens = analyze(text);
    return !isEmpty() && std::ranges::all_of(m_words, [&](const Word &word) {
        return std::ranges::any_of(tokens, [&](const Token &token) { return matches(word, token); });
    });
}

} // namespace mos
