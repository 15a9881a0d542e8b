#include "text/sentence_classifier.h"

#include "text/splitting.h"

namespace mos {
namespace {

using Part = FeaturePart;

// A role is the same in every language, so what is learned of it in one carries over to the others.
const Part &classOf(const TokenizedText &reading, size_t at)
{
    using namespace std::string_view_literals;
    static constexpr std::array<std::pair<WordRole, Part>, 10> names = {{
        {WordRole::Rule, "<rule>"sv},
        {WordRole::Addressee, "<you>"sv},
        {WordRole::Self, "<i>"sv},
        {WordRole::Possessive, "<my>"sv},
        {WordRole::Recollection, "<said>"sv},
        {WordRole::Past, "<did>"sv},
        {WordRole::Question, "<wh>"sv},
        {WordRole::Modal, "<can>"sv},
        {WordRole::Anaphor, "<it>"sv},
        {WordRole::Social, "<social>"sv},
    }};
    static constexpr Part function("<function>");
    static constexpr Part number("<number>");
    static constexpr Part name("<name>");
    static constexpr Part topic("<topic>");
    static constexpr Part generic("<generic>");
    for (size_t next = 0; reading.roles[at] && next < names.size(); ++next) {
        if (reading.roles[at] & names[next].first)
            return names[next].second;
    }
    if (reading.isGrammar(at))
        return function;
    if (std::isdigit(static_cast<unsigned char>(reading.tokens[at].word.front())))
        return number;
    if (reading.isCapitalised(at) && !reading.startsSentence(at))
        return name;
    return reading.isTopical(at) ? topic : generic;
}

template <typename Visit>
void visitFeatures(const TokenizedText &reading, qsizetype begin, qsizetype end, const Visit &visit)
{
    constexpr Part none;
    Part lastWord("^");
    Part lastClass("^");
    size_t topical = 0;
    for (size_t at = 0; at < reading.tokens.size() && reading.tokens[at].begin < end; ++at) {
        const Token &token = reading.tokens[at];
        if (token.begin < begin || token.end > end || !token.isInSequence())
            continue;
        const Part word(token.term.empty() ? token.word : token.term);
        const Part &wordClass = classOf(reading, at);
        visit(word, none);
        visit(wordClass, none);
        visit(lastWord, word);
        visit(lastClass, wordClass);
        if (token.word.ends_with("ed") || token.word.ends_with("ing"))
            visit(lastWord, Part(token.word.ends_with("ed") ? "<ed>" : "<ing>"));
        topical += reading.isTopical(at) ? 1 : 0;
        lastWord = word;
        lastClass = wordClass;
    }
    static constexpr std::array<std::string_view, 6> topics = {"<0>", "<1>", "<2>", "<3>", "<4>", "<5>"};
    visit(Part(topics[std::min(topical, topics.size() - 1)]), none);
    visit(lastWord, Part("$"));
    const QStringView text = QStringView(reading.text).sliced(begin, end - begin);
    if (endsInQuestion(text))
        visit(Part("?"), none);
    if (std::ranges::any_of(
            text, [](QChar c) { return c == '{' || c == '}' || c == '=' || c == '<' || c == '>' || c == '_'; }))
        visit(Part("<code>"), none);
    if (text.endsWith(':') || (text.contains('*') && text.contains(u"**")))
        visit(Part("<label>"), none);
}

} // namespace

void forEachSentenceFeature(const TokenizedText &reading, qsizetype begin, qsizetype end,
                            const std::function<void(std::string_view, std::string_view)> &visit)
{
    visitFeatures(reading, begin, end, [&](const Part &first, const Part &second) { visit(first.text, second.text); });
}

SentenceKind SentenceKind::of(const TokenizedText &reading, qsizetype begin, qsizetype end)
{
    static const LinearModels<5> models("sentences.tsv");
    return std::bit_cast<SentenceKind>(
        models.logOddsOfEach([&](const auto &visit) { visitFeatures(reading, begin, end, visit); }));
}

std::string_view wordClassOf(const TokenizedText &reading, size_t token)
{
    return classOf(reading, token).text;
}

float lastingInAnyClause(const TokenizedText &reading, qsizetype begin, qsizetype end)
{
    constexpr qsizetype minClauseLength = 30;
    constexpr float clauseHandicap = 1; // each is one more chance of a false yes
    float best = SentenceKind::of(reading, begin, end).lasting;
    qsizetype from = begin;
    for (qsizetype at = begin + minClauseLength; end - begin >= 3 * minClauseLength && at <= end; ++at) {
        const bool endsClause =
            at == end || ((reading.text[at] == ',' || reading.text[at] == ';') && end - at >= minClauseLength);
        if (endsClause && at - from >= minClauseLength && at - from < end - begin)
            best = std::max(best, SentenceKind::of(reading, std::exchange(from, at + 1), at).lasting - clauseHandicap);
    }
    return best;
}

} // namespace mos
