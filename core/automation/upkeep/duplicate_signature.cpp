#include "automation/upkeep/duplicate_signature.h"

#include "text/content_terms.h"
#include "text/patterns.h"
#include "text/tokenized_text.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

namespace mos {

namespace {

constexpr size_t termsPerAddedOne = 4;

const std::string &meaningOf(const std::string &term)
{
    static const auto firsts = [] {
        std::unordered_map<std::string, std::string> all;
        for (const QString &line : patternLines("same meaning")) {
            const std::vector<Token> words = analyze(line);
            for (const Token &word : words)
                all.emplace(word.term, words.front().term);
        }
        return all;
    }();
    const auto found = firsts.find(term);
    return found == firsts.end() ? term : found->second;
}

bool has(const std::vector<std::string> &list, const std::string &word)
{
    return std::ranges::find(list, word) != list.end();
}

// "In editors I like dark mode" is "I like dark mode in editors", but "tabs over spaces" is not "spaces over tabs".
bool isSameOrder(const std::vector<std::string> &a, std::vector<std::string> b, bool isFronted)
{
    if (const auto first = isFronted && a.size() > 2 ? std::ranges::find(b, a.front()) : b.end(); first != b.end())
        std::ranges::rotate(b, first);
    return a == b;
}

} // namespace

DuplicateSignature::DuplicateSignature(const QString &statement)
{
    static const QRegularExpression telling = pattern("^{telling}$");
    static const QRegularExpression figureOrSign(
        R"([-+−]?\p{N}[\p{N}\p{L}.,:/-]*(?<![.,:/-])|[\p{S}%#*@]+|\b\p{Lu}(?<!\bI|^A)\b|(?<!\w)(?:--?|[~./]+)\w\S*(?<![.,]))",
        QRegularExpression::UseUnicodePropertiesOption);
    static const std::set<std::string_view> prepositions = {"about", "at", "by", "for", "in", "on", "to", "with"};
    for (const QRegularExpressionMatch &match : figureOrSign.globalMatch(statement))
        m_details.push_back(match.captured().toStdString());

    const TokenizedText reading(statement);
    const bool isEnglish = reading.isEnglish() || reading.language == &Lexicon::english();
    for (size_t at = 0; at < reading.tokens.size(); ++at) {
        const Token &token = reading.tokens[at];
        // In another language we cannot tell which words turn the meaning, so all of them count.
        if (token.kind == Token::Kind::Identifier || (token.isInSequence() && !isEnglish) ||
            token.kind == Token::Kind::Character || QString::fromStdString(token.word).contains(telling)) {
            m_details.push_back(token.word);
        } else if (token.word == "on" && !reading.after(at)) {
            m_details.emplace_back("switched on");
        }
        if (prepositions.contains(token.word)) {
            m_prepositions.push_back(token.word);
            m_opensWithPreposition = m_opensWithPreposition || at == 0;
        }
        if (!token.isInSequence() || reading.isGrammar(at) || isFraming(token.word))
            continue;
        const std::string &term = meaningOf(token.term);
        if (!has(m_terms, term))
            m_terms.push_back(term);
        // "Works" and "worked" have one term, as have "runs" and "ran", and "Robert" and "Roberts".
        if (token.word.ends_with("ed") || !token.word.starts_with(token.term.substr(0, token.term.size() - 1)))
            m_details.emplace_back("past");
        if (reading.isCapitalised(at))
            m_names.push_back(token.word);
        m_words.push_back(token.word);
        if (Lexicon::english().commonnessOf(token.word) == Commonness::Common)
            m_plainTerms.push_back(term);
    }
}

bool DuplicateSignature::covers(const DuplicateSignature &other) const
{
    const auto hasNamesOf = [](const DuplicateSignature &a, const DuplicateSignature &b) {
        return std::ranges::all_of(b.m_names, [&](const std::string &name) { return has(a.m_words, name); });
    };
    if (other.m_terms.empty() || m_details != other.m_details || !hasNamesOf(*this, other) || !hasNamesOf(other, *this))
        return false;
    if (!std::ranges::all_of(other.m_prepositions, [&](const std::string &word) { return has(m_prepositions, word); }))
        return false;
    std::vector<std::string> shared;
    for (const std::string &term : m_terms) {
        if (has(other.m_terms, term))
            shared.push_back(term);
        else if (!has(m_plainTerms, term)) // it may be a name in lower case
            return false;
    }
    return m_terms.size() - shared.size() <= shared.size() / termsPerAddedOne &&
           isSameOrder(other.m_terms, shared, m_opensWithPreposition != other.m_opensWithPreposition);
}

double DuplicateSignature::cosine(const DuplicateSignature &other) const
{
    const auto shared =
        std::ranges::count_if(m_terms, [&](const std::string &term) { return has(other.m_terms, term); });
    return shared == 0 ? 0 : static_cast<double>(shared) / std::sqrt(m_terms.size() * other.m_terms.size());
}

} // namespace mos
