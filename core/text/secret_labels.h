#pragma once

#include "text/secret_rules.h"

#include <optional>

namespace mos::masking {

// Finds the secrets that a label announces: beside it, under it in a table, or in the answer to it.
// Lives no longer than the rules that it is given.
class LabelledText
{
public:
    LabelledText(const Rules &rules, QString text);

    [[nodiscard]] const HintHits &hints() const { return m_hints; }
    [[nodiscard]] std::vector<Span> secrets() const;
    [[nodiscard]] bool hasMetLabel() const { return m_hasMetLabel; } // in finding those
    [[nodiscard]] std::optional<Span> answerTo(const QString &question, const std::vector<Rule> &rules) const;

private:
    struct Label
    {
        Span span;
        QString kind;
    };

    [[nodiscard]] std::vector<Label> labels() const;
    [[nodiscard]] QString kindOf(Span name) const;
    // Whether the rule masks a value of this look beside a label of this kind.
    [[nodiscard]] bool accepts(const Rule &rule, const QString &kind, const QString &value) const;
    [[nodiscard]] std::optional<Span> valueBeside(const Label &label) const;
    [[nodiscard]] std::optional<Span> valueAt(qsizetype at, const Rule &rule, const QString &kind) const;
    [[nodiscard]] QStringList columnKinds(const Rule &table, const QString &header) const;
    // Adds the secret cells under the line that holds `at`, if that is a header. Returns where the table ends.
    qsizetype readTable(qsizetype at, std::vector<Span> &secrets) const;
    [[nodiscard]] Span lineFrom(qsizetype begin) const;

    const Rules &m_rules;
    QString m_text;
    QString m_lowered;
    HintHits m_hints;
    mutable bool m_hasMetLabel = false;
    // A text tends to repeat its labels, and several syntaxes find the same value.
    mutable QHash<QString, std::vector<const Rule *>> m_rulesByName;
    mutable QHash<QString, QString> m_looks;
};

// A letter or digit of a script that puts spaces between words.
bool isWordCharacter(QChar character);

} // namespace mos::masking
