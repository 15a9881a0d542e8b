#include "text/statement_classifier.h"

#include "text/sentence_classifier.h"
#include "text/subjects.h"

#include <numeric>

namespace mos {
namespace {

constexpr size_t prefixLength = 4; // bytes; enough to know a word again through a typo or an ending
constexpr float plainlyNot = -3;

template <typename Kind, size_t Count>
Kind meanOf(std::array<float, Count> byWords, const std::array<float, Count> &byTagger)
{
    std::ranges::transform(byWords, byTagger, byWords.begin(), [](float a, float b) { return std::midpoint(a, b); });
    return std::bit_cast<Kind>(byWords);
}

std::string paired(std::string_view first, std::string_view second)
{
    return std::string(first).append(second.empty() ? "" : " ").append(second);
}

const LinearModels<8> &statementModels()
{
    static const LinearModels<8> models("statements.tsv");
    return models;
}

} // namespace

FeatureNames wordFeatures(const TokenizedText &reading)
{
    FeatureNames features;
    forEachSentenceFeature(reading, 0, reading.text.size(), [&](std::string_view first, std::string_view second) {
        features.push_back(paired(first, second));
    });
    std::string_view lastWord = "^";
    std::string_view lastClass = "^";
    for (size_t at = 0; at < reading.tokens.size(); ++at) {
        const Token &token = reading.tokens[at];
        if (token.kind == Token::Kind::Identifier)
            features.emplace_back("<identifier>");
        if (!token.isInSequence())
            continue;
        const std::string_view word = token.term.empty() ? token.word : token.term;
        const std::string_view wordClass = wordClassOf(reading, at);
        features.push_back(paired(lastWord, wordClass));
        features.push_back(paired(lastClass, word));
        if (token.word != word)
            features.push_back(paired("<form>", token.word));
        if (token.word.size() > prefixLength && std::ranges::all_of(token.word, [](char c) { return c > 0; }))
            features.push_back(paired("<start>", token.word.substr(0, prefixLength)));
        if (reading.isTopical(at) && !token.traits.isEnglishWord && reading.language == &Lexicon::english())
            features.push_back(paired(lastWord, "<rare>"));
        lastWord = word;
        lastClass = wordClass;
    }
    for (const SubjectMention &mention : subjectsIn(reading)) {
        features.push_back(paired("<subject>", mention.subject));
        features.emplace_back(mention.value.empty() ? "<subject>" : "<value>");
    }
    if (reading.text.contains('`'))
        features.emplace_back("<command>");
    return features;
}

StatementKind StatementKind::of(const FeatureNames &features, const Tagging::Tags &tags)
{
    return meanOf<StatementKind>(statementModels().logOdds(features), tags.statement);
}

bool StatementKind::mayMarkChange(const FeatureNames &features)
{
    return std::bit_cast<StatementKind>(statementModels().logOdds(features)).change >= plainlyNot;
}

CueKind CueKind::of(const TokenizedText &reading)
{
    static const LinearModels<6> models("cues.tsv");
    const auto byWords = models.logOdds(wordFeatures(reading));
    // Most prompts are plainly no cue, and the tagger would add to each hook's time.
    return std::ranges::max(byWords) < plainlyNot ? std::bit_cast<CueKind>(byWords)
                                                  : meanOf<CueKind>(byWords, Tagging(reading).of().cue);
}

ReplyKind ReplyKind::of(const TokenizedText &reading)
{
    static const LinearModels<3> models("replies.tsv");
    return meanOf<ReplyKind>(models.logOdds(wordFeatures(reading)), Tagging(reading).of().reply);
}

} // namespace mos
