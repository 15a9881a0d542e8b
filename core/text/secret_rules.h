#pragma once

#include <QHash>
#include <QJsonValue>
#include <QRegularExpression>
#include <QStringList>

#include <array>
#include <vector>

// A rule file in compiled form. The format is explained at the top of resources/secret-rules.json.
namespace mos::masking {

// Of a value. The rule file's patterns capture no more.
constexpr qsizetype judgedLength = 200;

struct Span
{
    qsizetype begin = 0;
    qsizetype end = 0;

    [[nodiscard]] QString of(const QString &text) const { return text.sliced(begin, end - begin); }
};

// Matches at one position. The text must be valid UTF-16: checking that on every call would take quadratic time.
class AnchoredPattern
{
public:
    AnchoredPattern() = default;
    explicit AnchoredPattern(const QString &pattern);

    [[nodiscard]] QRegularExpressionMatch match(const QString &text, qsizetype at = 0) const;
    [[nodiscard]] bool matches(const QString &text, qsizetype at = 0) const;
    [[nodiscard]] bool isEmpty() const { return m_pattern.pattern().isEmpty(); }
    [[nodiscard]] bool isValid() const { return m_pattern.isValid(); }

private:
    QRegularExpression m_pattern;
};

// An entry of any list in the rule file. Each list uses some of the fields.
struct Rule
{
    QString name;
    QRegularExpression anywhere; // the pattern of a shape or a label
    AnchoredPattern anchored;    // the pattern of any other entry
    QRegularExpression before;
    AnchoredPattern after;
    AnchoredPattern header;
    QHash<QString, QStringList> accepts; // looks, by the kind of label
    int tries = 1;
    bool luhn = false;

    // For tests. A pattern is otherwise compiled when it is first used, and most never are.
    [[nodiscard]] bool isValid() const;
    // Whether the text on both sides of the span is what the rule asks for.
    [[nodiscard]] bool fits(const QString &lowered, Span span) const;
    [[nodiscard]] bool mayFollow(const QString &text, qsizetype at) const;
};

struct HintHits
{
    std::vector<bool> shapes; // whether each is worth running
    std::vector<Span> labels; // in order
};

class Rules
{
public:
    explicit Rules(const QString &resource);

    // One pass over the text finds the few rules and places that are worth a closer look.
    [[nodiscard]] HintHits findHints(QStringView lowered) const;
    [[nodiscard]] QString lookOf(const QString &value) const;

    QString mask;
    std::vector<Rule> shapes, labels, looks, syntaxes, tables;
    std::array<std::vector<Rule>, 3> byNeighbour;
    AnchoredPattern restOfValue, tableRuler, distinctive;

private:
    struct Hint
    {
        QString text;
        size_t shape;
    };

    static constexpr size_t noShape = SIZE_MAX;
    static constexpr size_t bucketCount = 4096;

    static size_t bucketOf(QStringView text, qsizetype at);
    void addHints(const QJsonValue &hints, size_t shape);

    std::array<std::vector<Hint>, bucketCount> m_hints;
    std::vector<bool> m_alwaysRun;
};

// The group that took part in the match.
Span captured(const QRegularExpressionMatch &match);

// Keeps every position as it is.
QString toLowerAligned(QString text);

// These count code points, as the plugin does, and so never split a surrogate pair.
QString firstCharacters(const QString &text, qsizetype count);
QString charactersBefore(const QString &text, qsizetype end, qsizetype count);

} // namespace mos::masking
