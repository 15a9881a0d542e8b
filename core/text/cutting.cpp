#include "text/cutting.h"

#include "text/content_terms.h"
#include "text/splitting.h"

#include <ranges>

namespace mos {
namespace {

constexpr qsizetype maxCutSentenceLength = 2000;
constexpr int maxSpanningMatches = 50; // each costs a search of the whole text
constexpr qsizetype maxCharactersRead = 200'000;

} // namespace

std::vector<TextRange> sentencesOf(const QString &text)
{
    std::vector<TextRange> sentences;
    for (const QStringView sentence : splitSentences(text, maxCutSentenceLength))
        sentences.push_back({sentence.begin() - text.cbegin(), sentence.end() - text.cbegin()});
    return sentences;
}

std::vector<TextRange> sentencesWhere(const QString &text, const TextTest &matches)
{
    std::vector<TextRange> sentences = sentencesOf(text);
    std::erase_if(sentences,
                  [&](TextRange sentence) { return !matches(text.sliced(sentence.begin, sentence.size())); });
    return sentences;
}

std::vector<TextRange> sentencesHolding(const QString &text, const TextTest &holds)
{
    if (!holds(text))
        return {};
    std::vector<TextRange> found = sentencesWhere(text, holds);
    std::vector<TextRange> left;
    std::ranges::set_difference(sentencesOf(text), found, std::back_inserter(left));
    for (int round = 0; !left.empty() && holds(without(text, found)); ++round) {
        const auto runHolds = [&](size_t first, size_t last) {
            std::vector<TextRange> cuts = found;
            cuts.push_back({0, left[first].begin});
            cuts.push_back({left[last].end, text.size()});
            return holds(without(text, cuts));
        };
        const auto places = std::views::iota(size_t(0), left.size());
        const auto end = std::ranges::partition_point(places, [&](size_t last) { return !runHolds(0, last); });
        if (round == maxSpanningMatches || end == places.end())
            return sentencesOf(text);
        const size_t last = *end;
        const auto starts = std::views::iota(size_t(1), last + 1);
        const auto first =
            std::ranges::partition_point(starts, [&](size_t start) { return runHolds(start, last); }) - starts.begin();
        const auto after = left.begin() + static_cast<ptrdiff_t>(last) + 1;
        found.insert(found.end(), left.begin() + first, after);
        left.erase(left.begin() + first, after);
    }
    std::ranges::sort(found);
    return found;
}

std::vector<TextRange> tidiedCuts(const QString &text, std::vector<TextRange> cuts)
{
    std::erase_if(cuts, [](TextRange cut) { return cut.size() <= 0; });
    std::ranges::sort(cuts);
    std::vector<TextRange> joined;
    for (const TextRange &cut : cuts) {
        if (!joined.empty() && (cut.begin <= joined.back().end ||
                                QStringView(text).first(cut.begin).sliced(joined.back().end).trimmed().isEmpty()))
            joined.back().end = std::max(joined.back().end, cut.end);
        else
            joined.push_back(cut);
    }
    for (TextRange &cut : joined) {
        TextRange wide = cut;
        while (wide.begin > 0 && text[wide.begin - 1].isSpace())
            --wide.begin;
        while (wide.end < text.size() && text[wide.end].isSpace())
            ++wide.end;
        // The side with more line ends stays, so that lines and paragraphs keep apart.
        const auto lineEndsIn = [&](qsizetype begin, qsizetype end) {
            return QStringView(text).first(end).sliced(begin).count('\n');
        };
        const bool keepsBefore = cut.end == wide.end || (cut.begin != wide.begin && lineEndsIn(wide.begin, cut.begin) >
                                                                                        lineEndsIn(cut.end, wide.end));
        if (wide.begin == 0 || wide.end == text.size())
            cut = wide;
        else
            cut = keepsBefore ? TextRange{cut.begin, wide.end} : TextRange{wide.begin, cut.end};
    }
    return joined;
}

QString without(const QString &text, const std::vector<TextRange> &cuts)
{
    QString kept;
    qsizetype from = 0;
    for (const TextRange &cut : tidiedCuts(text, cuts))
        kept += QStringView(text).first(cut.begin).sliced(std::exchange(from, cut.end));
    return from == 0 ? text : kept.append(QStringView(text).sliced(from));
}

QString textIn(const QString &text, const std::vector<TextRange> &ranges)
{
    QStringList parts;
    for (const TextRange &range : tidiedCuts(text, ranges))
        parts << text.sliced(range.begin, range.size()).trimmed();
    return parts.join(" … ");
}

LostWords::LostWords(const QString &lost, const QString &kept)
{
    std::set<std::string> remaining;
    for (const Token &token : analyze(kept))
        remaining.insert(token.term);
    const TokenizedText reading(QStringView(lost).left(maxCharactersRead));
    for (size_t at = 0; at < reading.tokens.size(); ++at) {
        const Token &token = reading.tokens[at];
        const bool isFigure = std::ranges::any_of(token.word, [](char c) { return c >= '0' && c <= '9'; });
        if (remaining.contains(token.term) || reading.isGrammar(at) || isFraming(token.word) ||
            (!isFigure && !reading.isTopical(at)))
            continue;
        const bool isName = reading.isCapitalised(at) && !reading.startsSentence(at);
        const bool isRare = Lexicon::english().commonnessOf(token.word) != Commonness::Common;
        const bool tells = isFigure ? token.word.size() > 2 : !token.isUnspaced() && (isName || isRare);
        (tells ? telling : everyday).insert(token.term);
    }
    if (telling.empty() && everyday.size() == 1)
        std::swap(telling, everyday);
}

bool LostWords::areIn(const QString &text) const
{
    std::set<std::string> met;
    for (const Token &token : telling.empty() && everyday.empty() ? std::vector<Token>() : analyze(text)) {
        if (everyday.contains(token.term))
            met.insert(token.term);
        if (telling.contains(token.term) || met.size() == 2)
            return true;
    }
    return false;
}

std::vector<TextRange> LostWords::sentencesIn(const QString &text) const
{
    return areIn(text) ? sentencesWhere(text, [this](const QString &sentence) { return areIn(sentence); })
                       : std::vector<TextRange>();
}

} // namespace mos
