#pragma once

#include "text/excerpts.h"
#include "text/statement_classifier.h"

namespace mos {

// A user's words, cut wherever one thought may end and another begin.
class Clauses
{
public:
    // Clauses that belong together, such as a value and its reason.
    struct Thought
    {
        TextRange range;
        TextRange sentences; // that it lies in
        StatementKind kind;
    };

    // The text must outlive it.
    Clauses(const QString &text, const std::vector<TextRange> &sentences);

    [[nodiscard]] std::vector<Thought> thoughts() const;

    // What the fitted models read.
    [[nodiscard]] size_t size() const { return m_clauses.size(); }
    [[nodiscard]] TextRange rangeOf(size_t first, size_t last) const;
    [[nodiscard]] FeatureNames jointFeatures(size_t second) const;
    [[nodiscard]] FeatureNames runFeatures(size_t first, size_t last) const;

private:
    struct Clause
    {
        TextRange range;
        TextRange sentence;
        std::string mark; // between it and the one before
        TokenizedText reading;
        FeatureNames features;
    };

    void add(TextRange range, TextRange sentence);
    [[nodiscard]] bool joinsPrevious(size_t second, const Tagging &tagging) const;

    const QString &m_text;
    std::vector<Clause> m_clauses;
};

} // namespace mos
