#include "text/comparable.h"

#include "text/analyzer.h"
#include "text/unicode.h"

#include <QRegularExpression>

namespace mos {

QString comparableText(const QString &text)
{
    return fold(text).simplified();
}

bool standsAlone(QStringView text, qsizetype at, qsizetype length)
{
    const auto isOfWord = [&](qsizetype place) {
        return place >= 0 && place < text.size() && (text[place].isLetterOrNumber() || text[place].isMark()) &&
               !isUnspacedScript(text[place].unicode());
    };
    return !(isOfWord(at - 1) && isOfWord(at)) && !(isOfWord(at + length - 1) && isOfWord(at + length));
}

bool holdsAsWords(QStringView text, QStringView phrase)
{
    qsizetype at = text.indexOf(phrase);
    while (at >= 0 && !standsAlone(text, at, phrase.size()))
        at = text.indexOf(phrase, at + 1);
    return at >= 0;
}

QString comparableNames(const QString &text)
{
    static const QRegularExpression name(
        R"((?:^|[.!?]\s)\s*+\p{Lu}\p{Ll}+ (?:I|you|he|she|it|we|they|the|an?|this|that|there|my|your|our|me|them)\b(*SKIP)(*F)|\b\p{Lu}[\w\p{M}]*+)",
        QRegularExpression::UseUnicodePropertiesOption | QRegularExpression::MultilineOption);
    QString names;
    for (const QRegularExpressionMatch &match : name.globalMatch(text))
        names += match.captured() + '|';
    return fold(names);
}

} // namespace mos
