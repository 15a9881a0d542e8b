#include "text/unicode.h"

#include <algorithm>

namespace mos {
namespace {

bool isAccent(char16_t c)
{
    const bool latinGreekCyrillic = c >= 0x0300 && c <= 0x036f;
    const bool hebrewOrArabic = c >= 0x0591 && c <= 0x06ed && QChar(c).isMark();
    const bool variationSelector = c >= 0xfe00 && c <= 0xfe0f;
    return latinGreekCyrillic || hebrewOrArabic || variationSelector || QChar::category(c) == QChar::Other_Format;
}

// Letters that Unicode does not decompose, but that people type as plain ones.
QStringView plainSpelling(char16_t c)
{
    static constexpr std::pair<char16_t, const char16_t *> spellings[] = {
        {u'ß', u"ss"}, {u'æ', u"ae"}, {u'œ', u"oe"}, {u'ø', u"o"}, {u'ł', u"l"}, {u'đ', u"d"},
        {u'ð', u"d"},  {u'þ', u"th"}, {u'ı', u"i"},  {u'ħ', u"h"}, {u'’', u"'"},
    };
    const auto *found = std::ranges::find(spellings, c, &std::pair<char16_t, const char16_t *>::first);
    return found == std::end(spellings) ? QStringView() : QStringView(found->second);
}

} // namespace

QString fold(QStringView text)
{
    if (std::ranges::all_of(text, [](QChar c) { return c.unicode() < 0x80; }))
        return text.toString().toLower();

    const QString decomposed = text.toString().normalized(QString::NormalizationForm_KD).toCaseFolded();
    QString folded;
    folded.reserve(decomposed.size());
    for (const QChar c : decomposed) {
        const bool makesShortI = c == QChar(0x0306) && folded.endsWith(u'и'); // й is a letter of its own
        const QStringView plain = c.unicode() < 0x80 ? QStringView() : plainSpelling(c.unicode());
        if (!plain.isNull())
            folded += plain;
        else if (c.unicode() < 0x80 || makesShortI || !isAccent(c.unicode()))
            folded += c;
    }
    return folded.normalized(QString::NormalizationForm_C);
}

qsizetype codePointCount(QStringView text)
{
    return text.size() - std::ranges::count_if(text, [](QChar c) { return c.isLowSurrogate(); });
}

QStringView safeLeft(QStringView text, qsizetype limit)
{
    const QStringView part = text.left(std::max<qsizetype>(limit, 0));
    return !part.isEmpty() && part.back().isHighSurrogate() ? part.chopped(1) : part;
}

QStringView safeRight(QStringView text, qsizetype limit)
{
    const QStringView part = text.right(std::max<qsizetype>(limit, 0));
    return !part.isEmpty() && part.front().isLowSurrogate() ? part.mid(1) : part;
}

QString abridged(const QString &text, qsizetype limit)
{
    if (text.size() <= limit)
        return text;
    return safeLeft(text, limit * 2 / 3).toString() + "\n[…]\n" + safeRight(text, limit / 3).toString();
}

} // namespace mos
