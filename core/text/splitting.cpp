#include "text/splitting.h"

#include "text/unicode.h"

namespace mos {
namespace {

constexpr qsizetype longestPassage = 800; // a third of the default budget
constexpr qsizetype passageTarget = 560;

// "Dr. Okafor", "J. Smith" and "e.g. this" go on.
bool isAbbreviation(QStringView before)
{
    qsizetype letters = 0;
    while (letters < before.size() && letters < 5 && before[before.size() - 1 - letters].isLetter())
        ++letters;
    const QStringView word = before.right(letters);
    const bool standsAlone = letters == before.size() || !before[before.size() - 1 - letters].isDigit();
    if (letters == 1)
        return standsAlone && word != u"I" && (word[0].isUpper() || before.chopped(1).endsWith('.'));
    for (const QStringView title : {u"Mr", u"Ms", u"Dr", u"St", u"Sr", u"vs"}) {
        if (word == title)
            return true;
    }
    return word == u"Mrs" || word == u"Prof";
}

// Where the sentence ends if the character at `at` closes it, else 0.
qsizetype sentenceEndAt(QStringView text, qsizetype at)
{
    const char16_t c = text[at].unicode();
    if (c == '\n' || c == u'。' || c == u'？' || c == u'！' || c == u'।')
        return at + 1;
    if (c != '.' && c != '?' && c != '!' && c != u'؟')
        return 0;
    qsizetype end = at + 1;
    while (end < text.size() && QStringView(u"\"')”’»").contains(text[end]))
        ++end;
    if (end < text.size() && !text[end].isSpace())
        return 0;
    return c == '.' && isAbbreviation(text.left(at)) ? 0 : end;
}

qsizetype firstSentenceLength(QStringView text, qsizetype limit)
{
    const qsizetype reach = std::min(text.size(), limit);
    for (qsizetype at = 0; at < reach; ++at) {
        if (const qsizetype end = sentenceEndAt(text, at); end > 0 && end <= limit)
            return end;
    }
    if (text.size() <= limit)
        return text.size();
    const qsizetype space = text.left(limit).lastIndexOf(' ');
    return space > limit / 2 ? space : safeLeft(text, limit).size();
}

} // namespace

std::vector<QStringView> splitSentences(QStringView text, qsizetype limit)
{
    std::vector<QStringView> sentences;
    while (!text.isEmpty()) {
        const qsizetype length = firstSentenceLength(text, limit);
        if (const QStringView sentence = text.left(length).trimmed(); !sentence.isEmpty())
            sentences.push_back(sentence);
        text = text.mid(length);
    }
    return sentences;
}

std::vector<QStringView> splitPassages(QStringView text)
{
    text = text.trimmed();
    if (text.isEmpty())
        return {};
    if (text.size() <= longestPassage)
        return {text};
    std::vector<QStringView> passages;
    for (const QStringView sentence : splitSentences(text, passageTarget)) {
        if (!passages.empty() && sentence.end() - passages.back().begin() <= passageTarget)
            passages.back() = QStringView(passages.back().begin(), sentence.end());
        else
            passages.push_back(sentence);
    }
    return passages;
}

} // namespace mos
