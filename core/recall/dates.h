#pragma once

#include "index/searcher.h"
#include "text/analyzer.h"
#include "text/lexicon.h"

namespace mos {

struct DateMention
{
    DayFit days;
    std::vector<int> wordsUsed; // the tokens that spell it, by where they begin
};

// The dates that a sentence names: "3 May 2023", "in June", "2024-03-10", "yesterday", "last week".
DateMention findDates(QStringView sentence, const std::vector<Token> &tokens, const Lexicon &lexicon, double now);

} // namespace mos
