#include "text/amounts.h"

#include <QRegularExpression>

namespace mos {
namespace {

constexpr size_t maxStepsToMonth = 2; // "12 de diciembre"

std::string monthNear(const TokenizedText &reading, size_t at)
{
    for (size_t near = at > 0 ? at - 1 : 0; near <= at + maxStepsToMonth && near < reading.tokens.size(); ++near) {
        for (const Lexicon *language : {reading.language, &Lexicon::english()}) {
            if (const auto month = language->months.find(reading.tokens[near].word); month != language->months.end())
                return std::to_string(month->second);
        }
    }
    return {};
}

} // namespace

Amounts amountsIn(const TokenizedText &reading)
{
    static const QRegularExpression figure(
        R"((?<![\w.:/-])(?:(?<clock>\d\d?[:h]\d\d|\d\d? ?[ap]m)\b|\p{Sc} ?(?<money>\d[\d.,]*\b)|)"
        R"((?<number>\d+(?:[.,]\d+)*)(?: ?(?<percent>%)| ?(?<currency>\p{Sc}|(?:eur|euros?|usd|gbp|chf|dollars?)\b))?))",
        QRegularExpression::CaseInsensitiveOption);
    Amounts amounts;
    for (const QRegularExpressionMatch &match : figure.globalMatch(reading.text)) {
        const std::string number = match.captured(u"number").toStdString();
        const auto next = std::ranges::find_if(reading.tokens, [&](const Token &token) {
            return token.isInSequence() && token.begin >= match.capturedEnd();
        });
        const auto at = static_cast<size_t>(next - reading.tokens.begin());
        if (match.hasCaptured(u"clock"))
            amounts["$clock"].insert(match.captured(u"clock").toStdString());
        else if (match.hasCaptured(u"money") || match.hasCaptured(u"currency"))
            amounts["$money"].insert(number + match.captured(u"money").toStdString());
        else if (match.hasCaptured(u"percent"))
            amounts["$percent"].insert(number);
        else if (std::string month = at > 0 && number.size() <= 2 ? monthNear(reading, at - 1) : ""; !month.empty())
            amounts["$date"].insert(month.append("-").append(number));
        else if (next != reading.tokens.end() && next->begin == match.capturedEnd() + 1 && !reading.isGrammar(at))
            amounts[next->term].insert(number);
    }
    return amounts;
}

bool differ(const Amounts &first, const Amounts &second)
{
    return std::ranges::any_of(first, [&](const auto &ours) {
        const auto theirs = second.find(ours.first);
        return theirs != second.end() && !std::ranges::includes(ours.second, theirs->second) &&
               !std::ranges::includes(theirs->second, ours.second);
    });
}

} // namespace mos
