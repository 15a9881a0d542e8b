#pragma once

#include "text/excerpts.h"
#include "text/linear_models.h"
#include "text/tokenized_text.h"

// A small recurrent network that reads a text in both directions, and so judges each word by all that stands around it.
// tests/bench/fit_tagger.py fits it.
namespace mos {

// A word of running text. The first feature is its term.
struct TaggerStep
{
    TextRange range;
    FeatureNames features;
};

std::vector<TaggerStep> taggerSteps(const TokenizedText &reading);

class Tagging
{
public:
    // Log odds, in the order of the kinds in statement_classifier.h.
    struct Tags
    {
        std::array<float, 8> statement;
        std::array<float, 6> cue;
        std::array<float, 3> reply;
        float joins; // the word goes on with the thought of the one before
    };

    explicit Tagging(const TokenizedText &reading);

    // The mean over the words that begin in the range.
    [[nodiscard]] Tags of(TextRange range = {0, std::numeric_limits<qsizetype>::max()}) const;
    [[nodiscard]] Tags ofFirstWord(TextRange range) const;

private:
    using Row = std::array<float, sizeof(Tags) / sizeof(float)>;

    std::vector<qsizetype> m_begins;
    std::vector<Row> m_rows;
};

} // namespace mos
