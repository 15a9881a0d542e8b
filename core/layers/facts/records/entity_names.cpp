#include "layers/facts/records/entity_names.h"

#include "base/files.h"
#include "text/analyzer.h"
#include "text/lexicon.h"
#include "text/patterns.h"
#include "text/unicode.h"

#include <QHash>

namespace mos {
namespace {

constexpr qsizetype maxNames = 16;
constexpr qsizetype maxNameLength = 60;
constexpr qsizetype maxOtherWords = 40;

bool isOrdinary(const QString &word)
{
    const Lexicon &english = Lexicon::english();
    const std::string folded = fold(word).toStdString();
    return english.rolesOf(folded) || english.commonnessOf(folded) != Commonness::Rare;
}

bool isGrammar(const QString &word)
{
    static const QRegularExpression calendar = pattern("^(?:{weekday}|{month}|users?)$");
    return (Lexicon::english().rolesOf(fold(word.section('\'', 0, 0)).toStdString()) & grammarRoles) ||
           word.contains(calendar);
}

// A capital at the start of a sentence makes no name of an ordinary word.
QString nameInRun(const QString &run, bool startsSentence)
{
    QStringList words = run.split(' ');
    const bool onlyFirstIsCapital = words.front().sliced(1) == words.front().sliced(1).toLower();
    // Before another name it is a verb ("Prefers Vim"), unless it is plainly not ("Project Heron").
    static const QRegularExpression verb = pattern(
        R"(^(?:\w+(?:s|ed)|use|ask|call|tell|try|run|add|deploy|install|avoid|prefer|always|never|remember|contact|email|send|check|keep|set)$)");
    if (startsSentence && onlyFirstIsCapital && isOrdinary(words.front()) &&
        (words.size() == 1 || words.front().contains(verb)))
        words.removeFirst();
    while (!words.isEmpty() && isGrammar(words.front()))
        words.removeFirst();
    while (!words.isEmpty() && isGrammar(words.back()) && (words.back().size() > 1 || words.back() == u"I"))
        words.removeLast();
    return words.join(' ');
}

const QHash<QString, QStringList> &listedSynonyms()
{
    static const auto synonyms = [] {
        QHash<QString, QStringList> read;
        for (const QString &line : QString::fromUtf8(readResource("entity-aliases.txt")).split('\n')) {
            QStringList keys = line.startsWith('#') ? QStringList() : line.split(',', Qt::SkipEmptyParts);
            std::ranges::transform(keys, keys.begin(), entityKey);
            for (const QString &key : keys)
                read.insert(key, keys);
        }
        return read;
    }();
    return synonyms;
}

} // namespace

QString entityKey(const QString &name)
{
    static const QRegularExpression noise = pattern(R"(^the |'s$|(?<!\d)[^\p{L}\p{M}\d+#]+|[^\p{L}\p{M}\d+#]+(?!\d))");
    return fold(name).simplified().remove(noise);
}

bool isNamedIn(const QString &name, const QString &text)
{
    const QString key = entityKey(name);
    const std::vector<Token> tokens = analyze(text);
    return std::ranges::any_of(tokens, [&](const Token &first) {
        return std::ranges::any_of(tokens, [&](const Token &last) {
            const int length = last.end - first.begin;
            return length > 0 && length <= 2 * name.size() && entityKey(text.sliced(first.begin, length)) == key;
        });
    });
}

QString shortKeyOf(const QString &name)
{
    QStringList words = name.split(' ', Qt::SkipEmptyParts);
    words.removeIf([](const QString &word) { return word.front().isLower(); });
    if (!std::ranges::all_of(name, [](QChar c) { return !c.isDigit(); }))
        return {};
    if (words.size() == 2 && !isOrdinary(words[0]) && !isOrdinary(words[1]))
        return entityKey(words[0]);
    QString initials;
    for (const QString &word : words)
        initials += word.front();
    return initials.size() >= 3 ? entityKey(initials) : QString();
}

QStringList synonymKeys(const QString &key)
{
    constexpr qsizetype minStemLength = 3;
    QStringList keys = listedSynonyms().value(key);
    for (const QString suffix : {"js", "lang", "inc", "ltd", "llc", "gmbh", "corp"}) {
        if (!key.endsWith(suffix))
            keys << key + suffix;
        else if (key.size() - suffix.size() >= minStemLength)
            keys << key.chopped(suffix.size());
    }
    return keys;
}

NamesFound findNames(const QString &text)
{
    static const QString capitalised = R"((?-i:\p{Ll}{0,3}\p{Lu})[\p{L}\p{M}\d]*(?:[-.&][\p{L}\d]+)*[+#]*)";
    static const QRegularExpression name = pattern(
        R"(\[secret\]|\S+://\S+|["“`]([^"“”`]{2,40})["”`]|(?<![\w-])()" + capitalised + "(?: " + capitalised +
        R"()*)|(?<![\w-])(\p{L}[\p{L}\d]*(?:[-_.][\p{L}\d]+)*(?<=\d)|\p{L}[\w-]*\.\p{L}{2,}(?:\.\p{L}+)*)\b|(\p{L}[\p{L}\p{M}\d-]{2,}))");
    static const QRegularExpression named = pattern(R"(\b(?:called|named) $)");
    static const QRegularExpression aka =
        pattern(R"(^,? \(?(?:aka|a\.k\.a\.|(?:also )?known as|also called|short for) (?:the )?$)");
    static const QRegularExpression sentenceStart(R"((?:^|[.!?:] )$)");

    const QString line = plainLine(text);
    NamesFound found;
    qsizetype lastEnd = 0;
    for (const QRegularExpressionMatch &match : name.globalMatch(line)) {
        const QString before = line.first(match.capturedStart()).right(30);
        const QString gap = line.sliced(lastEnd, match.capturedStart() - lastEnd);
        const bool isAlias =
            !found.names.isEmpty() && gap.size() < 30 && gap.contains(aka) && !isGrammar(match.captured());
        QString next = match.captured(1) + match.captured(3);
        if (match.capturedLength(2) > 0)
            next = nameInRun(match.captured(2), before.contains(sentenceStart));
        const QString word = match.captured(4);
        if (!word.isEmpty() &&
            (isAlias || (before.contains(named) && !isGrammar(word)) || listedSynonyms().contains(entityKey(word))))
            next = word;
        else if (!word.isEmpty() && !isOrdinary(word) && found.otherWords.size() < maxOtherWords)
            found.otherWords << word;
        if (entityKey(next).isEmpty() || next.size() > maxNameLength || found.names.size() >= maxNames)
            continue;
        if (isAlias)
            found.aliases.emplace_back(found.names.back(), next);
        found.names << next;
        lastEnd = match.capturedEnd();
    }
    return found;
}

} // namespace mos
