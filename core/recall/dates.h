#pragma once

#include "search/searcher.h"
#include "text/tokenized_text.h"

namespace mos {

// Local days, both included.
struct DaySpan
{
    QDate first;
    QDate last;
};

struct DateMention
{
    DayFit days;
    std::vector<DaySpan> spans; // what it most likely means: without a year, the latest that has been
    bool lastSession = false;   // "last time"
    std::vector<int> wordsUsed; // the tokens that spell it, by where they begin

    [[nodiscard]] bool isEmpty() const { return spans.empty() && !lastSession; }
    [[nodiscard]] bool spells(const Token &token) const;
};

// The dates that a sentence names: "3 May 2023", "in June", "2024-03-10", "two days ago", "last week". "Today" and
// "on Monday" may as well lie ahead, so they count only if the sentence looks back.
DateMention findDates(const TokenizedText &sentence, double now, bool looksBack);

// A month, a weekday, "yesterday", "week" and the like.
bool namesTime(const Token &token, const Lexicon &language);

// Whether the word only says that a conversation is meant, as "topics" and "recap" do.
bool namesTalk(const Token &token, const Lexicon &language);

} // namespace mos
