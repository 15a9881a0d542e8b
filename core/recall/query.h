#pragma once

#include "memory/mentions.h"
#include "recall/dates.h"
#include "search/embedding_index.h"

namespace mos {

// One sentence of a prompt, as the index and the gate see it. Each is judged alone, so that an unrelated sentence
// cannot drown the one that needs a memory.
struct Query
{
    enum class Answer { Any, Time, Amount };

    struct Word
    {
        std::string term;
        QString shown;
        Commonness commonness = Commonness::Common;
        bool topical = false;
        bool minor = false;       // another reading of characters that a word covers; it counts only when it matches
        bool bigram = false;      // may straddle two words, so that no passage has it
        bool owned = false;       // "my cat"
        bool definite = false;    // "the blog"
        bool capitalised = false; // and not because it starts the sentence
        bool identifier = false;  // "nas-07"
    };

    QString subject; // what is embedded
    bool english = false;
    std::vector<Word> words;                        // in step with lexical.terms
    std::vector<std::pair<size_t, size_t>> phrases; // words that stand side by side
    LexicalQuery lexical;
    std::optional<SentenceMeaning> embedding;
    Answer asksFor = Answer::Any;
    bool aboutPast = false;        // so that what was once true is an answer
    bool personal = false;         // by its grammar, a question about the speakers or what they have said
    bool fromConversation = false; // a vague prompt, with the subject of the turns before it

    // Probabilities.
    double recollection = 0; // only memory can answer it
    double general = 0;      // its answer is the same for everybody
};

struct Prompt
{
    bool smallTalk = false;
    double general = 0; // as a query's, of the whole
    std::vector<Query> queries;
    DateMention period;   // if a sentence asks for all that was said in some time
    bool resumes = false; // it asks where the work was left
    QString text{};       // as a trace has it
};

struct PromptOptions
{
    double now = 0;
    size_t maxQueries = 0;                   // of a long prompt, the sentences that are likeliest to need a memory
    std::function<QString()> conversation{}; // what the last turns were about; asked only for a vague prompt
    std::vector<ProjectMention> projects{};  // that the prompt names
    bool isInProject = false;                // so that "run the tests" asks for something
};

Prompt parsePrompt(const QString &text, Searcher &searcher, const PromptOptions &options);

// A deliberate search: one query, in which no word is too plain to look for.
Query parseSearch(const QString &text, Searcher &searcher, double now);

} // namespace mos
