#include "text/sentence_classifier.h"

#include "base/files.h"
#include "text/splitting.h"

#include <QVarLengthArray>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

namespace mos {
namespace {

using Weights = std::array<qint16, 5>; // in hundredths, in the order of SentenceKind's members

// A word or mark with its FNV-1a hash, which for a literal is worked out at compile time.
struct Part
{
    constexpr Part(std::string_view part = {}) : text(part)
    {
        for (const char c : part)
            hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3U;
    }

    std::string_view text;
    quint64 hash = 0xcbf29ce484222325U;
};

// Never 0, which marks a free place in a table.
quint32 keyOf(const Part &first, const Part &second)
{
    return static_cast<quint32>(((first.hash ^ std::rotl(second.hash, 23)) * 0x9e3779b97f4a7c15U) >> 32U) | 1U;
}

// Open addressing, since recall looks up tens of thousands of features for one prompt.
class WeightTable
{
public:
    // Each line has a feature and its weights, with tabs between. The feature with no name is the bias.
    WeightTable()
    {
        const QByteArray file = readResource("models/sentences.tsv");
        m_rows.resize(std::bit_ceil(2 * static_cast<size_t>(file.count('\n'))));
        for (std::string_view rest(file.constData(), static_cast<size_t>(file.size())); !rest.empty();) {
            const std::string_view line = rest.substr(0, rest.find('\n'));
            rest.remove_prefix(std::min(line.size() + 1, rest.size()));
            const std::string_view feature = line.substr(0, line.find('\t'));
            const size_t space = std::min(feature.find(' '), feature.size());
            const quint32 key = keyOf(feature.substr(0, space), feature.substr(std::min(space + 1, feature.size())));
            Row &row = m_rows[placeOf(key)];
            row.key = key;
            const char *next = line.data() + feature.size();
            for (qint16 &weight : row.weights)
                next = std::from_chars(next + 1, line.data() + line.size(), weight).ptr;
        }
    }

    // Zeros for an unknown feature.
    const Weights &operator[](quint32 key) const { return m_rows[placeOf(key)].weights; }

private:
    struct Row
    {
        quint32 key = 0;
        Weights weights{};
    };

    [[nodiscard]] size_t placeOf(quint32 key) const
    {
        size_t place = (key >> 1U) & (m_rows.size() - 1);
        while (m_rows[place].key != 0 && m_rows[place].key != key)
            place = (place + 1) & (m_rows.size() - 1);
        return place;
    }

    std::vector<Row> m_rows;
};

// A role is the same in every language, so what is learned of it in one carries over to the others.
const Part &classOf(const Reading &reading, size_t at)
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
void visitFeatures(const Reading &reading, qsizetype begin, qsizetype end, const Visit &visit)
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

void forEachSentenceFeature(const Reading &reading, qsizetype begin, qsizetype end,
                            const std::function<void(std::string_view, std::string_view)> &visit)
{
    visitFeatures(reading, begin, end, [&](const Part &first, const Part &second) { visit(first.text, second.text); });
}

SentenceKind SentenceKind::of(const Reading &reading, qsizetype begin, qsizetype end)
{
    static const WeightTable table;
    // A feature counts once. A character makes at most one step, and a step four features.
    QVarLengthArray<quint32, 2048> seen(
        static_cast<qsizetype>(std::bit_ceil((5 * static_cast<size_t>(end - begin)) + 8)));
    std::ranges::fill(seen, 0);
    std::array<int, 5> sum{};
    int count = 0;
    visitFeatures(reading, begin, end, [&](const Part &first, const Part &second) {
        const quint32 key = keyOf(first, second);
        qsizetype place = (key >> 1U) & (seen.size() - 1);
        while (seen[place] != 0 && seen[place] != key)
            place = (place + 1) & (seen.size() - 1);
        if (std::exchange(seen[place], key) != 0)
            return;
        ++count;
        std::ranges::transform(sum, table[key], sum.begin(), std::plus());
    });
    // A long sentence has more features, but is not that much surer.
    const float scale = 1 / std::sqrt(std::sqrt(static_cast<float>(count)));
    const Weights &bias = table[keyOf({}, {})];
    const auto logOdds = [&](size_t head) {
        return (static_cast<float>(bias[head]) + (scale * static_cast<float>(sum[head]))) / 100;
    };
    return {logOdds(0), logOdds(1), logOdds(2), logOdds(3), logOdds(4)};
}

float lastingInAnyClause(const Reading &reading, qsizetype begin, qsizetype end)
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
