#pragma once

#include "text/tokenized_text.h"

#include <compare>

namespace mos {

// Offsets into a text.
struct TextRange
{
    qsizetype begin = 0;
    qsizetype end = 0;

    [[nodiscard]] qsizetype size() const { return end - begin; }
    [[nodiscard]] bool contains(const TextRange &other) const { return begin <= other.begin && other.end <= end; }
    [[nodiscard]] bool overlaps(const TextRange &other) const { return begin < other.end && other.begin < end; }
    auto operator<=>(const TextRange &) const = default;
};

// A part of a passage that can be understood alone.
struct TextExcerpt
{
    TextRange body;
    std::vector<TextRange> context{}; // before it: a page's title, a table's header, the line that opens a list

    [[nodiscard]] std::vector<TextRange> ranges() const;
    // Whether a token is in the body or its context.
    [[nodiscard]] bool holds(const Token &token) const;
};

// How finely a passage is cut.
enum class Prose {
    Message,  // into sentences
    Document, // into paragraphs
    Page,     // likewise, under its first line
};

// A short passage is one excerpt, unless it has a table. A table is cut into rows, and fenced code is not cut.
std::vector<TextExcerpt> cutExcerpts(const TokenizedText &passage, Prose prose);

// The ranges in order, each character once, with "…" where something between them is left out.
QString quoteRanges(QStringView text, std::vector<TextRange> ranges);

// The sentences in which a user states a preference, constraint, rule or personal detail.
std::vector<TextRange> findLastingStatements(const TokenizedText &passage);

} // namespace mos
