#pragma once

#include "base/names.h"

#include <array>

namespace mos {

// What the relevance model knows of a sentence of the prompt and an excerpt. Most lie between 0 and 1.
enum class Feature {
    // The sentence, and so the same for all its candidates
    Bias,
    Personal,             // by its grammar, it asks about the speakers
    General,              // its answer is the same for everybody
    GeneralPrompt,        // likewise, of the whole prompt
    Sentences,            // log of how many are searched for: each is one more chance of a false hit
    Words,                // log of its topical words
    StoreSize,            // log
    BackgroundSimilarity, // the similarity of the tenth nearest: in a large store something is near every prompt
    Nearest,              // the similarity of the nearest

    // The keyword index's scores, as shares of the best
    LogRank,
    LogRankButReplies, // the same, but only a reply is compared with replies
    Keyword,
    Previous, // of the passage before, which may be the question that this one answers
    Next,
    Conversation,

    // The sentence's words, each counted by its rarity
    Coverage,       // the share that the excerpt has
    Elsewhere,      // that another excerpt of its message or page has more
    NearbyCoverage, // that the turns around it have
    AllWords,
    Rarity,      // of those that it has, summed
    MissesOwned, // "my boss" is asked about, and it has no boss
    Phrase,
    Name,
    Owned,       // both speak of "my cat"
    Definite,    // both speak of "the blog"
    Uncommon,    // a word in common that is rare in the language
    Heading,     // a word in a page's title or heading
    Cell,        // its coverage, if the sentence names both a table's row and a column
    OtherDetail, // the share that a short message lacks: "My cat is called Biscuit" for "What is my boss called?"

    Similarity,
    Paraphrase, // similarity that no shared word explains

    // The excerpt
    Reply,
    LongReply, // a part of one
    Advice,    // a reply that any model could write again
    Page,
    Row, // of a table
    Fact,
    Favoured,    // by the speaker asked about
    Lasting,     // how much it reads like a lasting statement
    Instruction, // it lays down a "never" or "always"
    Question,
    Number, // it has a digit
    Asked,  // it has a time or an amount, and that is what is asked for
    FirstPerson,
    PastTense,
    Names,
    Length, // log
    Partial,
    SameProject, // as the one that is meant
    OtherProject,
    ProjectCoverage,   // its coverage, if it is the same project's
    ProjectSimilarity, // likewise
    ProjectCode,       // it is the same project's, and has a command or a name in backticks
    InPeriod,          // that the sentence names
    OnDay,
};

inline constexpr qsizetype maxDetailLength = 50; // of a message that says one thing

inline constexpr size_t featureCount = static_cast<size_t>(Feature::OnDay) + 1;

inline const Names<Feature> featureNames = {"bias",
                                            "personal",
                                            "general",
                                            "general_prompt",
                                            "sentences",
                                            "words",
                                            "store_size",
                                            "crowd",
                                            "nearest",
                                            "log_rank",
                                            "log_rank_but_replies",
                                            "keyword",
                                            "previous",
                                            "next",
                                            "thread",
                                            "coverage",
                                            "elsewhere",
                                            "nearby_coverage",
                                            "all_words",
                                            "rarity",
                                            "misses_owned",
                                            "phrase",
                                            "name",
                                            "owned",
                                            "definite",
                                            "uncommon",
                                            "heading",
                                            "cell",
                                            "other_detail",
                                            "closeness",
                                            "paraphrase",
                                            "reply",
                                            "long_reply",
                                            "advice",
                                            "page",
                                            "row",
                                            "fact",
                                            "favoured",
                                            "lasting",
                                            "instruction",
                                            "question",
                                            "number",
                                            "asked",
                                            "first_person",
                                            "past_tense",
                                            "names",
                                            "length",
                                            "partial",
                                            "same_project",
                                            "other_project",
                                            "project_coverage",
                                            "project_closeness",
                                            "project_code",
                                            "in_period",
                                            "on_day"};

struct Features
{
    float &operator[](Feature feature) { return values[static_cast<size_t>(feature)]; }
    float operator[](Feature feature) const { return values[static_cast<size_t>(feature)]; }

    std::array<float, featureCount> values{};
};

} // namespace mos
