#include "index/passage.h"

#include "base/hash.h"
#include "base/names.h"
#include "text/analyzer.h"
#include "text/splitting.h"

#include <QStringList>

#include <algorithm>

namespace mos {
namespace {

const Names<Source> sourceNames = {"facts", "fabric", "wiki", "sessions"};

} // namespace

QString sourceName(Source source)
{
    return sourceNames[source];
}

std::optional<Source> sourceNamed(const QString &name)
{
    return sourceNames.find(name);
}

std::vector<Shelf> shelvesOf(const std::vector<qint64> &scopeIds, Reach reach)
{
    std::vector<Shelf> shelves(scopeIds.size());
    std::ranges::transform(scopeIds, shelves.begin(), [reach](qint64 id) { return shelfOf(id, reach); });
    return shelves;
}

PassageTerms::PassageTerms(const QString &text, const QString &author, Speaker speaker)
{
    std::vector<Token> tokens = analyze(text);
    std::vector<const std::string *> terms;
    terms.reserve(tokens.size() + 1);
    for (const Token &token : tokens) {
        if (!token.term.empty()) {
            terms.push_back(&token.term);
            length += token.isInSequence() ? 1 : 0;
        }
    }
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
    for (const QStringView view : splitPassages(text)) {
        const QString piece = view.size() == text.size() ? text : view.toString();
        pieces.push_back({piece, PassageTerms(piece, author, speaker)});
    }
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
