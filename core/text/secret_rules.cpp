#include "text/secret_rules.h"

#include "base/files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>

namespace mos::masking {
namespace {

constexpr qsizetype contextLength = 64;

enum class Matching { Anywhere, Anchored };

QString expand(const QJsonValue &source, const QJsonObject &file)
{
    static const QRegularExpression reference(R"(\{\{(\w+)\}\})");
    if (source.isUndefined())
        return {};
    const QString joined = source.toVariant().toStringList().join('|');
    QString expanded;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch &match : reference.globalMatch(joined)) {
        expanded += joined.sliced(copied, match.capturedStart() - copied);
        expanded += expand(file["fragments"][match.captured(1)], file);
        copied = match.capturedEnd();
    }
    expanded += joined.sliced(copied);
    // A character class needs no group, and PCRE would copy the group for each repetition that is allowed.
    const bool isClass = expanded.startsWith('[') && expanded.indexOf(']') == expanded.size() - 1;
    return isClass ? expanded : "(?:" + expanded + ')';
}

QHash<QString, QStringList> readPolicy(const QJsonObject &policy)
{
    QHash<QString, QStringList> accepts;
    for (auto row = policy.begin(); row != policy.end(); ++row) {
        for (const QString &kind : row.key().split(' '))
            accepts[kind] = row.value().toString().split(' ');
    }
    return accepts;
}

Rule readRule(const QJsonObject &entry, const QJsonObject &file, Matching matching)
{
    const QString pattern = expand(entry["pattern"], file);
    return {.name = entry["name"].toString(),
            .anywhere = QRegularExpression(matching == Matching::Anywhere ? pattern : QString()),
            .anchored = AnchoredPattern(matching == Matching::Anchored ? pattern : QString()),
            .before = QRegularExpression(expand(entry["before"], file)),
            .after = AnchoredPattern(expand(entry["after"], file)),
            .header = AnchoredPattern(expand(entry["header"], file)),
            .accepts = readPolicy(file["policies"][entry["policy"].toString()].toObject()),
            .tries = entry["tries"].toInt(1),
            .luhn = entry["luhn"].toBool()};
}

std::vector<Rule> readRules(const QJsonObject &file, const QString &list, Matching matching)
{
    std::vector<Rule> rules;
    for (const auto &entry : file[list].toArray())
        rules.push_back(readRule(entry.toObject(), file, matching));
    return rules;
}

} // namespace

// With \G, because Qt's option for anchoring would switch off the JIT. NO_START_OPT keeps PCRE from scanning far
// ahead for a character that the pattern needs.
AnchoredPattern::AnchoredPattern(const QString &pattern)
    : m_pattern(pattern.isEmpty() ? QRegularExpression() : QRegularExpression("(*NO_START_OPT)\\G" + pattern))
{}

QRegularExpressionMatch AnchoredPattern::match(const QString &text, qsizetype at) const
{
    return m_pattern.match(text, at, QRegularExpression::NormalMatch,
                           QRegularExpression::DontCheckSubjectStringMatchOption);
}

bool AnchoredPattern::matches(const QString &text, qsizetype at) const
{
    return isEmpty() || match(text, at).hasMatch();
}

bool Rule::isValid() const
{
    return anywhere.isValid() && anchored.isValid() && before.isValid() && after.isValid() && header.isValid();
}

bool Rule::fits(const QString &lowered, Span span) const
{
    return after.matches(lowered, span.end) && mayFollow(lowered, span.begin);
}

bool Rule::mayFollow(const QString &text, qsizetype at) const
{
    return before.pattern().isEmpty() ||
           before.match(toLowerAligned(charactersBefore(text, at, contextLength))).hasMatch();
}

Rules::Rules(const QString &resource)
{
    const QJsonObject file = QJsonDocument::fromJson(readResource(resource)).object();
    mask = file["mask"].toString();
    if (mask.isEmpty())
        qFatal("Cannot read %s", qPrintable(resource));
    shapes = readRules(file, "rules", Matching::Anywhere);
    labels = readRules(file, "labels", Matching::Anywhere);
    looks = readRules(file, "looks", Matching::Anchored);
    syntaxes = readRules(file, "syntaxes", Matching::Anchored);
    std::ranges::transform(std::array{"answers", "offers", "remarks"}, byNeighbour.begin(),
                           [&](const char *name) { return readRules(file, name, Matching::Anchored); });
    tables = readRules(file, "tables", Matching::Anchored);
    restOfValue = AnchoredPattern(expand(file["restOfValue"], file));
    tableRuler = AnchoredPattern(expand(file["tableRuler"], file));
    distinctive = AnchoredPattern(expand(file["distinctive"], file));
    addHints(file["labelHints"], noShape);
    for (const QJsonValue shape : file["rules"].toArray()) {
        addHints(shape["hints"], m_alwaysRun.size());
        m_alwaysRun.push_back(shape["hints"].toArray().isEmpty());
    }
}

// By the first two characters, which every hint has.
size_t Rules::bucketOf(QStringView text, qsizetype at)
{
    return ((size_t(text[at].unicode()) * 67) + text[at + 1].unicode()) % bucketCount;
}

void Rules::addHints(const QJsonValue &hints, size_t shape)
{
    QStringList texts = hints.toVariant().toStringList();
    texts.sort(); // so that the shorter of two hits at one position comes first
    for (const QString &text : texts)
        m_hints[bucketOf(text, 0)].push_back({text, shape});
}

HintHits Rules::findHints(QStringView lowered) const
{
    HintHits hits{m_alwaysRun, {}};
    for (qsizetype at = 0; at + 1 < lowered.size(); ++at) {
        for (const Hint &hint : m_hints[bucketOf(lowered, at)]) {
            const QStringView rest = lowered.sliced(at);
            if (rest.size() < hint.text.size() || !std::equal(hint.text.begin(), hint.text.end(), rest.begin()))
                continue;
            if (hint.shape == noShape)
                hits.labels.push_back({at, at + hint.text.size()});
            else
                hits.shapes[hint.shape] = true;
        }
    }
    return hits;
}

QString Rules::lookOf(const QString &value) const
{
    const QString judged = firstCharacters(value, judgedLength);
    const auto look = std::ranges::find_if(looks, [&](const Rule &each) { return each.anchored.matches(judged); });
    return look == looks.end() ? QString() : look->name;
}

Span captured(const QRegularExpressionMatch &match)
{
    const int group = match.lastCapturedIndex();
    return {match.capturedStart(group), match.capturedEnd(group)};
}

QString toLowerAligned(QString text)
{
    // The dotted capital I is the one letter that grows when lowered.
    return std::move(text.replace(u'İ', u'i')).toLower();
}

QString firstCharacters(const QString &text, qsizetype count)
{
    qsizetype end = 0;
    for (; count > 0 && end < text.size(); --count)
        end += text[end].isHighSurrogate() ? 2 : 1;
    return text.left(end);
}

QString charactersBefore(const QString &text, qsizetype end, qsizetype count)
{
    qsizetype begin = end;
    for (; count > 0 && begin > 0; --count)
        begin -= begin > 1 && text[begin - 1].isLowSurrogate() ? 2 : 1;
    return Span{begin, end}.of(text);
}

} // namespace mos::masking
