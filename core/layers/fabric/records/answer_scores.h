#pragma once

#include <QJsonObject>
#include <QString>

namespace mos {

// How near a model's answer is to an entry's own text, each from 0 to 1. They compare wording and shape, and cannot
// tell whether an answer is true.
struct AnswerScores
{
    static AnswerScores of(const QString &answer, const QString &expected);
    static AnswerScores fromJson(const QJsonObject &object);

    [[nodiscard]] QJsonObject toJson() const;
    [[nodiscard]] double mean() const { return (completion + format + style) / 3; }

    double completion = 0; // the entry's topical words that the answer has
    double format = 0;     // the kinds of Markdown that both use, of those that either does
    double style = 0;      // length, and the length of sentences and words
};

} // namespace mos
