#pragma once

#include "text/excerpts.h"

#include <functional>
#include <set>

// Taking sentences out of a text, and leaving the rest as it was.
namespace mos {

using TextTest = std::function<bool(const QString &)>;

// All of the text but its spaces: sentences, and lines that are none.
std::vector<TextRange> sentencesOf(const QString &text);
std::vector<TextRange> sentencesWhere(const QString &text, const TextTest &matches);
// Also those that hold it only together.
std::vector<TextRange> sentencesHolding(const QString &text, const TextTest &holds);

// Sorted, with those that overlap or have only space between them joined. Each takes the space on one side with it.
std::vector<TextRange> tidiedCuts(const QString &text, std::vector<TextRange> cuts);
QString without(const QString &text, const std::vector<TextRange> &cuts);
QString textIn(const QString &text, const std::vector<TextRange> &ranges);

// The words that only a lost text had. They tell what else came from it, such as a reply or a model's note.
class LostWords
{
public:
    LostWords() = default;
    LostWords(const QString &lost, const QString &kept);

    // One rare word, name or figure is enough; of everyday words it takes two.
    [[nodiscard]] bool areIn(const QString &text) const;
    [[nodiscard]] std::vector<TextRange> sentencesIn(const QString &text) const;

    // As terms.
    std::set<std::string> telling;
    std::set<std::string> everyday;
};

} // namespace mos
