#include "text/secret_labels.h"

#include <algorithm>

namespace mos::masking {
namespace {

constexpr qsizetype maxLabelLength = 80;
constexpr size_t maxColumns = 64;
constexpr qsizetype maxCacheSize = 1024;

bool isJoiner(QChar character)
{
    return character == '.' || character == '-';
}

bool isLabelCharacter(QChar character)
{
    return isWordCharacter(character) || isJoiner(character) || character == '_';
}

// Widens a hint to the name that holds it. In scripts without spaces the value may follow at once.
Span widen(const QString &text, Span hint)
{
    Span name = hint;
    while (name.begin > std::max<qsizetype>(0, hint.begin - maxLabelLength) && isLabelCharacter(text[name.begin - 1]))
        --name.begin;
    if (isLabelCharacter(text[hint.end - 1])) {
        while (name.end < std::min(text.size(), hint.end + maxLabelLength) && isLabelCharacter(text[name.end]))
            ++name.end;
    }
    return name;
}

// Without a flag's dashes and a sentence's full stop.
Span trim(const QString &text, Span name)
{
    while (name.begin < name.end && isJoiner(text[name.begin]))
        ++name.begin;
    while (name.begin < name.end && isJoiner(text[name.end - 1]))
        --name.end;
    return name;
}

QString wordsOf(QString name)
{
    static const QRegularExpression wordBreak(
        "[_.-]+|(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[0-9])(?=[A-Z][a-z])");
    return toLowerAligned(name.replace(wordBreak, " ")).trimmed();
}

// The label rules that match the name, up to the first that holds in any surroundings.
std::vector<const Rule *> rulesFor(const QString &name, const Rules &rules)
{
    const QString words = wordsOf(name);
    std::vector<const Rule *> matching;
    for (const Rule &rule : rules.labels) {
        if (!rule.anywhere.match(words).hasMatch())
            continue;
        matching.push_back(&rule);
        if (rule.before.pattern().isEmpty() && rule.after.isEmpty())
            break;
    }
    return matching;
}

template <typename Value, typename Compute>
Value cached(QHash<QString, Value> &cache, const QString &key, Compute compute)
{
    if (cache.size() >= maxCacheSize)
        cache.clear();
    const auto known = cache.constFind(key);
    return known == cache.cend() ? *cache.insert(key, compute(key)) : *known;
}

std::vector<Span> cellsOf(const Rule &table, const QString &row)
{
    std::vector<Span> cells;
    for (qsizetype at = 0; at < row.size() && cells.size() < maxColumns;) {
        const QRegularExpressionMatch match = table.anchored.match(row, at);
        if (!match.hasMatch())
            break;
        cells.push_back(captured(match));
        at = match.capturedEnd();
    }
    return cells;
}

} // namespace

bool isWordCharacter(QChar character)
{
    constexpr char16_t endOfCyrillic = 0x530;
    return character.unicode() < endOfCyrillic && character.isLetterOrNumber();
}

LabelledText::LabelledText(const Rules &rules, QString text)
    : m_rules(rules), m_text(std::move(text)), m_lowered(toLowerAligned(m_text)), m_hints(rules.findHints(m_lowered))
{}

std::vector<Span> LabelledText::secrets() const
{
    std::vector<Span> secrets;
    Span last;
    qsizetype tablesEnd = 0;
    for (const Label &label : labels()) {
        if (last.begin <= label.span.begin && label.span.begin < last.end)
            continue;
        if (label.span.begin >= tablesEnd)
            tablesEnd = readTable(label.span.begin, secrets);
        if (const auto value = valueBeside(label))
            last = secrets.emplace_back(*value);
    }
    return secrets;
}

std::optional<Span> LabelledText::answerTo(const QString &question, const std::vector<Rule> &rules) const
{
    const LabelledText asked(m_rules, question);
    for (const Label &label : asked.labels()) {
        for (const Rule &rule : rules) {
            if (const auto value = rule.fits(asked.m_lowered, label.span) ? valueAt(0, rule, label.kind) : std::nullopt)
                return value;
        }
    }
    return std::nullopt;
}

std::vector<LabelledText::Label> LabelledText::labels() const
{
    std::vector<Label> labels;
    qsizetype seen = 0;
    for (const Span hint : m_hints.labels) {
        if (hint.begin < seen)
            continue;
        const Span wide = widen(m_text, hint);
        const Span name = trim(m_text, wide);
        seen = wide.end;
        if (QString kind = kindOf(name); !kind.isEmpty())
            labels.push_back({name, std::move(kind)});
    }
    m_hasMetLabel = !labels.empty();
    return labels;
}

QString LabelledText::kindOf(Span name) const
{
    if (name.end - name.begin > maxLabelLength)
        return {};
    const auto rules =
        cached(m_rulesByName, name.of(m_text), [&](const QString &key) { return rulesFor(key, m_rules); });
    const auto rule = std::ranges::find_if(rules, [&](const Rule *each) { return each->fits(m_lowered, name); });
    return rule == rules.end() || (*rule)->name == u"harmless" ? QString() : (*rule)->name;
}

bool LabelledText::accepts(const Rule &rule, const QString &kind, const QString &value) const
{
    return rule.accepts[kind].contains(cached(m_looks, value, [&](const QString &key) { return m_rules.lookOf(key); }));
}

std::optional<Span> LabelledText::valueBeside(const Label &label) const
{
    for (const Rule &rule : m_rules.syntaxes) {
        if (!rule.accepts.contains(label.kind))
            continue;
        if (const auto value = valueAt(label.span.end, rule, label.kind); value && rule.fits(m_lowered, label.span))
            return value;
    }
    return std::nullopt;
}

std::optional<Span> LabelledText::valueAt(qsizetype at, const Rule &rule, const QString &kind) const
{
    for (int attempt = 0; attempt < rule.tries; ++attempt) {
        const QRegularExpressionMatch match = rule.anchored.match(m_lowered, at);
        // PCRE gave up at one of its limits, so what follows may be a secret.
        if (!match.isValid())
            return Span{at, m_text.size()};
        if (!match.hasMatch())
            break;
        const Span span = captured(match);
        const QString value = span.of(m_text);
        at = span.end;
        if (accepts(rule, kind, value)) {
            const bool goesOn = firstCharacters(value, judgedLength - 1).size() < value.size();
            return Span{span.begin, goesOn ? m_rules.restOfValue.match(m_text, at).capturedEnd() : at};
        }
    }
    return std::nullopt;
}

QStringList LabelledText::columnKinds(const Rule &table, const QString &header) const
{
    QStringList kinds;
    for (const Span cell : cellsOf(table, header)) {
        const std::vector<Label> found = LabelledText(m_rules, cell.of(header)).labels();
        kinds.append(found.empty() ? QString() : found.front().kind);
    }
    return kinds;
}

qsizetype LabelledText::readTable(qsizetype at, std::vector<Span> &secrets) const
{
    Span line = lineFrom(m_text.lastIndexOf('\n', at) + 1);
    const QString header = line.of(m_text);
    const auto table =
        std::ranges::find_if(m_rules.tables, [&](const Rule &each) { return each.header.matches(header); });
    if (table == m_rules.tables.end())
        return line.end;
    const QStringList kinds = columnKinds(*table, header);
    while (line.end < m_text.size()) {
        line = lineFrom(line.end + 1);
        const QString row = line.of(m_text);
        if (m_rules.tableRuler.matches(row))
            continue;
        const std::vector<Span> cells = cellsOf(*table, row);
        if (cells.size() < 2)
            return line.begin - 1;
        for (qsizetype column = 0; column < std::min(kinds.size(), qsizetype(cells.size())); ++column) {
            const Span cell = cells[size_t(column)];
            if (!kinds[column].isEmpty() && accepts(*table, kinds[column], cell.of(row)))
                secrets.push_back({line.begin + cell.begin, line.begin + cell.end});
        }
    }
    return line.end;
}

Span LabelledText::lineFrom(qsizetype begin) const
{
    const qsizetype end = m_text.indexOf('\n', begin);
    return {begin, end < 0 ? m_text.size() : end};
}

} // namespace mos::masking
