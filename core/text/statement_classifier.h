#pragma once

#include "text/tagger.h"

// What a text is, for learning. Each member is log odds: the mean of the tagger's and of a logistic model's over the
// words, which tests/bench/fit_learning.py fits. The two go wrong in different places.
namespace mos {

FeatureNames wordFeatures(const TokenizedText &reading);

// Of a user's clause, or a few that belong together.
struct StatementKind
{
    static StatementKind of(const FeatureNames &features, const Tagging::Tags &tags);
    static StatementKind of(const TokenizedText &reading) { return of(wordFeatures(reading), Tagging(reading).of()); }
    // By the words alone, which takes a tenth of the tagger's time. False only where they plainly say no.
    static bool mayMarkChange(const FeatureNames &features);

    float lasting = 0;    // they would not want to say it again next month
    float unfinished = 0; // work that is left open
    // The rest take it to be lasting.
    float rule = 0;
    float vital = 0; // health, family, name or language
    float preference = 0;
    float setup = 0;  // a value or decision of some work
    float bound = 0;  // it holds only for the project at hand
    float change = 0; // it says that something is no longer as it was
};

// What a user's sentence does to the conversation.
struct CueKind
{
    static CueKind of(const TokenizedText &reading);

    float handover = 0; // it introduces or refers to a pasted text
    float play = 0;     // it starts pretending
    float unplay = 0;
    float retract = 0; // it takes back what was said
    float accept = 0;  // it agrees to a proposal
    float resume = 0;  // it asks where the work was left
};

// Of an assistant's sentence.
struct ReplyKind
{
    static ReplyKind of(const TokenizedText &reading);

    float choice = 0; // it proposes something that would last
    float open = 0;   // it says what is unfinished or comes next
    float done = 0;
};

} // namespace mos
