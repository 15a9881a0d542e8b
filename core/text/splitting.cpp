#include "text/splitting.h"

#include "text/markdown_fences.h"
#include "text/patterns.h"
#include "text/unicode.h"

#include <algorithm>

namespace mos {
namespace {

constexpr qsizetype maxPassageLength = 800; // a third of the default budget
constexpr qsizetype passageTarget = 560;

// "Dr. Okafor", "J. Smith" and "e.g. this" go on. "Vitamin D. My…" does not.
bool isAbbreviation(QStringView before, QStringView after)
{
    static const QRegularExpression opener(
        R"(^\s(?:I|My|We|Our|You|Your|He|She|His|Her|It|Its|They|Their|The|This|That|There|But|And|Also|What|How|Can|Please)\b(?!\.))");
    constexpr qsizetype reach = 10;
    qsizetype letters = 0;
    while (letters < before.size() && letters < 5 && before[before.size() - 1 - letters].isLetter())
        ++letters;
    const QStringView word = before.right(letters);
    const bool standsAlone = letters == before.size() || !before[before.size() - 1 - letters].isDigit();
    if (letters == 1)
        return standsAlone && word != u"I" &&
               (before.chopped(1).endsWith('.') ||
                (word[0].isUpper() && !after.left(reach).toString().contains(opener)));
    for (const QStringView title : {u"Mr", u"Ms", u"Dr", u"St", u"Sr", u"vs"}) {
        if (word == title)
            return true;
    }
    return word == u"Mrs" || word == u"Prof";
}

// "No. 42", "Jan. 5" and "approx. 40 MB" go on, and so does "am 3. Mai". "No. I won't" and "it costs 3. May I?" do not.
bool leadsToFigure(QStringView before, QStringView after)
{
    static const QRegularExpression shortForm = pattern(R"((?<![\w'’]){before a figure}$)");
    static const QRegularExpression anywhere = pattern(R"((?<![\w'’]){abbreviation}$)");
    static const QRegularExpression ordinal = pattern(R"((?:^|\s){before an ordinal} \d\d?$)");
    static const QRegularExpression dated = pattern(R"(^(?:{german month}|bis|und)\b)");
    constexpr qsizetype reach = 12;
    constexpr qsizetype maxShortFormLength = 7;
    after = after.left(reach).trimmed();
    const qsizetype word = before.right(reach).size() - before.right(reach).lastIndexOf(' ') - 1;
    if (word == 0 || word > maxShortFormLength || after.isEmpty() ||
        (after.front().isUpper() && !before.back().isDigit()))
        return false;
    const QString end = before.right(reach).toString();
    if (before.back().isDigit())
        return word <= 2 && (end.contains(ordinal) || after.toString().contains(dated));
    // A bare "no." answers, whatever follows.
    const bool opens = word == before.size();
    return after.front().isDigit() ? (!opens && end.contains(shortForm)) || end.contains(anywhere)
                                   : end.contains(anywhere);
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
    return c == '.' &&
                   (isAbbreviation(text.left(at), text.sliced(end)) || leadsToFigure(text.left(at), text.sliced(end)))
               ? 0
               : end;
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

bool startsLine(QStringView text, QStringView part)
{
    const auto *at = part.begin();
    while (at != text.begin() && (at[-1] == ' ' || at[-1] == '\t'))
        --at;
    return at == text.begin() || at[-1] == '\n';
}

struct Table
{
    QStringView header; // with its rule and line end
    QStringView rows;
};

std::vector<Table> tablesIn(QStringView text)
{
    std::vector<Table> tables;
    QStringView previous;
    bool inTable = false;
    for (const QStringView line : text.tokenize(u'\n')) {
        inTable = inTable && line.contains('|');
        if (inTable) {
            tables.back().rows = QStringView(tables.back().rows.begin(), line.end());
        } else if (isTableRule(line) && previous.contains('|') && line.end() < text.end() &&
                   line.end() - previous.begin() < passageTarget) {
            tables.push_back(
                {QStringView(previous.begin(), line.end() + 1), QStringView(line.end() + 1, qsizetype(0))});
            inTable = true;
        }
        previous = line;
    }
    return tables;
}

} // namespace

bool endsInQuestion(QStringView text)
{
    return text.endsWith('?') || text.endsWith(u'？');
}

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

QStringList splitPassages(QStringView text)
{
    text = text.trimmed();
    if (text.isEmpty())
        return {};
    if (text.size() <= maxPassageLength)
        return {text.toString()};
    const std::vector<Table> tables = text.contains('|') ? tablesIn(text) : std::vector<Table>();
    auto table = tables.begin();
    std::vector<std::pair<QStringView, QString>> pieces; // each with the header or opening fence that it lacks
    FenceTracker fence;
    for (QStringView sentence : splitSentences(text, passageTarget)) {
        while (table != tables.end() && table->rows.end() <= sentence.begin())
            ++table;
        if (!pieces.empty() && sentence.end() <= pieces.back().first.end())
            continue;
        const QString opening = fence.isOpen() ? QString(fence.openingLine() + '\n') : QString();
        if (startsLine(text, sentence))
            fence.read(sentence);
        const bool inTable = table != tables.end() && sentence.begin() >= table->header.begin();
        const bool inRows = inTable && sentence.begin() >= table->rows.begin();
        if (inTable) { // a row is not cut at a full stop, nor a header from its first row
            const QStringView rest(std::max(sentence.end() - 1, table->rows.begin()), table->rows.end());
            const QStringView near = rest.left(maxPassageLength + 1);
            const QStringView row(sentence.begin(), std::ranges::find(near, QChar('\n')));
            sentence = row.size() <= maxPassageLength ? row.trimmed() : sentence;
        }
        if (!pieces.empty() && sentence.end() - pieces.back().first.begin() <= passageTarget)
            pieces.back().first = QStringView(pieces.back().first.begin(), sentence.end());
        else
            pieces.emplace_back(sentence, inRows ? QString(opening + table->header.toString()) : opening);
    }
    QStringList passages;
    for (const auto &[piece, header] : pieces)
        passages << QString(header).append(piece);
    return passages;
}

} // namespace mos
