#pragma once

#include "text/linear_models.h"
#include "text/tokenized_text.h"

#include <functional>

namespace mos {

// What kind of sentence a text is, each as log odds. They come from logistic models over its words, so they need no
// embedding model. tests/bench/fit_sentences.py fits them.
struct SentenceKind
{
    // Of the part of the text between two offsets.
    static SentenceKind of(const TokenizedText &reading, qsizetype begin, qsizetype end);
    static SentenceKind of(const TokenizedText &reading) { return of(reading, 0, reading.text.size()); }

    float lasting = 0;      // the user's preference, constraint, rule or personal detail
    float advice = 0;       // a part of a reply that any model could write again
    float general = 0;      // a prompt whose answer is the same for everybody
    float recollection = 0; // a prompt that only memory can answer
    float vague = 0;        // a prompt that leans on the conversation for its subject
};

// As SentenceKind::lasting, for a sentence that may state it in one clause and go on to something else.
float lastingInAnyClause(const TokenizedText &reading, qsizetype begin, qsizetype end);

// The features that those models read: one word or mark, or two in a row.
void forEachSentenceFeature(const TokenizedText &reading, qsizetype begin, qsizetype end,
                            const std::function<void(std::string_view, std::string_view)> &visit);

// Such as "<my>" or "<number>".
std::string_view wordClassOf(const TokenizedText &reading, size_t token);

} // namespace mos
