#include "text/secrets.h"

#include "text/secret_labels.h"

#include <algorithm>

// resources/hermes-plugin/masking.py takes the same steps, and must give the same results.
namespace mos {
namespace {

using namespace masking;

constexpr int maxRounds = 16;
constexpr qsizetype questionLength = 400;

// What to do with the rest of a text when PCRE gives up at one of its limits.
enum class Unsearched { Mask, Keep };

const Rules &currentRules()
{
    static const Rules rules("secret-rules.json");
    return rules;
}

// PCRE matches nothing at all in text with half a surrogate pair, which would let every secret through.
QString repaired(QString text)
{
    return text.isValidUtf16() ? std::move(text) : QString::fromUtf8(text.toUtf8());
}

bool passesLuhn(QString number)
{
    std::ranges::reverse(number);
    int sum = 0;
    bool doubled = false;
    for (const QChar each : std::as_const(number)) {
        if (!each.isDigit())
            continue;
        const int digit = each.digitValue() * (doubled ? 2 : 1);
        sum += (digit / 10) + (digit % 10);
        doubled = !doubled;
    }
    return sum % 10 == 0;
}

// Overlapping spans become one mask.
void replace(Masked &masked, std::vector<Span> spans, const QString &mask)
{
    if (spans.empty())
        return;
    std::ranges::sort(spans, {}, [](Span span) { return std::pair(span.begin, -span.end); });
    QString text;
    qsizetype copied = 0;
    for (const Span span : spans) {
        if (span.begin >= copied) {
            text.append(QStringView(masked.text).sliced(copied, span.begin - copied)).append(mask);
            masked.secrets.append(span.of(masked.text));
        }
        copied = std::max(copied, span.end);
    }
    masked.text = text.append(QStringView(masked.text).sliced(copied));
}

bool isSecret(const Rules &rules, const Rule &shape, const QString &text, Span span)
{
    return (!shape.luhn || passesLuhn(span.of(text))) &&
           (shape.accepts.isEmpty() || shape.accepts["password"].contains(rules.lookOf(span.of(text)))) &&
           shape.mayFollow(text, span.begin);
}

std::vector<Span> findShape(const Rules &rules, const Rule &shape, const QString &text, Unsearched unsearched)
{
    std::vector<Span> spans;
    for (qsizetype at = 0; at < text.size();) {
        const QRegularExpressionMatch match = shape.anywhere.match(
            text, at, QRegularExpression::NormalMatch, QRegularExpression::DontCheckSubjectStringMatchOption);
        if (!match.isValid() && unsearched == Unsearched::Mask)
            spans.push_back({at, text.size()});
        if (!match.hasMatch())
            break;
        if (const Span span = captured(match); isSecret(rules, shape, text, span))
            spans.push_back(span);
        at = match.capturedEnd();
    }
    return spans;
}

void maskShapes(Masked &masked, const Rules &rules, const HintHits &hints, Unsearched unsearched)
{
    for (size_t shape = 0; shape < rules.shapes.size(); ++shape) {
        if (hints.shapes[shape])
            replace(masked, findShape(rules, rules.shapes[shape], masked.text, unsearched), rules.mask);
    }
}

// Masks by shape or, if that finds nothing, by label. Returns true if it changed the text.
bool maskOneRound(Masked &masked, const QString &question, Adjacent kind)
{
    const Rules &rules = currentRules();
    const qsizetype known = masked.secrets.size();
    const LabelledText labelled(rules, masked.text);
    maskShapes(masked, rules, labelled.hints(), Unsearched::Mask);
    if (masked.secrets.size() == known) {
        std::vector<Span> spans = labelled.secrets();
        masked.hasLabel = masked.hasLabel || labelled.hasMetLabel();
        if (const auto answer = labelled.answerTo(question, rules.byNeighbour.at(static_cast<size_t>(kind))))
            spans.push_back(*answer);
        replace(masked, std::move(spans), rules.mask);
    }
    return masked.secrets.size() > known;
}

bool splitsWord(const QString &text, qsizetype at)
{
    const QStringView before = QStringView(text).first(at);
    return at > 0 && at < text.size() && isWordCharacter(text[at - 1]) && isWordCharacter(text[at]) &&
           !before.endsWith(u"\\n") && !before.endsWith(u"\\t");
}

} // namespace

QString maskSecrets(QString text)
{
    return findAndMaskSecrets(std::move(text)).text;
}

Masked findAndMaskSecrets(QString text, const QString &neighbour, Adjacent kind)
{
    const QString question = repaired(charactersBefore(neighbour, neighbour.size(), questionLength));
    Masked masked{repaired(std::move(text)), {}};
    // Until nothing changes, so that masking twice is the same as masking once.
    for (int round = 0; round < maxRounds; ++round) {
        if (!maskOneRound(masked, question, kind))
            break;
    }
    masked.secrets.removeDuplicates();
    return masked;
}

QString maskRecurrences(QString text, const QStringList &secrets)
{
    std::vector<Span> spans;
    for (const QString &secret : secrets) {
        if (!text.contains(secret) || !isDistinctiveSecret(secret))
            continue;
        for (qsizetype at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + secret.size())) {
            if (!splitsWord(text, at) && !splitsWord(text, at + secret.size()))
                spans.push_back({at, at + secret.size()});
        }
    }
    Masked masked{std::move(text), {}};
    replace(masked, std::move(spans), currentRules().mask);
    return masked.text;
}

bool isDistinctiveSecret(QStringView value)
{
    const Rules &rules = currentRules();
    return !value.contains(rules.mask) &&
           rules.distinctive.matches(repaired(firstCharacters(value.toString(), judgedLength)));
}

QString maskAsReleased(QString text)
{
    static const Rules rules("secret-rules-0.1.json");
    Masked masked{repaired(std::move(text)), {}};
    maskShapes(masked, rules, rules.findHints(masked.text.toLower()), Unsearched::Keep);
    return masked.text;
}

} // namespace mos
