#include "text/content_terms.h"

#include "text/tokenized_text.h"

#include <algorithm>
#include <set>

namespace mos {

bool isFraming(std::string_view word)
{
    static const std::set<std::string_view> framing = {"user", "remember", "please", "now", "actually", "currently"};
    return framing.contains(word);
}

ContentTerms::ContentTerms(QStringView text)
{
    static const std::set<std::string_view> negations = {"no", "not", "never", "cannot", "dont", "doesnt"};
    const TokenizedText reading(text);
    std::set<std::string_view> seen;
    for (size_t at = 0; at < reading.tokens.size(); ++at) {
        const Token &token = reading.tokens[at];
        const bool endsContraction = // not the T of AT&T
            token.word == "t" && token.begin > 1 && QStringView(u"'’`´").contains(text[token.begin - 1]) &&
            text[token.begin - 2].toLower() == 'n';
        negated = negated || endsContraction || negations.contains(token.word);
        if (token.isInSequence() && !reading.isGrammar(at) && !isFraming(token.word) && seen.insert(token.term).second)
            terms.push_back(token.term);
    }
}

bool ContentTerms::has(const std::string &term) const
{
    return std::ranges::find(terms, term) != terms.end();
}

size_t ContentTerms::countIn(const ContentTerms &other) const
{
    return static_cast<size_t>(std::ranges::count_if(terms, [&](const std::string &term) { return other.has(term); }));
}

double ContentTerms::shareIn(const ContentTerms &other) const
{
    return terms.empty() ? 0 : static_cast<double>(countIn(other)) / static_cast<double>(terms.size());
}

} // namespace mos
