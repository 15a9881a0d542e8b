#include "layers/fabric/records/answer_scores.h"

#include "text/content_terms.h"
#include "text/splitting.h"

#include <QRegularExpression>

#include <cmath>

namespace mos {
namespace {

double likeness(double a, double b)
{
    return std::min(a, b) / std::max({a, b, 1e-9});
}

double sharedFormat(const QString &answer, const QString &expected)
{
    // Both have plain text, which counts as one kind.
    int both = 1;
    int either = 1;
    for (const char *kind : {R"(^#{1,6} )", R"(^\s*[-*+] )", R"(^\s*\d+[.)] )", "^```", R"(^\|.*\|)", R"(\*\*\S)"}) {
        const QRegularExpression mark(kind, QRegularExpression::MultilineOption);
        both += static_cast<int>(answer.contains(mark) && expected.contains(mark));
        either += static_cast<int>(answer.contains(mark) || expected.contains(mark));
    }
    return static_cast<double>(both) / either;
}

struct Build
{
    explicit Build(const QString &text)
        : characters(static_cast<double>(text.simplified().size())),
          words(static_cast<double>(text.simplified().count(' ') + 1)),
          sentences(static_cast<double>(std::max<size_t>(splitSentences(text, text.size()).size(), 1)))
    {}

    double characters;
    double words;
    double sentences;
};

} // namespace

AnswerScores AnswerScores::of(const QString &answer, const QString &expected)
{
    if (answer.trimmed().isEmpty())
        return {};
    const ContentTerms wanted(expected);
    const Build given(answer);
    const Build model(expected);
    return {wanted.terms.empty() ? static_cast<double>(answer.trimmed() == expected)
                                 : wanted.shareIn(ContentTerms(answer)),
            sharedFormat(answer, expected),
            (likeness(given.characters, model.characters) +
             likeness(given.words / given.sentences, model.words / model.sentences) +
             likeness(given.characters / given.words, model.characters / model.words)) /
                3};
}

AnswerScores AnswerScores::fromJson(const QJsonObject &object)
{
    return {object["task_completion"].toDouble(), object["format_compliance"].toDouble(),
            object["style_match"].toDouble()};
}

QJsonObject AnswerScores::toJson() const
{
    const auto rounded = [](double score) { return std::round(score * 1000) / 1000; };
    return {{"task_completion", rounded(completion)},
            {"format_compliance", rounded(format)},
            {"style_match", rounded(style)}};
}

} // namespace mos
