#include "search/passage.h"

#include "base/hash.h"
#include "text/excerpts.h"
#include "text/language.h"
#include "text/splitting.h"

#include <QStringList>

#include <algorithm>

namespace mos {
namespace {

constexpr ptrdiff_t maxStatementsAtEachEnd = 12; // of a message; a pasted memoir is not a hundred preferences

} // namespace

std::vector<Partition> partitionsOf(const std::vector<qint64> &scopeIds, Visibility visibility)
{
    std::vector<Partition> partitions(scopeIds.size());
    std::ranges::transform(scopeIds, partitions.begin(),
                           [visibility](qint64 id) { return partitionOf(id, visibility); });
    return partitions;
}

std::vector<Partition> statementPartitionsOf(const std::vector<qint64> &scopeIds)
{
    std::vector<Partition> partitions = partitionsOf(scopeIds, Visibility::Recallable);
    std::ranges::transform(partitions, partitions.begin(), statementPartitionOf);
    return partitions;
}

PassageTerms::PassageTerms(const QString &text, const QString &author, Speaker speaker)
    : PassageTerms(text, analyze(text), author, speaker)
{}

PassageTerms::PassageTerms(const QString &text, const std::vector<Token> &tokens, const QString &author,
                           Speaker speaker)
{
    const Lexicon &language = languageOf(text, tokens);
    std::vector<std::string> stems;
    std::vector<const std::string *> terms;
    terms.reserve(tokens.size() + 1);
    for (const Token &token : tokens) {
        if (!token.term.empty()) {
            terms.push_back(&token.term);
            length += token.isInSequence() ? 1 : 0;
        }
        if (std::string stem = nativeStem(text, token, language); !stem.empty())
            stems.push_back(std::move(stem));
    }
    for (const std::string &stem : stems)
        terms.push_back(&stem);
    std::string byAuthor;
    if (const auto name = analyze(author); !name.empty() && speaker != Speaker::Tool) {
        byAuthor = authorTerm(name.front().word);
        authorKey = authorKeyOf(name.front().word);
        terms.push_back(&byAuthor);
    }
    std::ranges::sort(terms, [](const std::string *a, const std::string *b) { return *a < *b; });
    counts.reserve(terms.size());
    for (const std::string *term : terms) {
        if (!counts.empty() && counts.back().first == *term)
            ++counts.back().second;
        else
            counts.emplace_back(*term, 1);
    }
}

AnalyzedText::AnalyzedText(const QString &text, QString by, Speaker as) : author(std::move(by)), speaker(as)
{
    QStringList lasting;
    for (const QString &piece : splitPassages(text)) {
        if (speaker != Speaker::User) {
            pieces.push_back({piece, PassageTerms(piece, author, speaker)});
            continue;
        }
        const TokenizedText reading(piece);
        pieces.push_back({piece, PassageTerms(piece, reading.tokens, author, speaker)});
        for (const TextRange &range : findLastingStatements(reading))
            lasting << piece.sliced(range.begin, range.size());
    }
    lasting.removeDuplicates();
    if (lasting.size() > 2 * maxStatementsAtEachEnd)
        lasting.remove(maxStatementsAtEachEnd, lasting.size() - (2 * maxStatementsAtEachEnd));
    for (const QString &sentence : std::as_const(lasting))
        statements.push_back(
            {sentence, sentence == text ? pieces.front().terms : PassageTerms(sentence, author, speaker)});
}

std::string authorTerm(const std::string &firstName)
{
    return '@' + firstName;
}

quint32 authorKeyOf(const std::string &firstName)
{
    return static_cast<quint32>(stableHash(QByteArrayView(firstName))) | 1U;
}

} // namespace mos
