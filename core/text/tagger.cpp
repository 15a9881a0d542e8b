#include "text/tagger.h"

#include "compute/kernels.h"
#include "text/sentence_classifier.h"
#include "text/subjects.h"

#include <cstring>
#include <unordered_map>

namespace mos {
namespace {

// Enough to know a word again through a typo, and its part of speech.
constexpr qsizetype stepPrefixLength = 4;
constexpr qsizetype suffixLength = 3;
constexpr qsizetype maxMarks = 3;

void addMarks(FeatureNames &features, const std::string &side, QStringView gap)
{
    QString marks;
    for (const QChar mark : gap) {
        if ((!mark.isSpace() || mark == '\n') && !marks.contains(mark) && marks.size() < maxMarks)
            marks += mark;
    }
    for (const QChar mark : marks)
        features.push_back(side + (mark == '\n' ? "line" : mark.isSurrogate() ? "emoji" : QString(mark).toStdString()));
}

FeatureNames featuresOfWord(const TokenizedText &reading, size_t at)
{
    const Token &token = reading.tokens[at];
    FeatureNames features = {token.term.empty() ? token.word : token.term, std::string(wordClassOf(reading, at))};
    if (token.word != features.front())
        features.push_back("<form>" + token.word);
    const QString word = QString::fromStdString(token.word);
    if (word.size() > stepPrefixLength) {
        features.push_back("<start>" + word.first(stepPrefixLength).toStdString());
        features.push_back("<end>" + word.last(suffixLength).toStdString());
    }
    if (token.isUnspaced())
        features.push_back("<start>" + word.first(1).toStdString());
    if (reading.isTopical(at) && !token.traits.isEnglishWord && reading.language == &Lexicon::english())
        features.emplace_back("<rare>");
    return features;
}

constexpr size_t width = 48;
constexpr size_t hidden = 64;
constexpr size_t heads = sizeof(Tagging::Tags) / sizeof(float);

template <size_t Size>
using Vector = std::array<float, Size>;
template <size_t Inputs, size_t Outputs>
using Matrix = std::array<Vector<Outputs>, Inputs>;

template <size_t Inputs, size_t Outputs>
Vector<Outputs> product(const Vector<Inputs> &input, const Matrix<Inputs, Outputs> &matrix, Vector<Outputs> sum)
{
    // Four rows at a time, since storing the sums costs more than the arithmetic.
    static_assert(Inputs % 4 == 0);
    for (size_t row = 0; row < Inputs; row += 4) {
        for (size_t column = 0; column < Outputs; ++column) {
            sum[column] = sum[column] + (input[row] * matrix[row][column]) +
                          (input[row + 1] * matrix[row + 1][column]) + (input[row + 2] * matrix[row + 2][column]) +
                          (input[row + 3] * matrix[row + 3][column]);
        }
    }
    return sum;
}

// A gated recurrent unit, with its share of the output layer.
struct Direction
{
    Matrix<width, 3 * hidden> input;
    Matrix<hidden, 3 * hidden> recurrent;
    Vector<3 * hidden> bias;
    Matrix<hidden, heads> output;

    void advance(Vector<hidden> &state, const Vector<width> &word) const
    {
        const kernels::Table &kernel = kernels::table();
        Vector<3 * hidden> byWord = bias;
        Vector<3 * hidden> byState{};
        kernel.addProduct(word.data(), width, input.front().data(), byWord.size(), byWord.data());
        kernel.addProduct(state.data(), hidden, recurrent.front().data(), byState.size(), byState.data());
        kernel.advanceGru(byWord.data(), byState.data(), hidden, state.data());
    }
};

// The file has the weights as they lie here, and then each feature: its name, a line end, and a byte for each
// dimension.
class Network
{
public:
    struct Weights
    {
        Direction forward;
        Direction backward;
        Vector<heads> bias;
        float byteScale;
    };

    Network() : m_file(readResource("models/tagger.bin"))
    {
        std::memcpy(&m_weights, m_file.constData(), sizeof m_weights);
        for (std::string_view rest(m_file.constData() + sizeof m_weights, m_file.constData() + m_file.size());
             !rest.empty();) {
            const std::string_view name = rest.substr(0, rest.find('\n'));
            m_vectors.emplace(name, rest.substr(name.size() + 1, width));
            rest.remove_prefix(name.size() + 1 + width);
        }
    }

    [[nodiscard]] const Weights &weights() const { return m_weights; }

    [[nodiscard]] Vector<width> vectorOf(const FeatureNames &features) const
    {
        Vector<width> sum{};
        for (const std::string &feature : features) {
            const auto found = m_vectors.find(feature);
            for (size_t at = 0; found != m_vectors.end() && at < width; ++at)
                sum[at] += m_weights.byteScale * static_cast<float>(static_cast<qint8>(found->second[at]));
        }
        return sum;
    }

private:
    QByteArray m_file;
    Weights m_weights{};
    std::unordered_map<std::string_view, std::string_view> m_vectors;
};

} // namespace

std::vector<TaggerStep> taggerSteps(const TokenizedText &reading)
{
    std::vector<TaggerStep> steps;
    std::vector<size_t> stepOf(reading.tokens.size());
    for (size_t at = 0; at < reading.tokens.size(); ++at) {
        const Token &token = reading.tokens[at];
        if (token.isInSequence())
            steps.push_back({{token.begin, token.end}, featuresOfWord(reading, at)});
        else if (token.kind == Token::Kind::Identifier && !steps.empty())
            steps.back().features.emplace_back("<identifier>");
        stepOf[at] = std::max<size_t>(steps.size(), 1) - 1;
    }
    if (steps.empty())
        return steps;
    for (const SubjectMention &mention : subjectsIn(reading)) {
        FeatureNames &features = steps[stepOf[mention.token]].features;
        features.push_back("<subject>" + std::string(mention.subject));
        features.emplace_back(mention.value.empty() ? "<subject>" : "<value>");
    }
    const auto gapBefore = [&](size_t at) {
        const qsizetype begin = at == 0 ? 0 : steps[at - 1].range.end;
        const qsizetype end = at == steps.size() ? reading.text.size() : steps[at].range.begin;
        return QStringView(reading.text).sliced(begin, std::max<qsizetype>(end - begin, 0));
    };
    for (size_t at = 0; at < steps.size(); ++at) {
        addMarks(steps[at].features, "<after>", gapBefore(at));
        addMarks(steps[at].features, "<before>", gapBefore(at + 1));
    }
    return steps;
}

Tagging::Tagging(const TokenizedText &reading)
{
    static const Network network;
    const Network::Weights &weights = network.weights();
    std::vector<Vector<width>> words;
    Vector<hidden> state{};
    for (const TaggerStep &step : taggerSteps(reading)) {
        weights.forward.advance(state, words.emplace_back(network.vectorOf(step.features)));
        m_begins.push_back(step.range.begin);
        m_rows.push_back(product(state, weights.forward.output, weights.bias));
    }
    state = {};
    for (size_t at = words.size(); at-- > 0;) {
        weights.backward.advance(state, words[at]);
        m_rows[at] = product(state, weights.backward.output, m_rows[at]);
    }
}

Tagging::Tags Tagging::of(TextRange range) const
{
    const auto first = std::ranges::lower_bound(m_begins, range.begin) - m_begins.begin();
    const auto last = std::ranges::lower_bound(m_begins, range.end) - m_begins.begin();
    Row mean{};
    for (auto row = m_rows.begin() + first; row != m_rows.begin() + last; ++row) {
        for (size_t head = 0; head < heads; ++head)
            mean[head] += (*row)[head] / static_cast<float>(last - first);
    }
    return std::bit_cast<Tags>(mean);
}

Tagging::Tags Tagging::ofFirstWord(TextRange range) const
{
    const auto first = std::ranges::lower_bound(m_begins, range.begin);
    return first == m_begins.end() ? Tags() : of({*first, *first + 1});
}

} // namespace mos
