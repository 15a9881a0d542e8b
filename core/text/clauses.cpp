#include "text/clauses.h"

#include "text/patterns.h"
#include "text/splitting.h"
#include "text/subjects.h"

namespace mos {
namespace {

constexpr qsizetype maxThoughtLength = 320;
// Too much is less harm than a fragment that cannot be understood alone.
constexpr float minJointInSentence = -0.6F;
constexpr float minJointOfFragment = -3;
constexpr float minLastingOfFragment = -1.5F;
constexpr int maxWordsOfFragment = 2;

std::string firstWords(const TokenizedText &reading, int count)
{
    std::string words;
    for (const Token &token : reading.tokens) {
        if (token.isInSequence() && count-- > 0)
            words.append(words.empty() ? "" : "_").append(token.word);
    }
    return words;
}

std::string lengthOf(const TokenizedText &reading)
{
    constexpr size_t longest = 4;
    return std::to_string(std::min<size_t>(std::bit_width(reading.tokens.size()), longest)) + '/' +
           std::to_string(std::min(reading.topicalWordCount(), 2));
}

bool hasRoleAt(const TokenizedText &reading, size_t at, WordRoles roles)
{
    return at < reading.roles.size() && (reading.roles[at] & roles);
}

bool isRequest(const TokenizedText &reading)
{
    return hasRoleAt(reading, 0, WordRole::Modal) && hasRoleAt(reading, 1, WordRole::Addressee);
}

// "and I live in Graz", "My cat is called Biscuit", "Never deploy on Fridays", or a sentence such as "db is mongo",
// which opens with a new subject and gives its value.
bool opensOwnStatement(const TokenizedText &reading, bool opensSentence, QStringView before)
{
    if (std::ranges::any_of(reading.roles, [](WordRoles roles) { return bool(roles & WordRole::Anaphor); }))
        return false;
    constexpr WordRoles self = WordRole::Self | WordRole::Possessive;
    if (!opensSentence)
        return reading.tokens.front().word == "and" && hasRoleAt(reading, 1, self);
    if (hasRoleAt(reading, 0, self) || (hasRoleAt(reading, 0, WordRole::Rule) && reading.topicalWordCount() > 1))
        return true;
    const std::vector<SubjectMention> mentions = subjectsIn(reading);
    const auto first = std::ranges::find(mentions, 0U, &SubjectMention::token);
    return first != mentions.end() && hasRoleAt(reading, 1, grammarRoles) &&
           std::ranges::any_of(
               mentions,
               [&](const SubjectMention &each) { return each.subject == first->subject && !each.value.empty(); }) &&
           std::ranges::count(subjectsIn(TokenizedText(before)), first->subject, &SubjectMention::subject) == 0;
}

} // namespace

Clauses::Clauses(const QString &text, const std::vector<TextRange> &sentences) : m_text(text)
{
    static const QRegularExpression boundary = pattern(
        R"(`[^`]*`(*SKIP)(*F)|\([^()]*\)(*SKIP)(*F)|[,;:]\s+|[，；]|\s[-–—]+\s|(?<=\S)\s+(?={clause start}\s))");
    for (const TextRange &sentence : sentences) {
        qsizetype begin = sentence.begin;
        for (const QRegularExpressionMatch &match :
             boundary.globalMatch(text.sliced(sentence.begin, sentence.size()))) {
            add({begin, sentence.begin + match.capturedStart()}, sentence);
            begin = sentence.begin + match.capturedEnd();
        }
        add({begin, sentence.end}, sentence);
    }
}

void Clauses::add(TextRange range, TextRange sentence)
{
    TokenizedText reading(QStringView(m_text).sliced(range.begin, range.size()));
    if (reading.tokens.empty())
        return;
    QString mark = "^";
    if (!m_clauses.empty()) {
        const TextRange before = m_clauses.back().range;
        const QString gap = m_text.sliced(before.end, range.begin - before.end);
        mark = m_clauses.back().sentence == sentence ? gap.trimmed().left(1) : QString(".");
        if (gap.contains('\n'))
            mark = "line";
    }
    FeatureNames features = wordFeatures(reading);
    m_clauses.push_back({range, sentence, '<' + mark.toStdString() + '>', std::move(reading), std::move(features)});
}

TextRange Clauses::rangeOf(size_t first, size_t last) const
{
    return {m_clauses[first].range.begin, m_clauses[last].range.end};
}

FeatureNames Clauses::jointFeatures(size_t second) const
{
    const Clause &before = m_clauses[second - 1];
    const Clause &after = m_clauses[second];
    FeatureNames features = {after.mark,
                             after.mark + ' ' + firstWords(after.reading, 1),
                             after.mark + " a" + lengthOf(before.reading),
                             after.mark + " b" + lengthOf(after.reading),
                             after.mark + " after" + before.mark,
                             after.mark + (second + 1 == size() ? " last" : " more")};
    for (const std::string &feature : before.features)
        features.push_back("a:" + feature);
    for (const std::string &feature : after.features)
        features.push_back("b:" + feature);
    return features;
}

// "I live in Spain" means less after "suppose", or in a sentence that asks.
FeatureNames Clauses::runFeatures(size_t first, size_t last) const
{
    const TextRange range = rangeOf(first, last);
    FeatureNames features = first == last
                                ? m_clauses[first].features
                                : wordFeatures(TokenizedText(QStringView(m_text).sliced(range.begin, range.size())));
    if (first > 0) {
        const std::string &mark = m_clauses[first].mark;
        features.push_back("@after " + mark);
        for (const int words : {1, 2})
            features.push_back("@after" + mark + ' ' + firstWords(m_clauses[first - 1].reading, words));
    }
    if (last + 1 < size()) {
        const Clause &next = m_clauses[last + 1];
        features.push_back("@before " + next.mark);
        features.push_back("@before" + next.mark + ' ' + firstWords(next.reading, 1));
    }
    if (endsInQuestion(QStringView(m_text).first(m_clauses[last].sentence.end)))
        features.emplace_back("@asks");
    return features;
}

bool Clauses::joinsPrevious(size_t second, const Tagging &tagging) const
{
    static const LinearModels<1> model("joints.tsv");
    const Clause &clause = m_clauses[second];
    const float joins = (model.logOdds(jointFeatures(second))[0] + tagging.ofFirstWord(clause.range).joins) / 2;
    const Clause &before = m_clauses[second - 1];
    const auto mayLast = [&](const Clause &each) {
        return tagging.of(each.range).statement.front() > minLastingOfFragment;
    };
    const bool isFragment =
        std::min(clause.reading.topicalWordCount(), before.reading.topicalWordCount()) <= maxWordsOfFragment;
    // Each value is a fact of its own, so that one can change without the other.
    const QStringView sentenceBefore = QStringView(m_text).sliced(before.sentence.begin, before.sentence.size());
    if (mayLast(clause) && mayLast(before) &&
        opensOwnStatement(clause.reading, clause.sentence != before.sentence, sentenceBefore))
        return false;
    if (isRequest(clause.reading) && tagging.of(clause.range).statement.front() < 0)
        return false;
    float minJoint = clause.sentence == before.sentence ? minJointInSentence : 0;
    if (isFragment && mayLast(clause) && mayLast(before))
        minJoint = minJointOfFragment;
    return clause.mark != "<line>" && joins > minJoint;
}

std::vector<Clauses::Thought> Clauses::thoughts() const
{
    std::vector<Thought> found;
    if (m_clauses.empty())
        return found;
    // What lies between the sentences is code, or somebody else's.
    QString prose(m_text.size(), ' ');
    std::ranges::transform(m_text, prose.begin(), [](QChar c) { return c == '\n' ? c : QChar(' '); });
    for (const Clause &clause : m_clauses)
        std::copy_n(m_text.begin() + clause.sentence.begin, clause.sentence.size(),
                    prose.begin() + clause.sentence.begin);
    const Tagging tagging{TokenizedText(prose)};
    for (size_t first = 0, last = 0; first < size(); first = ++last) {
        while (last + 1 < size() && rangeOf(first, last + 1).size() <= maxThoughtLength &&
               joinsPrevious(last + 1, tagging))
            ++last;
        found.push_back({rangeOf(first, last),
                         {m_clauses[first].sentence.begin, m_clauses[last].sentence.end},
                         StatementKind::of(runFeatures(first, last), tagging.of(rangeOf(first, last)))});
    }
    return found;
}

} // namespace mos
