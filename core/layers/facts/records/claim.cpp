#include "layers/facts/records/claim.h"

#include "base/hash.h"
#include "text/analyzer.h"
#include "text/patterns.h"
#include "text/unicode.h"
#include <QLocale>
#include <QSet>
#include <QTimeZone>

#include <algorithm>

namespace mos {
namespace {

constexpr qsizetype maxClaimLength = 300;
const QString self = QStringLiteral("@");
// Relations in which a subject has one value at a time.
const QStringList singleRelations = {"employer", "occupation", "home", "called", "single"};
// In the order in which they are tried at each word.
const QStringList relations = {"employer", "occupation", "home",      "called", "place",   "single",
                               "became",   "left",       "moved out", "sold",   "dropped", "use",
                               "prefer",   "like",       "dislike",   "many",   "is"};

// What each way of ending something can end. The verbs are stems.
const QHash<QString, QStringList> endings = {{"left", {"employer", "occupation"}},
                                             {"moved out", {"home"}},
                                             {"sold", {"have", "own", "drive"}},
                                             {"dropped", {"use", "drink", "eat", "play"}}};

bool isPlace(const QString &name)
{
    static const QRegularExpression listed = pattern("^{known place}$");
    static const QSet<QString> places = [] {
        QSet<QString> all;
        for (const QByteArray &zone : QTimeZone::availableTimeZoneIds())
            all << fold(QString::fromLatin1(zone).section('/', -1).replace('_', ' '));
        for (int territory = 1; territory <= QLocale::LastTerritory; ++territory)
            all << fold(QLocale::territoryToString(static_cast<QLocale::Territory>(territory)));
        return all;
    }();
    const QString folded = fold(name).remove(QRegularExpression("^the "));
    return folded.contains(listed) || places.contains(folded);
}

QString spelledOut(QString text)
{
    static const std::vector<std::pair<QRegularExpression, QString>> rewrites = {
        {pattern("^{opener}+|[.!。]+$|[\"“”`]"), ""},
        {pattern(R"(\b(?:the )?user's\b)"), "my"},
        {pattern(R"(^(?:the )?user\b)"), "I"},

        {pattern(R"(\bcan(?:'t|not)\b)"), "do not"},
        {pattern(R"(n't\b)"), " not"},
        {pattern(R"('m\b)"), " am"},
        {pattern(R"('re\b)"), " are"},
        {pattern(R"('ve\b|'ll\b|(?<=^I|^we) have(?= \w+ed\b| left\b))"), ""},
        {pattern(R"((?<=^I|^we) {decided to}(?= ))"), ""},
        {pattern(R"(^{side remark}\b,?|,? ?\b{side remark}\b|(?<=my|our|the) new(?= {attribute}\b))"), " "},
        {pattern(R"( (?:left|quit) (.+?),? and (?:have )?joined (.+?)(?: as .*)?$)"), " work at \\2 instead of \\1"},
        {pattern(R"( joined (.+?) as .*)"), " work at \\1"},
        {pattern(R"(^call me\b)"), "my name is"},
        {pattern(R"(^(I|we) (switched|changed|moved|migrated|renamed|upgraded) ((?:my|our|the) .+?) ((?:from|to) .+))"),
         "\\3 \\2 \\4"},
    };
    for (const auto &[expression, replacement] : rewrites)
        text = text.replace(expression, replacement).simplified();
    return text;
}

QStringList termsOf(const QString &text)
{
    static const QStringList selves = {"i", "my", "we", "our", "me", "us"};
    QStringList terms;
    for (const Token &token : analyze(text)) {
        const QString word = QString::fromStdString(token.word);
        // "Plan A" is not "plan B", though "a" is no term.
        const bool isLabel = word.size() == 1 && token.begin > 0 && text[token.begin].isUpper();
        if (token.isInSequence() && (!token.term.empty() || isLabel) && !selves.contains(word))
            terms << (isLabel ? word : QString::fromStdString(token.term));
    }
    return terms;
}

bool includes(const QStringList &whole, const QStringList &part)
{
    return !part.isEmpty() && std::ranges::all_of(part, [&](const QString &term) { return whole.contains(term); });
}

QStringList withoutNumbers(QStringList terms)
{
    terms.removeIf([](const QString &term) { return std::ranges::any_of(term, [](QChar c) { return c.isDigit(); }); });
    return terms;
}

QString relationNamed(const QString &words)
{
    static const auto expressions = [] {
        std::vector<QRegularExpression> all;
        for (const QString &relation : relations)
            all.push_back(pattern("^{" + relation + "}$"));
        return all;
    }();
    const auto found =
        std::ranges::find_if(expressions, [&](const QRegularExpression &each) { return words.contains(each); });
    return relations.value(found - expressions.begin());
}

qsizetype rivalGroupOf(const QString &value)
{
    static const auto groups = [] {
        std::vector<QRegularExpression> all;
        for (const QString &line : patternLines("rivals"))
            all.push_back(pattern("^(?:" + line + R"()\b)"));
        return all;
    }();
    const auto found =
        std::ranges::find_if(groups, [&](const QRegularExpression &each) { return value.contains(each); });
    return found == groups.end() ? -1 : found - groups.begin();
}

} // namespace

bool speaksOfChange(const QString &text)
{
    static const QRegularExpression change = pattern(R"(\b{change}\b)");
    return plainLine(text).contains(change);
}

Claim::Claim(const QString &statement, bool marksChange) : m_marksChange(marksChange)
{
    static const QRegularExpression addition = pattern(R"(\b{addition}\b)");
    static const QRegularExpression speaker = pattern(R"(\b(?:I|my|me)\b)");
    const QString text = plainLine(statement);
    if (text.size() > maxClaimLength) {
        m_subject = {fold(text)};
        return;
    }
    m_marksChange = m_marksChange || speaksOfChange(text);
    m_adds = text.contains(addition);
    const QString spelled = spelledOut(text);
    m_aboutSpeaker = spelled.contains(speaker);
    readParts(takeNegation(takeEnded(spelled)));
}

QString Claim::takeEnded(QString text)
{
    static const QRegularExpression ended = pattern(
        R"((?|(?<=ed) from (.+?)(?= to )|(?:,| and| but| -| —) not (.+)$|,? (?:instead of|rather than) (.+?)(?= for |$)|)"
        R"(\bprefers? .+?\K (?:over|to) (.+?)(?= for |$)))");
    if (const auto match = ended.match(text); match.hasMatch()) {
        m_ended = termsOf(match.captured(1));
        text.remove(match.capturedStart(), match.capturedLength());
    }
    return text;
}

QString Claim::takeNegation(QString text)
{
    static const QRegularExpression negation = pattern(
        R"(^never | (?:(?:do|does) )?(?:not|never|no longer)\b|(?<!is|are|am) used to(?= )| (?:stopped|quit)(?= \w+ing\b))");
    if (const auto match = negation.match(text); match.hasMatch()) {
        m_negated = true;
        text.remove(match.capturedStart(), match.capturedLength());
    }
    return text;
}

void Claim::readParts(const QString &text)
{
    static const QRegularExpression parts = pattern("^(.+?) ({" + relations.join("}|{") + "}) (.+)$");
    static const QRegularExpression purpose = pattern("^(.+?) (?:for|as|when|at|in|on) (.+)$");
    static const QRegularExpression aside = pattern(R"((?:,| because| since| so| which| as an?| with my| [-—–(]).*$)");
    static const QRegularExpression person = pattern("^(?:I|we|{name})$");
    static const QRegularExpression role = pattern("^(?:the|my|our) ");
    static const QRegularExpression definite = pattern("^(?:the|my|our) |'s ");
    static const QRegularExpression attribute =
        pattern(R"(\b{attribute}$|\b(?:favou?rite|preferred|default|main|primary)\b)");
    static const QRegularExpression condition = pattern(R"(^(?-i:(?=\p{Ll})){condition}\b)");
    static const QRegularExpression nameOf = pattern("(?:'s)? name$");

    const auto match = parts.match(text);
    if (!match.hasMatch())
        return readWithoutRelation(text);
    QString subject = match.captured(1);
    QString value = match.captured(3).remove(aside).trimmed();
    m_relation = relationNamed(match.captured(2));

    if (m_relation == u"became")
        readBecoming(subject, match.captured(2), value);
    // "Mira is the finance lead" fills a role, and says nothing against her other ones.
    if (m_relation == u"is" && value.contains(role) && !subject.contains(role) && subject.contains(person))
        std::swap(subject, value);
    if (m_relation == u"is" && subject.contains(nameOf)) {
        subject.remove(nameOf);
        m_relation = "called";
    }
    if (m_relation == u"dislike") {
        m_relation = "like";
        m_negated = !m_negated;
    }
    const bool hasPurpose = m_relation == u"use" || m_relation == u"prefer";
    if (const auto split = hasPurpose ? purpose.match(value) : QRegularExpressionMatch(); split.hasMatch()) {
        m_purpose = termsOf(split.captured(2));
        value = split.captured(1);
    }
    m_single = singleRelations.contains(m_relation) || (m_relation == u"is" && subject.contains(attribute));
    m_definite = subject.contains(definite) || m_relation == u"place";
    // Where a thing runs and what it is are one topic, since "it moved to heron" may follow either.
    if (m_relation == u"place")
        m_relation = "is";
    else if (m_relation == u"single" || m_relation == u"many")
        m_relation = termsOf(match.captured(2)).value(0, "have");
    m_subject = termsOf(subject);
    if (m_subject.isEmpty())
        m_subject = {subject.contains(person) || subject.compare(u"my", Qt::CaseInsensitive) == 0 ? self
                                                                                                  : fold(subject)};
    setValue(value);
    m_rivalGroup = hasPurpose ? rivalGroupOf(value) : -1;
    m_passing = m_relation == u"is" && value.contains(condition);
    if (endings.contains(m_relation))
        m_ended = m_value;
}

void Claim::readBecoming(const QString &subject, const QString &verb, const QString &value)
{
    static const QRegularExpression person = pattern("^(?:I|we|{name})$");
    static const QRegularExpression name = pattern("^(?:the )?{name}");
    static const QRegularExpression forPurpose = pattern(" for ");
    const QString destination = name.match(value).captured();
    const bool movesHouse = verb.contains(u"moved", Qt::CaseInsensitive) && !destination.isEmpty() &&
                            rivalGroupOf(value) < 0 && (isPlace(destination) || !value.contains(forPurpose));
    if (!subject.contains(person))
        m_relation = "is";
    else
        m_relation = movesHouse ? "home" : "use";
    m_vague = m_relation == u"home" && !isPlace(destination);
}

// With no verb that we know, a lone number is the value: "the API allows 100 requests a minute".
void Claim::readWithoutRelation(const QString &text)
{
    static const QRegularExpression loneNumber = pattern(R"(^((?:the|my|our) \D+ \D+ )(\d[\d.,:]*)(\D*)$)");
    const auto match = loneNumber.match(text);
    m_definite = match.hasMatch();
    m_subject = termsOf(m_definite ? match.captured(1) + match.captured(3) : text);
    if (m_subject.isEmpty())
        m_subject = {fold(text)};
    if (m_definite)
        setValue(match.captured(2));
}

void Claim::setValue(const QString &value)
{
    static const std::vector<std::pair<QRegularExpression, Kind>> kinds = {
        {pattern(R"(\b(?:{weekday}|{month}|\d+(?:st|nd|rd|th)|\d{4}-\d\d-\d\d)\b)"), Kind::Day},
        {pattern(R"(\b\d\d?(?::\d\d| ?[ap]m)\b|\bnoon\b|^at \d\d?$)"), Kind::Hour},
        {pattern(R"((?<![\w-])\d)"), Kind::Number},
        {pattern(R"(^(?:(?:in|on|at) )?(?:(?:an?|the) )?(?:{name}|{identifier})(?:$| (?:in|with|as|and)\b))"),
         Kind::Name},
    };
    const auto found = std::ranges::find_if(kinds, [&](const auto &kind) { return value.contains(kind.first); });
    m_kind = found == kinds.end() ? Kind::Words : found->second;
    m_value = termsOf(value);
}

qint64 Claim::topicKey() const
{
    return stableHash(m_subject.join(' ') + '|' + m_relation);
}

qint64 Claim::valueKey() const
{
    return stableHash(m_value.join(' '));
}

std::optional<qint64> Claim::endedKey() const
{
    return m_ended.isEmpty() ? std::nullopt : std::optional(stableHash(m_ended.join(' ')));
}

bool Claim::mayExclude() const
{
    return m_single || m_definite || m_negated || m_relation == u"use" || m_relation == u"prefer" || !m_ended.isEmpty();
}

bool Claim::ends(const Claim &older) const
{
    const bool samePurpose = m_purpose == older.m_purpose || m_purpose.isEmpty() || older.m_purpose.isEmpty();
    if (older.m_negated || m_subject != older.m_subject || !samePurpose)
        return false;
    if (endings.contains(m_relation))
        return !m_negated && !m_ended.isEmpty() && older.m_value.mid(0, m_ended.size()) == m_ended &&
               endings[m_relation].contains(older.m_relation);
    if (m_relation != older.m_relation)
        return false;
    // "I prefer tea to coffee" says nothing against another preference that merely mentions coffee.
    return includes(older.m_value, m_ended) && !includes(m_value, older.m_value);
}

Claim::Relation Claim::relationTo(const Claim &older) const
{
    if (ends(older))
        return Relation::Replaces;
    if (m_subject != older.m_subject || m_relation != older.m_relation)
        return Relation::Unrelated;
    if (m_value == older.m_value) {
        if (m_negated == older.m_negated)
            return m_purpose == older.m_purpose ? Relation::Same : Relation::Unrelated;
        return m_purpose == older.m_purpose || (m_negated && m_purpose.isEmpty()) ? Relation::Replaces
                                                                                  : Relation::Unrelated;
    }
    // One may only say more than the other.
    if (m_negated || older.m_negated || m_adds || m_passing || includes(m_value, older.m_value) ||
        includes(older.m_value, m_value) || m_value.isEmpty() || older.m_value.isEmpty())
        return Relation::Unrelated;
    return rivalryWith(older);
}

Claim::Relation Claim::rivalryWith(const Claim &older) const
{
    const Relation conflict = m_marksChange && !m_vague ? Relation::Replaces : Relation::Clashes;
    const auto when = [](bool holds, Relation relation) { return holds ? relation : Relation::Unrelated; };
    if (m_relation == u"use" || m_relation == u"prefer") {
        const bool rivals = m_rivalGroup >= 0 && m_rivalGroup == older.m_rivalGroup;
        if (m_purpose != older.m_purpose)
            return when(rivals && m_marksChange && (m_purpose.isEmpty() || older.m_purpose.isEmpty()),
                        Relation::Clashes);
        if (m_relation == u"use")
            return when(!m_purpose.isEmpty() || (rivals && m_marksChange), conflict);
        return when(rivals || !m_purpose.isEmpty() || m_value.back() == older.m_value.back(), conflict);
    }
    // "5 years old" and "120 cm tall" measure different things, and so do "on Monday" and "at noon".
    const auto isPlain = [](Kind kind) { return kind == Kind::Words || kind == Kind::Name; };
    if (!isPlain(m_kind) || !isPlain(older.m_kind)) {
        const QStringList unit = withoutNumbers(m_value);
        const QStringList olderUnit = withoutNumbers(older.m_value);
        const bool sameUnit = m_kind != Kind::Number || unit == olderUnit || unit.isEmpty() || olderUnit.isEmpty();
        if (m_kind == older.m_kind && sameUnit)
            return when(m_single || m_definite || (m_relation == u"is" && m_kind == Kind::Number), conflict);
        return when(m_single && m_marksChange, Relation::Clashes);
    }
    // A name and plain words may answer different questions: "I work at Altair", "I work at night now".
    if (m_kind != older.m_kind)
        return when(m_single && m_marksChange, Relation::Clashes);
    if (m_single || (m_definite && m_kind == Kind::Name))
        return conflict;
    return when(m_definite && m_marksChange, Relation::Clashes);
}

} // namespace mos
